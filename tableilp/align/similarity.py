"""How closely the words of a question match the words of the tables."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tableilp.align.query import Chunk
from tableilp.align.vectors import Vectors
from tableilp.arrays import Array, Ragged, text_hashes
from tableilp.knowledge.index import Index
from tableilp.knowledge.joins import ID_WORDS
from tableilp.text.words import has_digit, keywords

OPPOSITE, SAME_RELATION, KIND, SYNONYM, SAME = -1.0, 0.5, 0.6, 0.85, 1.0
UNRELATED_COSINE = 0.36  # hardly any two unrelated words come nearer
_NEGATING = ("non", "un")


def _negated(stem: str) -> list[str]:
    """Living and nonliving, able and unable."""
    for prefix in _NEGATING:
        if stem.startswith(prefix) and len(stem) > len(prefix) + 3:
            return [stem.removeprefix(prefix)]
    return [prefix + stem for prefix in _NEGATING] if len(stem) > 3 else []


class Matches(NamedTuple):
    """Table words by question words."""

    lexical: Array
    """By stem or through the lexicon."""
    overall: Array
    """The same, or by embedding where that is higher."""
    opposite: Array


class LabelMatches(NamedTuple):
    """Labels by chunks, summed over each chunk's words."""

    lexical: Array
    soft: Array
    """What embeddings add."""
    stem: Array
    """The label's word that is matched."""
    unnamed: Array
    """By label alone: the share of its words that no chunk matches."""

    @property
    def overall(self) -> Array:
        return self.lexical + self.soft


class Thesaurus:
    def __init__(self, index: Index, vectors: Vectors | None, exact_only: bool = False) -> None:
        self.index = index
        self.vectors = vectors
        self.exact_only = exact_only

    @cached_property
    def _co_wordings(self) -> dict[str, set[str]]:
        """Stems that word one relation, as "boss" and "supervises" do. They serve for headers."""
        by_relation = defaultdict(set)
        related: dict[str, set[str]] = defaultdict(set)
        for wording, relations in self.index.lexicon.wordings.items():
            if len(content := keywords(wording.split())) == 1:
                for relation in relations:
                    by_relation[relation.lstrip("~")].add(self.index.morphology.stem(content[0]))
        for stems in by_relation.values():
            for stem in stems:
                related[stem] |= stems
        return related

    def links(self, stem: str, for_labels: bool) -> dict[str, float]:
        lexicon, links = self.index.lexicon, {}
        if not self.exact_only:
            for related, strength in (
                (self._co_wordings if for_labels else {}, SAME_RELATION),
                (lexicon.kinds, KIND),
                (lexicon.synonyms, SYNONYM),
                (lexicon.opposites, OPPOSITE),
            ):
                links.update(dict.fromkeys(related.get(stem, ()), strength))
            links.update(dict.fromkeys(_negated(stem), OPPOSITE))
        return links | {stem: SAME}


def best_match(matches: Array, member: Array) -> Array:
    """Table words by phrases: the best match among each phrase's words, or 0 if it has none."""
    phrase, word = member.T.nonzero()
    best = np.zeros((len(matches), member.shape[1]), dtype="f4")
    if len(word):
        first = np.flatnonzero(np.diff(phrase, prepend=-1))
        best[:, phrase[first]] = np.maximum.reduceat(matches[:, word], first, axis=1)
    return best


class QuestionWords:
    """The distinct words of some phrases, ready to be matched."""

    _unspoken = text_hashes(sorted(ID_WORDS))

    def __init__(self, thesaurus: Thesaurus, phrases: list[Chunk]) -> None:
        self.thesaurus = thesaurus
        self.index = index = thesaurus.index
        self.words = sorted({word for phrase in phrases for word in phrase.words})
        self.stems = [index.morphology.stem(word) for word in self.words]
        self.rarity = index.rarities(self.stems)
        places = {word: place for place, word in enumerate(self.words)}
        self.member = np.zeros((len(self.words), len(phrases)), dtype="f4")
        for column, phrase in enumerate(phrases):
            for word in phrase.words:
                self.member[places[word], column] = 1
        weighted = self.member * self.rarity[:, None]
        self.mass = weighted.sum(axis=0)
        self.mix = weighted / self.mass
        """Each word's share of each phrase."""
        self.vectors = None
        if thesaurus.vectors and self.words:
            self.vectors = np.array([thesaurus.vectors.word(word) for word in self.words])
            self.vectors[[has_digit(word) for word in self.words]] = 0

    def against(self, words: Array, for_labels: bool = False) -> Matches:
        links = [
            (place, other, strength)
            for place, stem in enumerate(self.stems)
            for other, strength in self.thesaurus.links(stem, for_labels).items()
        ]
        linked, row = np.unique(text_hashes(other for _, other, _ in links), return_inverse=True)
        table = np.zeros((len(linked) + 1, len(self.words)), dtype="f4")
        table[row, [place for place, _, _ in links]] = [strength for _, _, strength in links]
        stems = self.index.word_stem[words]
        found = np.minimum(linked.searchsorted(stems), len(linked) - 1)
        signed = table[np.where(linked[found] == stems, found, -1)]
        lexical = overall = np.maximum(signed, 0)
        if self.vectors is not None and self.thesaurus.vectors:
            cosine = self.thesaurus.vectors.words(words) @ self.vectors.T
            close = np.minimum((cosine - UNRELATED_COSINE) / (1 - UNRELATED_COSINE), 1)
            close[(signed < 0) | self.index.word_coded[words][:, None]] = 0
            # A word that the question itself uses stands for that, not for one that resembles it.
            close[(lexical >= SYNONYM).any(axis=1)] = 0
            overall = np.maximum(lexical, close)
        return Matches(lexical, overall, signed < 0)

    def against_labels(self, phrases: slice) -> LabelMatches:
        labels: Ragged = self.index.label_words
        matches = self.against(labels.items, for_labels=True)
        # A chunk may name a header by one of its words, as "shade plant" names `plant`.
        member = self.member[:, phrases]
        lexical, overall = (best_match(each, member) for each in matches[:2])
        share = np.maximum.reduceat(matches.overall, labels.starts[:-1]) @ member
        best = np.maximum.reduceat(overall, labels.starts[:-1])
        places = np.where(overall == best[labels.owners()], np.arange(len(overall))[:, None], 0)
        word = labels.items[np.maximum.reduceat(places, labels.starts[:-1])]
        lexical = np.maximum.reduceat(lexical, labels.starts[:-1])
        scale = share / np.maximum(best, 1e-6)
        wanted = ~np.isin(self.index.word_stem[labels.items], self._unspoken)
        named = np.minimum(1.5 * overall.max(axis=1), 1) * wanted
        total = np.add.reduceat(wanted * 1.0, labels.starts[:-1])
        unnamed = (total - np.add.reduceat(named, labels.starts[:-1])) / np.maximum(total, 1)
        stem = self.index.word_stem[word]
        return LabelMatches(lexical * scale, (best - lexical) * scale, stem, unnamed)
