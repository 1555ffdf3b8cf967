"""A question, measured once for every stage: its words, their weights, its embeddings."""

from functools import cached_property

import numpy as np

from tableilp.align.query import Passage, Query
from tableilp.align.similarity import QuestionWords, Thesaurus
from tableilp.arrays import Array

EXPANSION = 0.5  # a synonym's weight in the search for rows


class Reading:
    """`phrases` are the stem's chunks, and then each option's pieces."""

    def __init__(self, query: Query, thesaurus: Thesaurus) -> None:
        self.query = query
        self.thesaurus = thesaurus
        self.index = thesaurus.index
        passages = [query.stem, *query.options]
        self.phrases = [chunk for passage in passages for chunk in passage.chunks]
        ends = np.cumsum([len(passage.chunks) for passage in passages]).tolist()
        self.chunks = slice(0, ends[0])
        self.pieces = [slice(start, end) for start, end in zip(ends, ends[1:])]
        self.words = QuestionWords(thesaurus, self.phrases)
        self.said = np.stack(
            [self.words.member[:, part].any(axis=1) for part in (self.chunks, *self.pieces)], axis=1
        )
        """Words by passages: which stand in the stem, and which in each option."""

    @cached_property
    def labels(self) -> tuple[Array, Array]:
        lexical, soft = self.words.against_labels()
        return lexical[:, self.chunks], soft[:, self.chunks]

    @cached_property
    def embeddings(self) -> Array | None:
        """The stem, each option, and the stem followed by each option."""
        if not self.thesaurus.vectors:
            return None
        stem, *options = (_spelled(each) for each in (self.query.stem, *self.query.options))
        texts = [stem, *options, *(f"{stem} {option}" for option in options)]
        return np.array([self.thesaurus.vectors.encoder.embed(text) for text in texts])

    @cached_property
    def closeness(self) -> Array:
        """How near each word is to the whole stem: high for its subject, low for a story's props."""
        if self.embeddings is None or self.words.vectors is None:
            return np.ones(len(self.words.words), dtype="f4")
        return np.maximum(self.words.vectors @ self.embeddings[0], 0.05)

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


def _spelled(passage: Passage) -> str:
    """The text with its misspellings repaired."""
    text = passage.text
    for chunk in reversed(passage.chunks):
        if chunk.repaired:
            mended = " ".join(token.word for token in passage.tokens[chunk.first : chunk.last + 1])
            text = text[: chunk.start] + mended + text[chunk.end :]
    return text
