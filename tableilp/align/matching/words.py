"""The words of a question and of its rows, as the matcher reads them: without linking words."""

from typing import NamedTuple

import numpy as np

from tableilp.align import tuning
from tableilp.align.encoder import DIMENSIONS, Encoded
from tableilp.align.reading import Reading
from tableilp.align.story import asking_span
from tableilp.align.vectors import Vectors
from tableilp.arrays import Array, locate
from tableilp.knowledge.index import Index
from tableilp.knowledge.passages import STOP_MARK, term
from tableilp.text.stopwords import ARTICLES, LINKING, NEGATIONS
from tableilp.text.words import Token, has_digit

STEM_WORDS, OPTION_WORDS, ROW_WORDS = 28, 10, 32  # of a longer text, the last are read
PRESENT, RARITY, NEGATION, SIGN, DIGITS, SALIENCE = range(6)
IN_CONTEXT, BY_LEXICON, OPPOSED = range(3)
NEGATION_RARITY = 0.5
_SIGN_SIZE = (2 / np.pi * DIMENSIONS) ** -0.5  # makes a product with signs estimate the cosine


class Traits:
    """What the index and the lexicon know of a term. A linking word is not present."""

    def __init__(self, index: Index) -> None:
        self.index, lexicon, terms = index, index.lexicon, index.passages.terms
        stem = index.morphology.stem
        degrees = {stem(word): 1 if ranks[0][1] else -1 for word, ranks in lexicon.scales.items()}
        self._signs = lexicon.changes | degrees
        self.of_indexed = self.of(list(terms))
        self.articles = [terms.get(STOP_MARK + word, -1) for word in sorted(ARTICLES)]

    def of(self, terms: list[str]) -> Array:
        stop_words = [each[1:] if each.startswith(STOP_MARK) else "" for each in terms]
        negation = [word in NEGATIONS for word in stop_words]
        columns = [
            [word not in LINKING for word in stop_words],
            np.where(negation, NEGATION_RARITY, self.index.rarities(terms)),
            negation,
            [self._signs.get(each, 0) for each in terms],
            list(map(has_digit, terms)),
            np.zeros(len(terms)),  # its salience depends on its sentence
        ]
        return np.array(columns, dtype="f4").T


class Word(NamedTuple):
    token: Token
    vector: Array
    link: str
    """The linking word before it, such as "from" or "than", if any."""


def _words(encoded: Encoded) -> list[Word]:
    found, link = [], ""
    for token, vector in zip(encoded.tokens, encoded.words):
        if token.word not in LINKING:
            found.append(Word(token, vector, link))
        if token.word not in ARTICLES:
            link = token.word if token.word in LINKING else ""
    return found


def _salience(product: Array) -> Array:
    return 1 + np.tanh(product / 2)


def _likeness(cosine: Array, link: Array) -> Array:
    return np.stack([np.maximum(cosine, 0), np.maximum(link, 0), link < 0], dtype="f4")


class RowWords(NamedTuple):
    traits: Array
    """By row and word."""
    terms: Array
    links: Array
    """The term of the linking word before each, or -1."""
    likeness: Array
    """By kind of likeness, row, its word, and the question's word."""


class QuestionText:
    """The words of the stem, and then those of each option, padded to the longest option's."""

    def __init__(self, reading: Reading, traits: Traits) -> None:
        self._traits, index = traits, reading.index
        stem, *options = map(_words, reading.encoded)
        stem, options = stem[-STEM_WORDS:], [each[-OPTION_WORDS:] for each in options]
        self.stem = slice(0, max(len(stem), 1))
        self._option_size = max(*map(len, options), 1)
        size = self.stem.stop + self._option_size * len(options)
        starts = [0, *range(self.stem.stop, size, self._option_size)]
        self.vectors = np.zeros((size, DIMENSIONS), dtype="f4")
        self.links = np.full(size, -1)
        self.phrases = np.zeros((len(reading.phrases), size), dtype="f4")
        """By phrase and word: 1 where the word is the phrase's."""
        self._terms: dict[int, str] = {}
        for start, words, part in zip(starts, [stem, *options], [reading.chunks, *reading.pieces]):
            phrases = enumerate(reading.phrases[part], part.start)
            phrase_of = {word: number for number, phrase in phrases for word in phrase.words}
            for place, (token, vector, link) in enumerate(words, start):
                self.vectors[place] = vector
                self.links[place] = index.passages.terms.get(STOP_MARK + link, -1)
                self._terms[place] = term(token.word, index.morphology)
                if token.word in phrase_of:
                    self.phrases[phrase_of[token.word], place] = 1
        self.vectors /= np.linalg.norm(self.vectors, axis=1, keepdims=True) + 1e-9
        self.traits = np.zeros((size, traits.of_indexed.shape[1]), dtype="f4")
        self.traits[list(self._terms)] = traits.of(list(self._terms.values()))
        of_stem, of_option, _ = _salience(tuning.salience() @ self.vectors.T)
        self.traits[:, SALIENCE] = np.append(of_stem[self.stem], of_option[self.stem.stop :])
        self.roles = _roles(reading, stem, self.vectors[self.stem])
        self._related = [
            (other, place, strength)
            for place, each in self._terms.items()
            for other, strength in reading.thesaurus.links(each, for_labels=False).items()
        ]

    def by_option(self, array: Array, axis: int) -> Array:
        """The options' part of an axis of words, as an axis of options and one of words."""
        part = array[(slice(None),) * axis + (slice(self.stem.stop, None),)]
        return part.reshape(*part.shape[:axis], -1, self._option_size, *part.shape[axis + 1 :])

    def _by_lexicon(self, numbers: dict[str, int], terms: Array) -> Array:
        """Terms by words: how closely they are related, which is negative for opposites."""
        found = [(numbers[other], *rest) for other, *rest in self._related if other in numbers]
        others, places, strengths = np.reshape(found, (-1, 3)).T
        related, lines = np.unique(others, return_inverse=True)
        table = np.zeros((len(related) + 1, len(self.vectors)), dtype="f4")
        table[lines, places.astype(int)] = strengths
        return table[locate(related, terms)]

    def among_themselves(self) -> Array:
        """By kind of likeness, word and word."""
        numbers = {each: place for place, each in self._terms.items()}
        terms = np.full(len(self.vectors), -1)
        terms[list(self._terms)] = [numbers[each] for each in self._terms.values()]
        return _likeness(self.vectors @ self.vectors.T, self._by_lexicon(numbers, terms))

    def against(self, rows: Array, vectors: Vectors) -> RowWords:
        passages, known = self._traits.index.passages, self._traits.of_indexed
        first, end = passages.sentence_at.searchsorted(np.array([rows, rows + 1], dtype=np.int32))
        places = end[:, None] + np.arange(-ROW_WORDS, 0)
        terms, inside = passages.term_at[np.maximum(places, 0)], places >= first[:, None]
        read = inside & (known[terms, PRESENT] > 0)
        starts = vectors.contexts.starts
        stored = starts[rows + 1, None] - read[:, ::-1].cumsum(axis=1)[:, ::-1]
        linking = np.where(inside & ~read, terms, -1)
        last, before = np.full((2, *terms.shape), -1)
        last[:, 1:], before[:, 2:] = linking[:, :-1], linking[:, :-2]
        after_article = (last[..., None] == self._traits.articles).any(axis=2) & (last >= 0)
        read &= stored >= starts[rows, None]

        signs = np.unpackbits(vectors.contexts.items[stored[read]], axis=1).astype("f4")
        others = np.vstack([self.vectors, tuning.salience()[-1]])
        products = (2 * (signs @ others.T) - others.sum(axis=1)) * _SIGN_SIZE
        traits = known[terms[read]]
        traits[:, SALIENCE] = _salience(products[:, -1])
        found = _likeness(products[:, :-1], self._by_lexicon(passages.terms, terms[read]))
        lengths = read.sum(axis=1)
        present = np.arange(max(lengths.max(), 1)) < lengths[:, None]
        words = RowWords(
            np.zeros((*present.shape, known.shape[1]), dtype="f4"),
            np.full(present.shape, -1),
            np.full(present.shape, -1),
            np.zeros((len(found), *present.shape, len(self.vectors)), dtype="f4"),
        )
        words.traits[present], words.likeness[:, present] = traits, found
        words.terms[present] = terms[read]
        words.links[present] = np.where(after_article, before, last)[read]
        return words


def _roles(reading: Reading, stem: list[Word], vectors: Array) -> Array:
    """By word: whether it asks, or is the kind asked for; its distance from the end; and its
    closeness to the stem and to the sentence that asks."""
    start, end = asking_span(reading.texts[0])
    asked = {word for chunk in reading.query.stem.chunks if chunk.asked for word in chunk.words}
    roles = np.zeros((len(vectors), 3), dtype="f4")
    for place, (token, *_) in enumerate(stem):
        from_end = (len(stem) - place) / STEM_WORDS
        roles[place] = start <= token.start < end, token.word in asked, from_end
    assert reading.embeddings
    return np.hstack([roles, vectors @ np.transpose(reading.embeddings[:2])])
