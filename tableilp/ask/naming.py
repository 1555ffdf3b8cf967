"""How well each word of a question names each column and table of the records."""

from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np

from tableilp.align.direction import FLOW
from tableilp.align.following import Follower
from tableilp.align.reading import Reading
from tableilp.arrays import Array
from tableilp.ask.records import Records
from tableilp.ask.understanding import Wording
from tableilp.text.words import header_words

WORDED = 0.45  # a weaker match is a resemblance, not a word for the thing
KNOWN = 0.7  # a stronger one is by stem or synonym
UNRELATED = 0.1  # the cosine of two words that have nothing in common
PARTLY = 0.9  # what a kind's label loses if none of its other words is said
DERIVED, ROOT = 0.875, 4  # a word that only adds an ending to a root of so many letters
_EMPTY = frozenset({"called", "named", "known", "name", "same", "please", "exactly"})
# What a bare question word asks for.
_ASKS_FOR = {
    "who": ("person", "employee", "company"),
    "whom": ("person", "employee", "company"),
    "whose": ("person", "employee", "company"),
    "where": ("place", "location", "city"),
    "when": ("date", "day", "time", "year"),
}


class Naming:
    """Arrays are by column and then by chunk; vectors, by chunk."""

    def __init__(
        self, records: Records, reading: Reading, wording: Wording, follower: Follower
    ) -> None:
        self.records, self.reading, self.wording = records, reading, wording
        index, chunks = records.index, reading.query.stem.chunks
        self._lexical = np.maximum(np.minimum(reading.labels.lexical, 1), self._derived())
        self._labels = np.maximum(self._lexical, np.minimum(reading.labels.overall, 1))
        self.header = self._labels[index.column_label]
        self.table = self._labels[index.table_label[index.column_table]]
        # An `order item` is no order.
        whole = (
            self._labels
            * (1 - PARTLY * reading.labels.unnamed * (self._lexical.max(axis=1) != DERIVED))[
                :, None
            ]
        )
        self.kind = np.array([whole[k].max(axis=0, initial=0) for k in records.kinds])
        used = [
            *index.column_label[records.holds],
            *index.table_label[index.column_table[records.holds]],
        ]
        self.best = self._labels[used].max(axis=0)
        """The best that any label of the records matches a chunk."""
        self.known = self._lexical[used].max(axis=0)
        """The same, by stem or lexicon alone."""
        for column, chunk in self._reworded(follower):
            self.header[column, chunk] = max(self.header[column, chunk], DERIVED)
            self.best[chunk] = max(self.best[chunk], DERIVED)
            self.known[chunk] = max(self.known[chunk], DERIVED)
        self.any = np.maximum.reduce([self.header, self.table, self.kind])
        self.content = np.ones(len(chunks))
        self.content[wording.idle] = 0
        self.content[[c.words[-1] in _EMPTY and k < 1 for c, k in zip(chunks, self.known)]] = 0
        self.relation = self._relations()
        self.nearness = cache(self._nearness)

    def _derived(self) -> Array:
        """Labels by chunks: as "teaches" names `teacher`, whose stem is not the same."""
        index, chunks = self.records.index, self.reading.query.stem.chunks
        labels, stem = index.label_words, index.morphology.stem
        distinct, spot = np.unique(labels.items, return_inverse=True)
        said = [stem(chunk.words[-1]) for chunk in chunks]
        shared = np.zeros((len(distinct), len(said)))
        for place, own in enumerate(stem(index.words[word]) for word in distinct.tolist()):
            for chunk, other in enumerate(said):
                if own[:ROOT] == other[:ROOT] and min(len(own), len(other)) >= ROOT:
                    shared[place, chunk] = own.startswith(other) or other.startswith(own)
        return DERIVED * np.maximum.reduceat(shared[spot], labels.starts[:-1])

    def _reworded(self, follower: Follower) -> Iterator[tuple[int, int]]:
        """Columns and chunks that the lexicon has as one relation: `eats` and "the prey of"."""
        records, stem = self.records, self.reading.query.stem
        places = {chunk.first: place for place, chunk in enumerate(stem.chunks) if not chunk.name}
        cues = [cue for cue in follower.cues(stem) if cue.first in places]
        for table in np.unique(records.index.column_table[records.holds & records.twin]).tolist():
            for axis, cue in product(follower.directions.axes(table), cues):
                if any(key != FLOW and key in axis.senses for key, _ in cue.senses):
                    ends = [c for c in axis.columns if records.twin[c] and not records.own[c]]
                    named = self.kind[list(axis.columns), places[cue.first]].max() > WORDED
                    yield from ((column, places[cue.first]) for column in ends if not named)

    def _relations(self) -> Array:
        """How well a chunk words the relation between a column and its row's subject."""
        records = self.records
        match = np.maximum(self.header, self.table * ~records.of_things[:, None])
        # In `prey, predator` the subject's header words the relation too, from the other end.
        for subject in np.flatnonzero(records.twin & records.own & ~records.of_things).tolist():
            others = [column for column in records.beside(subject) if records.twin[column]]
            own = self.header[subject] * (self.kind[subject] < self.header[subject])
            match[others] = np.maximum(match[others], own)
        return match

    def _label_vectors(self, labels: list[int]) -> Array:
        vectors = self.records.cells.vectors
        assert vectors
        return vectors.words(self.records.index.label_words.gather(np.array(labels))[0])

    def _nearness(self, column: int) -> Array:
        """Each chunk's raw cosine with the column's words or cells, for far paraphrases."""
        records, words = self.records, self.reading.words
        if words.vectors is None:
            return np.zeros(len(self.content))
        index = records.index
        labels = [index.column_label[column], *records.kinds[column]]
        if not records.of_things[column]:
            labels.append(index.table_label[index.column_table[column]])
        own = np.vstack([self._label_vectors(labels), records.cells.type_vector(column)])
        return (own @ words.vectors.T).max(axis=0) @ words.mix[:, self.reading.chunks]

    def implied(self, column: int) -> float:
        """Whether the adjective of "how heavy" or "how old" measures what the column holds."""
        index, word = self.records.index, self.wording.wh.removeprefix("how ")
        if word == self.wording.wh or not self.records.cells.is_numeric[column]:
            return 0.0
        degrees = (f"{word}er", f"{word}r", f"{word}{word[-1]}er", f"{word[:-1]}ier")
        quantities = " ".join(q for each in degrees for q, _ in index.lexicon.scales.get(each, ()))
        header = " ".join(header_words(index.column(column).name))
        return float(
            bool({*index.morphology.stems(quantities)} & {*index.morphology.stems(header)})
        )

    def suits_question_word(self, column: int) -> float:
        """How near the column's words are to what "who", "where" or "when" asks for."""
        vectors, asked = self.records.cells.vectors, _ASKS_FOR.get(self.wording.wh)
        if not vectors or not asked:
            return 0.0
        labels = [self.records.index.column_label[column], *self.records.kinds[column]]
        cosines = self._label_vectors(labels) @ np.array(list(map(vectors.word, asked))).T
        return float(cosines.max()) - 0.4
