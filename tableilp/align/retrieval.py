"""Finds the rows that resemble the stem together with an option."""

import numpy as np

from tableilp.align.reading import Reading
from tableilp.arrays import Array, best

BY_WORDS = 12
BY_MEANING = 12
BY_STEM = 15
BY_VALUE = 4
VALUE_REACH = 2_000  # rows of one value that are looked at


def best_rows(scores: Array, count: int) -> Array:
    found = (scores > 0).nonzero()[0]
    return found[best(scores[found], count)]


def rows_holding(reading: Reading, values: list[int], count: int) -> Array:
    """Of the rows that hold one of the values, those most like the stem."""
    index = reading.index
    cells = [index.value_cells.at(value)[:VALUE_REACH] for value in values]
    rows = np.unique(index.cell_row[np.concatenate([np.zeros(0, dtype=int), *cells])])
    return rows[best(reading.bm25[0][rows], count)]


def _rows_stated(reading: Reading) -> Array:
    """Rows of which the stem states two cells or more, however common their words are."""
    index = reading.index
    values = sorted({value for chunk in reading.query.stem.chunks for value in chunk.values})
    cells = _union(
        [np.zeros(0, dtype=int), *(index.value_cells.at(v)[:VALUE_REACH] for v in values)]
    )
    rows, stated = np.unique(index.cell_row[cells], return_counts=True)
    rows, stated = rows[stated > 1], stated[stated > 1]
    return rows[best(stated + reading.bm25[0][rows] / 100, BY_STEM)]


def similar_rows(reading: Reading) -> tuple[Array, list[Array]]:
    """Rows for the stem alone, and rows for each option."""
    stem_scores, *option_scores = reading.bm25
    for_stem = [best_rows(stem_scores, BY_STEM)]
    for_stem.append(_rows_stated(reading))
    for_options = []
    for option, scores in zip(reading.query.options, option_scores):
        rows = (scores > 0).nonzero()[0]
        both = np.sqrt(stem_scores[rows] * scores[rows]) + 0.01 * scores[rows]
        found = [rows[best(both, BY_WORDS)], rows_holding(reading, option.values, BY_VALUE)]
        if len(option.chunks) <= 4 and not option.values:
            found += [rows_holding(reading, piece.values, 2) for piece in option.chunks]
        for_options.append(found)
    vectors, embeddings = reading.thesaurus.vectors, reading.embeddings
    if vectors and embeddings is not None:
        queries = 0.6 * embeddings.stem + 0.4 * embeddings.asking + 0.7 * embeddings.options
        shortlist = vectors.shortlist(queries)
        cosines = vectors.rows(shortlist) @ np.vstack([embeddings.stem, queries]).T
        for found, column in zip([for_stem, *for_options], cosines.T):
            found.append(shortlist[best(column, BY_MEANING)])
    return _union(for_stem), [_union(found) for found in for_options]


def _union(parts: list[Array]) -> Array:
    return np.unique(np.concatenate(parts))
