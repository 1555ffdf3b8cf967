"""A question, measured once for every stage: its words, their weights, its embeddings."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tableilp.align.encoder import Encoded
from tableilp.align.query import Passage, Query
from tableilp.align.similarity import LabelMatches, QuestionWords, Thesaurus
from tableilp.align.story import asking_span
from tableilp.arrays import Array

EXPANSION = 0.5  # a synonym's weight in the search for rows


class Embeddings(NamedTuple):
    """Stem and option are embedded apart: together they cost four times as much, for no gain."""

    stem: Array
    asking: Array
    options: Array


class Reading:
    """`phrases` are the stem's chunks, and then each option's pieces."""

    without: frozenset[tuple[str, int]] = frozenset()
    """The table and line of each row that is switched off."""

    def __init__(self, query: Query, thesaurus: Thesaurus) -> None:
        self.query = query
        self.thesaurus = thesaurus
        self.index = thesaurus.index
        passages = [query.stem, *query.options]
        self.phrases = [chunk for passage in passages for chunk in passage.chunks]
        ends = np.cumsum([len(passage.chunks) for passage in passages]).tolist()
        self.chunks = slice(0, ends[0])
        self.pieces = [slice(start, end) for start, end in pairwise(ends)]
        self.words = QuestionWords(thesaurus, self.phrases)
        self.said = np.stack(
            [self.words.member[:, part].any(axis=1) for part in (self.chunks, *self.pieces)], axis=1
        )
        """Words by passages: which stand in the stem, and which in each option."""

    def allows(self, row: int) -> bool:
        table = self.index.schemas[self.index.table_of(row)]
        return (table.name, self.index.row(row).line) not in self.without

    @cached_property
    def labels(self) -> LabelMatches:
        return self.words.against_labels(self.chunks)

    @cached_property
    def unnamed(self) -> Array:
        """By column: how far it is an attribute of a plain table that the stem does not name."""
        return self.labels.unnamed[self.index.column_label] * self.index.column_attribute

    @cached_property
    def texts(self) -> list[str]:
        """The stem and each option, with misspellings repaired."""
        return [spelled(each, 0, len(each.text)) for each in (self.query.stem, *self.query.options)]

    @cached_property
    def encoded(self) -> list[Encoded]:
        vectors = self.thesaurus.vectors
        return vectors.encoder.encode(self.texts) if vectors else []

    @cached_property
    def embeddings(self) -> Embeddings | None:
        if not self.thesaurus.vectors:
            return None
        whole, *options = (each.sentence for each in self.encoded)
        stem = self.texts[0]
        asking = stem[slice(*asking_span(stem))]
        embed = self.thesaurus.vectors.encoder.embed
        return Embeddings(whole, whole if asking == stem else embed(asking), np.array(options))

    @cached_property
    def closeness(self) -> Array:
        """How near each word is to the whole stem: high for its subject, low for its props."""
        if self.embeddings is None or self.words.vectors is None:
            return np.ones(len(self.words.words), dtype="f4")
        return np.maximum(self.words.vectors @ self.embeddings.stem, 0.05)

    @cached_property
    def fit_to_asked(self) -> Array:
        """How near each option is to the kind of thing asked for, as June is to "month"."""
        asked = self.words.member[:, self.chunks] @ [c.asked for c in self.query.stem.chunks] > 0
        if self.embeddings is None or self.words.vectors is None or not asked.any():
            return np.zeros(len(self.pieces))
        return (self.embeddings.options @ self.words.vectors[asked].T).max(axis=1)

    @cached_property
    def bm25(self) -> list[Array]:
        """Every row's score for the stem, and for what each option adds to it."""
        synonyms = {} if self.thesaurus.exact_only else self.index.lexicon.synonyms
        terms, scores = self.index.passages.terms, []
        for passage, said in enumerate(self.said.T):
            fresh = said & ~self.said[:, 0]
            own = {
                self.words.stems[word]: float(self.words.rarity[word])
                for word in (fresh if passage and fresh.any() else said).nonzero()[0]
            }
            related = {
                other: EXPANSION * weight
                for stem, weight in own.items()
                if stem not in terms or len(own) < 3
                for other in synonyms.get(stem, ())
            }
            scores.append(self.index.passages.bm25(related | own))
        return scores


def spelled(passage: Passage, start: int, end: int) -> str:
    """A span of the text, with its misspellings repaired."""
    text = passage.text[:end]
    for chunk in reversed(passage.chunks):
        if chunk.repaired and start <= chunk.start < end:
            mended = " ".join(token.word for token in passage.tokens[chunk.first : chunk.last + 1])
            text = text[: chunk.start] + mended + text[chunk.end :]
    return text[start:]
