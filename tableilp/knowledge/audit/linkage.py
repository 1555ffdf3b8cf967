"""Which rows and columns join, by the rule that the solver follows."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tableilp.arrays import Array, Ragged
from tableilp.knowledge.index import Index

BATCH = 2_000  # spots that are paired at a time, which bounds the memory


class ColumnJoin(NamedTuple):
    one: int
    other: int
    values: int
    """How many values of `one` find a partner."""
    loose: bool


class Linkage:
    """Works on *spots*: a value in a column. All the cells of one spot join alike."""

    def __init__(self, index: Index) -> None:
        self.index = index
        value, self._cell = index.cell_values.items, index.cell_values.owners()
        column = index.cell_column[self._cell]
        spot = value.astype(np.int64) * len(index.column_table) + column
        _, first, self._spot = np.unique(spot, return_index=True, return_inverse=True)
        self.value, self.cell, self.column = value[first], self._cell[first], column[first]

    def _pairs(self, among: Array) -> Iterator[tuple[Array, Array]]:
        """The spots that join, of the columns marked in `among`."""
        index = self.index
        usable = (index.column_joins & among)[self.column] & ~index.value_blank[self.value]
        spots = usable.nonzero()[0]
        by_value = Ragged.grouped(self.value[spots], spots, len(index.value_blank))
        for start in range(0, len(spots), BATCH):
            batch = spots[start : start + BATCH]
            equal, owner = index.value_equals.gather(self.value[batch])
            other, place = by_value.gather(equal)
            one = batch[owner[place]]
            allowed = index.may_join(equal[place], self.cell[one], self.cell[other])
            yield one[allowed], other[allowed]

    def joined_rows(self) -> Array:
        """For each row, whether it joins a row of another table."""
        index = self.index
        table = index.column_table[self.column]
        joined = np.zeros(len(table), dtype=bool)
        for one, other in self._pairs(index.column_joins):
            joined[one[table[one] != table[other]]] = True
        rows = np.zeros(index.size, dtype=bool)
        rows[index.cell_row[self._cell[joined[self._spot]]]] = True
        return rows

    def plain_joins(self) -> list[ColumnJoin]:
        """The pairs of columns of plain tables that join. A subject column comes second."""
        index, shared = self.index, Counter[tuple[int, int]]()
        for one, other in self._pairs(index.column_plain):
            shared.update((a, b) for _, a, b in self._distinct(one, other))
        cell_of = dict(zip(self.column.tolist(), self.cell.tolist()))
        # Of two subjects, the one that is referred to repeats its values less.
        repeats = np.bincount(self.column[self._spot]) / np.bincount(self.column).clip(1)

        def rank(column: int) -> tuple[bool, float, int]:
            return bool(index.column_subject[column]), -repeats[column], column

        return [
            ColumnJoin(
                a, b, count, bool(index.is_loose(np.array(cell_of[a]), np.array(cell_of[b])))
            )
            for (a, b), count in sorted(shared.items())
            if rank(a) < rank(b)
        ]

    def _distinct(self, one: Array, other: Array) -> set[tuple[int, int, int]]:
        return set(zip(one.tolist(), self.column[one].tolist(), self.column[other].tolist()))


def column_name(index: Index, column: int) -> str:
    return f"{index.schemas[index.column_table[column]].name}.{index.column(column).name}"
