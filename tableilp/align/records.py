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


def _offers_a_column(pool: Pool) -> bool:
    """Whether one column of a plain table holds every option."""
    cells = pool.present & pool.plain[:, None]
    options = np.moveaxis(pool.is_option, 2, 0)
    return bool(set.intersection(*({*pool.column[cells & (each > 0)]} for each in options)))


def _most_is_matched(pool: Pool) -> bool:
    """Whether two records together match most of the sentence that asks."""
    asking = chunk_worth(pool.reading)["lexical"]["asking-coverage"]
    found = matches_in_records(pool)
    return bool((np.maximum(found, found[(found @ asking).argmax()]) @ asking).max() >= ASKED)


def demote_stray_records(pool: Pool) -> None:
    if pool.plain.any() and not pool.plain.all():
        singled_out = names_in(pool) | pool.compared.any(axis=2)
        pool.plain &= (
            singled_out[pool.plain].any() or _offers_a_column(pool) or _most_is_matched(pool)
        )
