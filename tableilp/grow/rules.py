"""Learns Horn rules, head(X, Z) if first(X, Y) and second(Y, Z), and what they imply."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tableilp.grow.bootstrap import Finding, Findings
from tableilp.grow.ontology import Pair, Relation
from tableilp.grow.scoring import precision

MIN_SUPPORT = 4  # subjects
MIN_CONFIDENCE = 0.8
MIN_ATTESTED = 0.1  # of its predictions
MAX_FANOUT = 50  # a value with more onward links is too general to reason through


class Atom(NamedTuple):
    relation: Relation
    inverse: bool

    def written(self, one: str, other: str) -> str:
        return (
            f"{self.relation}({other}, {one})"
            if self.inverse
            else f"{self.relation}({one}, {other})"
        )


class Rule(NamedTuple):
    head: Relation
    first: Atom
    second: Atom
    support: int
    confidence: float

    def written(self, x: str = "X", y: str = "Y", z: str = "Z") -> str:
        body = f"{self.first.written(x, y)} and {self.second.written(y, z)}"
        return f"{body} give {self.head}({x}, {z})"

    def __str__(self) -> str:
        return f"{self.written()}; support {self.support}, confidence {self.confidence:.2f}"


def _informs(head: Relation, right: set[Pair], predicted: set[Pair]) -> bool:
    """A rule may not predict far more than it was tested on. That holds doubly if guessing the
    usual value would pass the same test."""
    values = Counter(value for _, value in head.seeds)
    guessed = sum(values[value] for _, value in right) / len(right) / len(head.subjects)
    return len(right) >= MIN_ATTESTED * (1 + (guessed >= MIN_CONFIDENCE)) * len(predicted)


class Rules:
    """Rules are learned from the user's and accepted rows only, and applied to grown ones too."""

    def __init__(self, relations: Sequence[Relation], found: Findings) -> None:
        self._found = found
        self._links: dict[Atom, dict[str, list[str]]] = {}
        self._written: dict[str, str] = {}
        for relation in relations:
            self._written |= relation.left.seeds | relation.right.seeds
            forward, backward = defaultdict(list), defaultdict(list)
            for left, right in sorted(relation.seeds | found[relation].keys()):
                forward[left].append(right)
                backward[right].append(left)
            self._links |= {Atom(relation, False): forward, Atom(relation, True): backward}
        self._heads: dict[Pair, list[Relation]] = defaultdict(list)
        for relation in relations:
            for pair in relation.seeds:
                self._heads[pair].append(relation)
            for (left, right), finding in found[relation].items():
                self._written.setdefault(left, finding.left)
                self._written.setdefault(right, finding.right)
        atoms = [each for each in self._links if not (each.inverse and each.relation.symmetric)]
        self.rules = [rule for a in atoms for b in atoms for rule in self._learn(a, b)]

    def _paths(self, first: Atom, second: Atom) -> Iterator[tuple[str, str, str]]:
        onward = self._links[second]
        arriving = self._links[Atom(first.relation, not first.inverse)]
        for y in sorted(arriving.keys() & onward.keys()):
            if len(onward[y]) <= MAX_FANOUT:
                yield from ((x, y, z) for x in arriving[y] for z in onward[y] if x != z)

    def _learn(self, first: Atom, second: Atom) -> Iterator[Rule]:
        """Wrong: the head has the subject, but not the pair (Galárraga et al. 2013)."""
        predicted = {
            (x, z)
            for x, y, z in self._paths(first, second)
            if self._finding(first, x, y) is None and self._finding(second, y, z) is None
        }
        hits = defaultdict(set)
        for pair in predicted:
            for head in self._heads.get(pair, ()):
                hits[head].add(pair)
        for head, right in sorted(hits.items(), key=lambda each: str(each[0])):
            if (support := len({x for x, _ in right})) >= MIN_SUPPORT:
                tested = {p for p in predicted if p[0] in head.subjects or p in head.rejected}
                confidence = precision(support, support * (len(tested) / len(right) - 1))
                if confidence >= MIN_CONFIDENCE and _informs(head, right, predicted):
                    yield Rule(head, first, second, support, confidence)

    def _finding(self, atom: Atom, one: str, other: str) -> Finding | None:
        return self._found[atom.relation].get((other, one) if atom.inverse else (one, other))

    def implied(self) -> Mapping[Relation, dict[Pair, Finding]]:
        implied: Findings = defaultdict(dict)
        for rule in sorted(self.rules, key=lambda rule: -rule.confidence):
            head = rule.head
            for x, y, z in self._paths(rule.first, rule.second):
                if (x, z) in head.seeds or (x, z) in head.rejected:
                    continue
                confidence = rule.confidence
                for premise in (self._finding(rule.first, x, y), self._finding(rule.second, y, z)):
                    confidence *= premise.confidence if premise else 1
                left, middle, right = (self._written[key] for key in (x, y, z))
                source = f"rule: {rule}; here Y is {middle}"
                implied[head].setdefault((x, z), Finding(left, right, confidence, source))
        return implied
