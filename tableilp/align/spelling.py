"""Repairs misspellings, and only of words that the tables lack."""

from collections import defaultdict
from collections.abc import Callable, Container
from functools import cached_property, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tableilp.knowledge.index import Index
from tableilp.text.stopwords import STOPWORDS

MIN_LENGTH = 4
TWO_SLIPS_FROM = 9  # letters


class Speller:
    def __init__(self, index: Index, is_real_word: Callable[[str], bool] | None = None) -> None:
        self.index = index
        self.other_stems: Container[str] = ()
        """Those of a corpus, whose words are no misspellings either."""
        self.is_real_word = is_real_word
        self._nearest = lru_cache(maxsize=4096)(self._find_nearest)

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for word in [*self.index.words, *sorted(STOPWORDS)]:
            if word.isalpha():
                groups[word[0]].append(word)
        return groups

    def repairs(self, written: set[str]) -> dict[str, str]:
        nearest = {word: self._nearest(word) for word in written if self._suspect(word)}
        # A question that uses both spellings of a name means two things.
        return {
            word: repair
            for word, repair in nearest.items()
            if repair and not (repair in written and self._is_name(repair))
        }

    def _is_name(self, word: str) -> bool:
        (value,) = self.index.find_values([self.index.morphology.key([word])])
        return bool(value >= 0 and self.index.value_name[value])

    def _suspect(self, word: str) -> bool:
        if len(word) < MIN_LENGTH or not word.isalpha() or word in STOPWORDS:
            return False
        stem, lexicon = self.index.morphology.stem(word), self.index.lexicon
        if stem in self.index.passages.terms or stem in lexicon.synonyms or stem in lexicon.kinds:
            return False
        if stem in self.other_stems or stem in lexicon.opposites or word in lexicon.scales:
            return False
        # Without a dictionary, a short word one letter from another is likely a word itself.
        return not self.is_real_word(word) if self.is_real_word else len(word) > MIN_LENGTH + 1

    def _find_nearest(self, word: str) -> str | None:
        slips = 2 if len(word) >= TWO_SLIPS_FROM else 1
        choices = self._by_initial.get(word[0], [])
        near = process.extract(word, choices, scorer=OSA.distance, score_cutoff=slips, limit=8)
        closest = [each for each, distance, _ in near if distance == near[0][1]]
        if len(closest) > 1 and all(map(self._is_name, closest)):
            return None
        counts = self.index.passages.frequencies([self.index.morphology.stem(w) for w in closest])
        return max(zip(counts.tolist(), closest))[1] if closest else None
