"""The terms of the joins along chains of a pool's rows."""

from typing import NamedTuple

import numpy as np

from tableilp.align.chains import Chain
from tableilp.align.measured import Measured
from tableilp.align.terms import Measures
from tableilp.arrays import Array, members
from tableilp.knowledge.index import Index

FREE_FANOUT, MAX_FANOUT = 4, 10  # a join is vague from 4 possible rows, and no vaguer past 40


class Links(NamedTuple):
    """Chains as arrays, one on each line. Padding repeats the last join."""

    row: Array
    place: Array
    """The cells that are left and entered, in turn."""
    real: Array
    """By join: whether it is no padding."""
    terms: Measures
    """By join."""
    sideways: Array
    """By join: neither row is about the value that they share."""
    idle: Array
    """By chain: how much its sentences, but for the last, say that nothing matches or joins."""


def lay_out(measured: Measured, option: int, chains: list[Chain]) -> Links:
    pool, index = measured.pool, measured.pool.reading.index
    lengths = np.array([len(chain.cells) for chain in chains])
    cells = np.array([(c.cells + c.cells[-2:] * 2)[: lengths.max()] for c in chains])
    real = np.arange(0, lengths.max(), 2) < lengths[:, None]
    row = pool.rows.searchsorted(index.cell_row[cells])
    place = cells - pool.cell[row, 0]
    left, entered, source = cells[:, ::2], cells[:, 1::2], row[:, ::2]

    fanout, on_name = _shared_values(index, left, entered)
    by_value, records = np.isfinite(fanout), pool.plain[source] & pool.plain[row[:, 1::2]]
    vagueness = np.log((fanout / FREE_FANOUT).clip(1, MAX_FANOUT))
    unnamed = pool.reading.unnamed[index.cell_column[cells]]
    subject = index.column_subject[index.cell_column[cells]]
    common, sideways = ~(records | on_name), by_value & ~(subject[:, ::2] | subject[:, 1::2])
    unmatched = measured.unmatched[row, place, option]
    of_values = {
        "common-join": common,
        "sideways-join": common & sideways,
        "loose-join": index.is_loose(left, entered),
        "unnamed-column": np.maximum(unnamed[:, ::2], unnamed[:, 1::2]),
        "record-fanout": vagueness * records,
        "join-fanout": vagueness * ~records,
        "unmatched": -unmatched[:, ::2] - unmatched[:, 1::2],  # a joined cell counts as matched
    }
    terms = {name: each * by_value for name, each in of_values.items()}
    terms |= {"join": np.ones(left.shape), "ordered-join": ~by_value}

    idle = measured.unmatched[source, :, option].sum(axis=2) - unmatched[:, ::2]
    idle[:, 1:] -= unmatched[:, 1:-1:2]
    return Links(row, place, real, terms, sideways, (idle.clip(0) * real * by_value).sum(axis=1))


def _shared_values(index: Index, left: Array, entered: Array) -> tuple[Array, Array]:
    """For pairs of cells: the least fanout of the values they share, and whether any is a name."""
    size = len(index.value_name)
    values, pair = index.cell_values.gather(left.ravel())
    equals, of_value = index.value_equals.gather(values)
    held, holder = members(index.cell_values.starts, entered.ravel())
    value = index.cell_values.items[held]
    shared = np.isin(holder * size + value, pair[of_value] * size + equals, kind="sort")
    fanout, on_name = np.full(left.size, np.inf), np.zeros(left.size, dtype=bool)
    np.minimum.at(fanout, holder[shared], index.cell_fanout[held[shared]])
    on_name[holder[shared & index.value_name[value]]] = True
    return fanout.reshape(left.shape), on_name.reshape(left.shape)
