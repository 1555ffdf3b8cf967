"""Learns Horn rules, head(X, Z) if first(X, Y) and second(Y, Z), and what they imply."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from tableilp.grow.bootstrap import Finding, Findings
from tableilp.grow.ontology import Pair, Relation
from tableilp.grow.scoring import precision

MIN_SUPPORT = 4  # subjects
MIN_CONFIDENCE = 0.8
MIN_ATTESTED = 0.1  # of its predictions
MAX_FANOUT = 50  # a value with more onward links is too general to reason through
SINGLE_VALUED = 1.1  # values for a subject, on average
MUTUAL = 0.1  # of a relation's pairs also hold backwards, if it has no direction
OF_NAMES = 0.9  # of the subjects that a rule was tested on


class Atom(NamedTuple):
    relation: Relation
    inverse: bool

    @property
    def reversed(self) -> "Atom":
        return Atom(self.relation, not self.inverse)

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

    def __str__(self) -> str:
        body = f"{self.first.written('X', 'Y')} and {self.second.written('Y', 'Z')}"
        assessed = f"support {self.support}, confidence {self.confidence:.2f}"
        return f"{body} give {self.head}(X, Z); {assessed}"


def _tests(head: Relation, pair: Pair) -> bool:
    return pair[0] in head.subjects or pair in head.rejected


def _same_code(one: str, other: str) -> bool:
    """Keys have no case, but Co is not CO."""
    return one.lower() != other.lower() or one[1:] == other[1:] or " " in one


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
        self._written: dict[Atom, dict[str, str]] = {}
        for relation in relations:
            grown = found[relation].items()
            lefts = {key: each.left for (key, _), each in grown} | relation.left.seeds
            rights = {key: each.right for (_, key), each in grown} | relation.right.seeds
            if relation.symmetric:
                lefts = rights = lefts | rights
            self._written |= {Atom(relation, False): lefts, Atom(relation, True): rights}
            forward, backward = defaultdict(list), defaultdict(list)
            for left, right in sorted(relation.seeds | found[relation].keys()):
                forward[left].append(right)
                backward[right].append(left)
            self._links |= {Atom(relation, False): forward, Atom(relation, True): backward}
        self._heads: dict[Pair, list[Relation]] = defaultdict(list)
        for relation in relations:
            for pair in relation.seeds:
                self._heads[pair].append(relation)
        atoms = [each for each in self._links if not (each.inverse and each.relation.symmetric)]
        self.rules = [rule for a in atoms for b in atoms for rule in self._learn(a, b)]

    def _end(self, atom: Atom, key: str) -> str:
        """How the column at which an atom begins writes a value."""
        return self._written[atom][key]

    def _paths(self, first: Atom, second: Atom) -> Iterator[tuple[str, str, str]]:
        onward = self._links[second]
        arriving = self._links[first.reversed]
        for y in sorted(arriving.keys() & onward.keys()):
            same = _same_code(self._end(first.reversed, y), self._end(second, y))
            if same and len(onward[y]) <= MAX_FANOUT:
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
                tested = {p for p in predicted if _tests(head, p)}
                confidence = precision(support, support * (len(tested) / len(right) - 1))
                if confidence >= MIN_CONFIDENCE and _informs(head, right, predicted):
                    yield Rule(head, first, second, support, confidence)

    def _finding(self, atom: Atom, one: str, other: str) -> Finding | None:
        return self._found[atom.relation].get((other, one) if atom.inverse else (one, other))

    def implied(self) -> Findings:
        implied: Findings = defaultdict(dict)
        for rule in sorted(self.rules, key=lambda rule: -rule.confidence):
            for pair, finding in self._apply(rule):
                implied[rule.head].setdefault(pair, finding)
        return implied

    def _apply(self, rule: Rule) -> Iterator[tuple[Pair, Finding]]:
        head, first, second = rule.head, rule.first, rule.second
        paths = list(self._paths(first, second))
        tested = [(x, y, z) for x, y, z in paths if _tests(head, (x, z))]
        outcomes = Counter((y, (x, z) in head.seeds) for x, y, z in tested)
        # Unless subjects have one value each, a row's being new is no evidence against it.
        several = len(head.seeds) > SINGLE_VALUED * len(head.subjects)
        own = Counter((x, y) for x, y, z in tested if several and (x, z) not in head.seeds)
        # What holds of Denver and Paris need not hold of deserts.
        of_names = fmean(not self._end(first, x).islower() for x, *_ in tested) >= OF_NAMES
        # A relation that runs one way can't also hold backwards.
        one_way = fmean(pair[::-1] in head.seeds for pair in head.seeds) < MUTUAL
        claimed = head.seeds | {(x, z) for x, _, z in paths}
        for x, y, z in paths:
            if one_way and (z, x) in claimed:
                continue
            left, right = self._end(first, x), self._end(second.reversed, z)
            if (x, z) in head.seeds or (x, z) in head.rejected or (of_names and left.islower()):
                continue
            # A rule may fail through one middle term alone, such as a land that spans a border.
            wrong = outcomes[y, False] - own[x, y]
            confidence = precision(outcomes[y, True], wrong, rule.confidence)
            for premise in (self._finding(first, x, y), self._finding(second, y, z)):
                confidence *= premise.confidence if premise else 1
            source = f"rule: {rule}; here Y is {self._end(second, y)}"
            yield (x, z), Finding(left, right, min(confidence, rule.confidence), source)
