"""What the ranker is trained on: questions with their candidates, and the tables' triples."""

from typing import NamedTuple

import numpy as np

from tableilp.align.encoder import quantise
from tableilp.arrays import Array
from tableilp.ask.candidates import Candidates
from tableilp.ask.cells import Cells

KEPT = 32  # candidates of each question


class Example(NamedTuple):
    features: Array
    right: Array
    words: Array
    aspects: Array

    @classmethod
    def of(cls, candidates: Candidates, right: Array) -> "Example":
        """The most promising candidates, and the best right one wherever it stands."""
        kept = np.union1d(np.arange(min(KEPT - 1, len(right))), [right.argmax()])
        if candidates.words is None or candidates.aspects is None:
            return cls(candidates.features[kept], right[kept], np.zeros(0), np.zeros(0))
        words, aspects = quantise(candidates.words), quantise(candidates.aspects[kept])
        return cls(candidates.features[kept], right[kept], words, aspects)


class Design(NamedTuple):
    """Which parts are trained; leaving one out is its ablation."""

    embeddings: bool = True
    attention: bool = True
    transe: bool = True


def triples(cells: Cells, rows: Array) -> Array:
    """Vectors of head, relation and tail: a row's first cell, a column, and the cell in it."""
    pairs = [(own[0], tail) for row in rows if len(own := cells.of_row(row)) for tail in own[1:]]
    heads, tails = np.array(pairs).T
    relations = cells.relation_vectors(cells.index.cell_column[tails])
    return quantise(np.stack([cells.text_vectors(heads), relations, cells.text_vectors(tails)], 1))
