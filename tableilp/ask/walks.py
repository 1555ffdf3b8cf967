"""Finds candidate answers: the cells of rows that resemble the question, or that joins lead to."""

from typing import NamedTuple

import numpy as np

from tableilp.align.chains import MAX_ROWS, UNNAMED, ChainSearch
from tableilp.align.reading import Reading
from tableilp.align.retrieval import best_rows, rows_holding
from tableilp.arrays import Array, best, members

BY_WORDS, BY_MEANING, BY_ENTITY = 20, 10, 8
ENTITIES = 3
PER_LENGTH = 50


class Walks(NamedTuple):
    """Ways from the question to an answer, one on each line of every array."""

    joins: Array
    """For each join, the cell that is left and the cell that is entered; padded with -1."""
    answer: Array

    def take(self, lines: Array) -> "Walks":
        return Walks(self.joins[lines], self.answer[lines])


class _ForwardSearch(ChainSearch):
    """The half of the chain search that needs no option to aim at."""

    def reach(self) -> list[tuple[Array, Array]]:
        """For each length of chain from a name, its joins and its last rows."""
        trails, found = self._stem_starts(np.zeros(0, dtype=int)), []
        found.append((trails.cells, trails.row))
        for depth in range(MAX_ROWS - 1):
            exits = self._leave(trails, depth)
            lines = (exits.trails.origin != UNNAMED).nonzero()[0]
            if not len(lines):
                break
            trails = self._enter(exits, lines, depth)
            kept = trails.take(best(trails.score, PER_LENGTH))
            found.append((kept.cells, kept.row))
        return found


def _near_rows(reading: Reading, entities: Array, wanted: list[int]) -> Array:
    chunks, vectors = reading.query.stem.chunks, reading.thesaurus.vectors
    rows = [best_rows(reading.bm25[0], BY_WORDS), rows_holding(reading, wanted, BY_WORDS)]
    rows += [rows_holding(reading, chunks[c].values, BY_ENTITY) for c in best(entities, ENTITIES)]
    # "Oldest" shares no word with a column of ages.
    index, said = reading.index, reading.query.stem.tokens
    implied = " ".join(q for token in said for q, _ in index.lexicon.scales.get(token.word, ()))
    if implied and index.has_records:
        scores = index.passages.bm25(index.weighted(implied))
        rows.append(best_rows(scores * (1 + reading.bm25[0]), BY_ENTITY))
    if vectors and reading.embeddings is not None:
        shortlist = vectors.shortlist(reading.embeddings.stem)
        rows.append(shortlist[best(vectors.rows(shortlist) @ reading.embeddings.stem, BY_MEANING)])
    return np.concatenate(rows)


def find_walks(reading: Reading, entities: Array, wanted: list[int]) -> Walks:
    """`wanted` are values whose rows must be looked at, as those of a claim to be checked."""
    index = reading.index
    (_, starts), *chains = _ForwardSearch(reading).reach()
    near = np.union1d(_near_rows(reading, entities, wanted), starts).astype(int)
    alone = np.full((len(near), 2 * MAX_ROWS - 2), -1)
    joins, rows = map(np.concatenate, zip((alone, near), *chains))
    answer, line = members(index.row_cells, rows)
    value = index.cell_values.items[index.cell_values.starts[answer]]
    usable = (joins[line] != answer[:, None]).all(axis=1) & ~index.value_blank[value]
    usable &= np.diff(index.row_cells)[rows[line]] > 1
    return Walks(joins[line], answer).take(usable.nonzero()[0])
