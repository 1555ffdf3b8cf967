"""Learns which names belong in which columns. Exclusive columns are each other's negatives."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import sqrt

from tableilp.grow.mentions import Phrase, head_of
from tableilp.grow.ontology import Category
from tableilp.grow.phrases import Shape
from tableilp.grow.scoring import naive_bayes, precision

MIN_SEEDS = 3
TELLING_COVER, TELLING_SHARE = 0.3, 0.05
"""A context tells a category if it has this much of its seeds, and they this much of it."""
KINDRED = 0.6  # cosine between the contexts of two columns that hold the same sort of thing
SUBSET = 0.8
MIN_PRECISION = 0.7
SPREAD = 0.6  # of the contexts expected
USUAL = 0.75  # of the seeds


class Categories:
    """A column is *typed* if its seeds share contexts of their own, as planets do. A column such
    as `thing` is not: it takes any term, and excludes nothing."""

    def __init__(
        self,
        categories: Sequence[Category],
        contexts: Mapping[str, Counter[str]],
        is_term: Callable[[Phrase], bool],
        listed: Mapping[Category, set[str]],
    ) -> None:
        """`contexts` has the wordings that each name fills, and `listed` the names on pages."""
        self._contexts, self._is_term = contexts, is_term
        self._fillers: dict[str, set[str]] = defaultdict(set)
        for key, filled in contexts.items():
            for context in filled:
                self._fillers[context].add(key)
        named = [each for each in categories if each.shape == Shape.NAME]
        self._profiles = {each: self._profile(each.seeds) for each in named}
        self._given = {each: set(each.seeds) | listed.get(each, set()) for each in named}
        self.members = {each: set(given) for each, given in self._given.items()}
        self.typed = [each for each in named if self._is_typed(each)]
        self.rivals = {
            one: [other for other in self.typed if self._exclusive(one, other)]
            for one in self.typed
        }
        self._subsets = {
            one: [other for other in self.typed if _within(other, one)] for one in self.typed
        }
        self._precisions: dict[Category, dict[str, float]] = {}
        self._usage: dict[Category, dict[str, float]] = {}
        self._needed = {}
        self._heads = {each: set(map(head_of, each.seeds)) for each in categories}
        self._attested: dict[tuple[Category, str], set[str]] = defaultdict(set)
        self.learn()
        for each in self.typed:
            counts = [len(self._evidence(each, key)) for key in self._seen(each)]
            self._needed[each] = 1 + (sum(n > 1 for n in counts) >= USUAL * len(counts))

    def _seen(self, category: Category) -> list[str]:
        return [key for key in category.seeds if key in self._contexts]

    def _profile(self, keys: Iterable[str]) -> Counter[str]:
        return Counter(each for key in keys for each in self._contexts.get(key, ()))

    def _is_typed(self, category: Category) -> bool:
        least = max(MIN_SEEDS, TELLING_COVER * len(self._seen(category)))
        telling = [
            context
            for context, count in self._profiles[category].items()
            if count >= max(least, TELLING_SHARE * len(self._fillers[context]))
        ]
        return bool(telling) and self._stands_apart(category, telling)

    def _stands_apart(self, category: Category, telling: list[str]) -> bool:
        """Common words share many contexts by chance, but those are few of the ones they have."""
        profile = self._profiles[category]
        return sum(profile[context] for context in telling) >= TELLING_COVER * profile.total()

    def _exclusive(self, one: Category, other: Category) -> bool:
        if one.header == other.header or not one.seeds.keys().isdisjoint(other.seeds):
            return False
        a, b = self._profiles[one], self._profiles[other]
        lengths = sqrt(sum(n * n for n in a.values()) * sum(n * n for n in b.values()))
        return sum(count * b[context] for context, count in a.items()) < KINDRED * lengths

    def learn(self) -> None:
        """Share instances upwards, and assess each context against the rivals' members."""
        for each in self.typed:
            for known in (self._given, self.members):
                known[each].update(*(known[subset] for subset in self._subsets[each]))
        for each in self.typed:
            against = self._profile(set().union(*(self.members[r] for r in self.rivals[each])))
            estimates = {
                context: precision(count, against[context])
                for context, count in self._profile(self.members[each]).items()
                if count > 1
            }
            self._precisions[each] = {c: p for c, p in estimates.items() if p >= MIN_PRECISION}
            counts = {
                context: sum(self._contexts[key][context] for key in self._seen(each))
                for context in self._precisions[each]
            }
            total = sum(counts.values()) or 1
            self._usage[each] = {context: count / total for context, count in counts.items()}

    def all_typed(self, columns: Iterable[Category]) -> bool:
        """Such columns vouch for their cells, whatever else a sentence says of them."""
        return all(each in self.rivals for each in columns)

    def tells(self, category: Category, context: str) -> bool:
        return context in self._precisions[category]

    def _evidence(self, category: Category, key: str) -> list[float]:
        known = self._precisions[category]
        return [known[each] for each in self._contexts.get(key, ()) if each in known]

    def _expected(self, category: Category, key: str) -> float:
        """How many of the contexts a true member would fill, if it were seen as often as this.

        An idiom is seen often, in the same one or two: "lives in fear", but nothing "nests in" it.
        """
        usage = self._usage[category]
        seen = sum(n for each, n in self._contexts.get(key, {}).items() if each in usage)
        return sum(1 - (1 - share) ** seen for share in usage.values())

    def confidence(self, category: Category, key: str) -> float:
        """That a name belongs in a typed column; 0 if it fits a rival as well."""
        if key in self._given[category]:
            return 1.0
        evidence = self._evidence(category, key)
        if len(evidence) < max(self._needed[category], SPREAD * self._expected(category, key)):
            return 0.0
        own = naive_bayes(evidence)
        for rival in self.rivals[category]:
            if key in self.members[rival] or naive_bayes(self._evidence(rival, key)) >= own:
                return 0.0
        return own

    def admits(self, category: Category, phrase: Phrase) -> bool:
        if category in self.rivals:
            return self.confidence(category, phrase.key) > 0
        odd = category.common_nouns and phrase.text.split()[-1].istitle()
        return self._is_term(phrase) and not odd

    def knows(self, category: Category, phrase: Phrase) -> bool:
        """Whether a seed of the column ends in the same noun."""
        return head_of(phrase.key) in self._heads[category]

    def attests(self, category: Category, phrase: Phrase, source: str) -> bool:
        """Whether the seeds, or a row from another sentence, have such a thing in this column.

        It is the one check open to a column that takes any term.
        """
        elsewhere = self._attested.get((category, head_of(phrase.key)), ())
        return self.knows(category, phrase) or any(s != source for s in elsewhere)

    def promote(self, category: Category, key: str, source: str) -> None:
        self._attested[category, head_of(key)].add(source)
        if category in self.rivals:
            self.members[category].add(key)


def _within(part: Category, whole: Category) -> bool:
    shared = len(part.seeds.keys() & whole.seeds.keys())
    return part is not whole and (part.header == whole.header or shared >= SUBSET * len(part.seeds))
