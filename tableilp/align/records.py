"""Decides whether a question is put to the plain tables that stand beside tables of sentences.

A record's values and headers earn far more than a sentence's words. So where a question merely
shares a common word with a record, the record is read as one more sentence.
"""

import numpy as np

from tableilp.align.pool import Pool
from tableilp.align.terms import chunk_worth
from tableilp.arrays import Array

ASKED = 0.6  # share of the sentence that asks


def matches_in_records(pool: Pool) -> Array:
    """By row and chunk: its best match in a record's cells, headers or wording."""
    reading, index, labels = pool.reading, pool.reading.index, pool.reading.labels.overall
    in_cells = (pool.lexical + pool.soft)[:, :, reading.chunks]
    found = np.maximum(in_cells, labels[index.column_label[pool.column]]).max(axis=1)
    found = np.maximum(found, labels[index.table_label[pool.table]])
    return found.clip(max=1) * pool.plain[:, None]


def names_in(pool: Pool) -> Array:
    """By row and cell: whether it is a name in the stem. A rare word that sentences use is none."""
    reading, chunks = pool.reading, pool.reading.chunks
    in_sentences = (pool.lexical[~pool.plain][..., chunks] > 0.99).any(axis=(0, 1))
    names = [
        chunk.name and (not common or reading.index.value_proper[chunk.value])
        for chunk, common in zip(reading.query.stem.chunks, in_sentences)
    ]
    return np.asarray((pool.whole[:, :, chunks] * names).any(axis=2))


def demote_stray_records(pool: Pool) -> None:
    if pool.plain.all() or not pool.plain.any() or names_in(pool)[pool.plain].any():
        return
    asking = chunk_worth(pool.reading)["lexical"]["asking-coverage"]
    found = matches_in_records(pool)
    best = found[(found @ asking).argmax()]
    if (np.maximum(found, best) @ asking).max() < ASKED:  # by two records together
        pool.plain[:] = False
