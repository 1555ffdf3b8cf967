"""The rounds: learn patterns from known pairs, extract with them, and promote only the best."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from tableilp.grow.categories import Categories
from tableilp.grow.clauses import Footing
from tableilp.grow.english import OF_SUBSTANCES
from tableilp.grow.mentions import Mention, Phrase, Reading
from tableilp.grow.ontology import Pair, Pattern, Relation
from tableilp.grow.phrases import Shape
from tableilp.grow.scoring import naive_bayes, on_footing, precision, shortfall, weighed


@dataclass(frozen=True)
class Settings:
    coupled: bool = True
    rounds: int = 8
    min_confidence: float = 0.75
    new_patterns: int = 5
    """For each relation in a round."""
    promoted_share: float = 0.5
    """Of a round's candidates, the best first."""


# Before any seed is counted: a table's own wording; the lexicon's, of several words or of one,
# which has more senses; and one that other relations also claim.
OWN_PRIOR, PHRASE_PRIOR, VERB_PRIOR, SHARED_PRIOR = 0.85, 0.78, 0.72, 0.6
PRIOR_STRENGTH = 8
MIN_PRECISION = 0.75
MIN_SUPPORT, MIN_KNOWN_SHARE = 2, 0.04
BEYOND_CHANCE = 1.5  # standard deviations
REFERENCES = 3  # the best attested patterns, which show how many values a subject usually has
UNTESTED = 0.88  # the most for a pattern of untyped columns, whose misses the seeds can't show
UNATTESTED = 0.35  # on the odds of a loose mention whose value fails its column's check
OVERLAP = 0.1  # of the smaller relation's pairs; two that share more are not exclusive


class Finding(NamedTuple):
    left: str
    right: str
    confidence: float
    source: str


class Tally(NamedTuple):
    right: int
    wrong: int
    other: int
    """Pairs that give a known subject a value that it is not known to have."""
    chance: float
    """The right ones to expect if subjects and values were paired at random."""


Findings = dict[Relation, dict[Pair, Finding]]
Extractions = dict[Pattern, dict[Pair, list[Mention]]]


def _sides(mention: Mention, pattern: Pattern) -> tuple[Phrase, Phrase]:
    return (mention.right, mention.left) if pattern.reverse else (mention.left, mention.right)


class Bootstrap:
    def __init__(
        self,
        relations: Sequence[Relation],
        reading: Reading,
        categories: Categories,
        from_pages: Findings,
        settings: Settings,
    ) -> None:
        self._reading, self._categories, self._settings = reading, categories, settings
        self._relations, self._from_pages = relations, from_pages
        self._extractions: dict[tuple[Shape, Shape], Extractions] = defaultdict(dict)
        self._patterns_of: dict[Pair, set[Pattern]] = defaultdict(set)
        for mention in reading.mentions:
            for pattern in (Pattern(mention.wording), Pattern(mention.wording, reverse=True)):
                left, right = _sides(mention, pattern)
                pairs = self._extractions[left.shape, right.shape].setdefault(pattern, {})
                pairs.setdefault((left.key, right.key), []).append(mention)
                self._patterns_of[left.key, right.key].add(pattern)
        self._rivals = {
            one: [other for other in relations if settings.coupled and _exclusive(one, other)]
            for one in relations
        }
        self.patterns: dict[Relation, dict[Pattern, float]] = {each: {} for each in relations}
        self.found: Findings = {each: dict(from_pages.get(each, {})) for each in relations}

    def run(self) -> Findings:
        for remaining in reversed(range(self._settings.rounds)):
            for relation in self._relations:
                self._learn_patterns(relation)
            # What is learned does not depend on how much the user asks to see.
            least = MIN_PRECISION if remaining else self._settings.min_confidence
            candidates = {each: self._candidates(each, least) for each in self._relations}
            for relation in self._relations:
                self._promote(relation, candidates, last=not remaining)
            self._categories.learn()
        return self.found

    def _extracted(self, relation: Relation) -> Extractions:
        return self._extractions[relation.left.shape, relation.right.shape]

    def _typed(self, relation: Relation) -> bool:
        return self._categories.all_typed((relation.left, relation.right))

    def _prior(self, relation: Relation, pattern: Pattern) -> float | None:
        if pattern in relation.own_patterns:
            return OWN_PRIOR
        if pattern not in relation.lexicon_patterns:
            return None
        claimed = (
            each.own_patterns | each.lexicon_patterns.keys() for each in self._rivals[relation]
        )
        if relation.lexicon_patterns[pattern] > 2 or any(pattern in each for each in claimed):
            return SHARED_PRIOR
        return PHRASE_PRIOR if " " in pattern.wording.removeprefix("be ") else VERB_PRIOR

    def _admitted(self, relation: Relation, mention: Mention, pattern: Pattern) -> bool:
        """Whether both arguments pass their categories' checks."""
        left, right = _sides(mention, pattern)
        admits = self._categories.admits
        return not self._settings.coupled or (
            admits(relation.left, left) and admits(relation.right, right)
        )

    def _learn_patterns(self, relation: Relation) -> None:
        extracted, known = self._extracted(relation), relation.seeds | self.found[relation].keys()
        seen = Counter(each for pair in known for each in self._patterns_of.get(pair, ()))
        candidates = {pattern for pattern, count in seen.items() if count >= MIN_SUPPORT}
        candidates = {each for each in candidates if not self._holds_a_cell(relation, each)}
        candidates |= relation.own_patterns | relation.lexicon_patterns.keys()
        tallies = {p: self._tally(relation, p) for p in sorted(candidates & extracted.keys())}
        best = sorted(tallies.values(), reverse=True)[:REFERENCES]
        usual = precision(sum(t.right for t in best), sum(t.other for t in best), prior=1)
        estimates = {p: self._assess(relation, p, tally, usual) for p, tally in tallies.items()}
        good = sorted(
            (p for p in estimates if estimates[p] >= MIN_PRECISION),
            key=lambda p: (-estimates[p], p),
        )
        old = self.patterns[relation]
        new = [pattern for pattern in good if pattern not in old][: self._settings.new_patterns]
        self.patterns[relation] = {p: estimates[p] for p in good if p in old or p in new}

    def _holds_a_cell(self, relation: Relation, pattern: Pattern) -> bool:
        """Whether the wording runs across a third column: "X ships copper to Y"."""
        others = set(relation.family.columns.values()) - {relation.left, relation.right}
        members = (self._categories.members.get(column, set()) for column in others)
        return any(each.intersection(pattern.wording.split()) for each in members)

    def _tally(self, relation: Relation, pattern: Pattern) -> Tally:
        # A pattern is no witness for itself.
        others = self.patterns[relation].keys() - {pattern}
        paged = self._from_pages.get(relation, {})
        known = relation.seeds | {
            pair
            for pair in self.found[relation]
            if pair in paged or others & self._patterns_of[pair]
        }
        subjects = {left for left, _ in known} if self._typed(relation) else set()
        right: set[str] = set()  # sentences, since one list gives many pairs
        wrong, other, chance = 0, 0, 0.0
        values = Counter(value for _, value in known)
        for pair, mentions in self._extracted(relation)[pattern].items():
            if pair[0] in subjects:
                chance += (values[pair[1]] - (pair in known)) / len(subjects)
            if pair in relation.rejected:
                wrong += 1
            elif pair in known:
                right.add(mentions[0].sentence.text)
            elif self._admitted(relation, mentions[0], pattern):
                if self._contradicted(relation, pair):
                    wrong += 1
                elif pair[0] in subjects:
                    other += 1
        return Tally(len(right), wrong, other, chance)

    def _assess(self, relation: Relation, pattern: Pattern, tally: Tally, usual: float) -> float:
        """A subject may have several values, so one that is not known is not wrong. It counts only
        as far as this pattern hits known values less often than is `usual`."""
        wrong = tally.wrong + shortfall(tally.right, tally.right + tally.other, usual)
        if (prior := self._prior(relation, pattern)) is not None:
            return precision(tally.right, wrong, prior, PRIOR_STRENGTH)
        least = max(MIN_SUPPORT, MIN_KNOWN_SHARE * len(self._extracted(relation)[pattern]))
        least = max(least, tally.chance + BEYOND_CHANCE * sqrt(tally.chance))
        return precision(tally.right, wrong) if tally.right >= least else 0.0

    def _contradicted(self, relation: Relation, pair: Pair) -> bool:
        if not self._settings.coupled:
            return False
        backwards = not relation.symmetric and pair[::-1] in relation.seeds
        return backwards or any(pair in rival.seeds for rival in self._rivals[relation])

    def _strength(self, relation: Relation, mention: Mention, pattern: Pattern) -> float:
        estimate, value = self.patterns[relation][pattern], _sides(mention, pattern)[1]
        if self._typed(relation):
            # In a wide table, what follows a pair may be the rest of its row.
            wide = len(relation.family.places) > 2
            return on_footing(estimate, mention.footing if wide else Footing.STATED)
        estimate = min(estimate, UNTESTED)
        if relation.meaning in OF_SUBSTANCES and value.determiner in ("a", "an"):
            return on_footing(estimate, Footing.NARROWED)
        doubted = self._settings.coupled and mention.footing == Footing.LOOSE
        if doubted and not self._categories.attests(relation.right, value, mention.sentence.source):
            estimate = weighed(estimate, UNATTESTED)
        return on_footing(estimate, mention.footing)

    def _candidates(self, relation: Relation, least: float) -> dict[Pair, Finding]:
        witnesses: dict[Pair, list[tuple[float, Mention, Pattern]]] = defaultdict(list)
        for pattern in self.patterns[relation]:
            for pair, mentions in self._extracted(relation)[pattern].items():
                known = pair in relation.seeds or pair in relation.rejected
                if known or self._contradicted(relation, pair):
                    continue
                if self._admitted(relation, mentions[0], pattern):
                    rated = ((self._strength(relation, m, pattern), m, pattern) for m in mentions)
                    witnesses[pair].append(max(rated, key=lambda each: each[0]))
        found = {}
        for pair, heard in witnesses.items():
            _, mention, pattern = max(heard, key=lambda each: each[0])
            strengths = [strength for strength, *_ in heard]
            if paged := self._from_pages.get(relation, {}).get(pair):
                strengths.append(paged.confidence)
            if (confidence := naive_bayes(strengths)) >= least:
                left, right = _sides(mention, pattern)
                found[pair] = Finding(left.text, right.text, confidence, mention.sentence.source)
        return found

    def _promote(
        self, relation: Relation, candidates: Mapping[Relation, dict[Pair, Finding]], last: bool
    ) -> None:
        """Earlier promotions are assessed again, so a pattern that falls takes its pairs along."""
        own, before = candidates[relation], self.found[relation]
        standing = {
            pair: finding
            for pair, finding in own.items()
            if not any(
                pair in candidates[rival]
                and candidates[rival][pair].confidence > finding.confidence
                for rival in self._rivals[relation]
            )
        }
        new = sorted(standing.keys() - before.keys(), key=lambda p: (-standing[p].confidence, p))
        waiting = set(() if last else new[1 + int(len(new) * self._settings.promoted_share) :])
        promoted = {pair: each for pair, each in standing.items() if pair not in waiting}
        self.found[relation] = self._from_pages.get(relation, {}) | promoted
        for (left, right), finding in promoted.items():
            self._categories.promote(relation.left, left, finding.source)
            self._categories.promote(relation.right, right, finding.source)


def _exclusive(one: Relation, other: Relation) -> bool:
    shapes = (one.left.shape, one.right.shape) == (other.left.shape, other.right.shape)
    if one.name == other.name or not shapes:
        return False
    return len(one.seeds & other.seeds) <= OVERLAP * min(len(one.seeds), len(other.seeds))
