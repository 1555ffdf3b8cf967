"""Turns a proven walk into a query, and runs it over every row, for lists and counts.

The search for candidates is cut to a beam, so it can't count. The query keeps the walk's columns
and the conditions that the question put on its rows, and has no limit.
"""

from collections.abc import Iterator

import numpy as np

from tableilp.align.quantities import amount_at, unit_in
from tableilp.arrays import Array
from tableilp.ask.alignment import MATCHED
from tableilp.ask.candidates import Candidates
from tableilp.ask.comparing import read_comparison

NAMED = 0.5  # how well a yes/no header must match to be a condition
Trail = tuple[int, ...]
"""The cells by which rows are left and entered, and last the answer's."""


class Selector:
    def __init__(self, candidates: Candidates) -> None:
        self.candidates, self.reading = candidates, candidates.reading
        self.index, self.cells = candidates.reading.index, candidates.cells
        self.chunks = self.reading.query.stem.chunks
        self.said = [token.word for token in self.reading.query.stem.tokens]
        self.comparison = read_comparison(self.reading)

    def select(self, line: int) -> dict[int, Trail]:
        """For each value that meets the walk's conditions, one way to it.

        Other names that lead to the walk's answer are conditions too: on its very row if they
        reach that, and otherwise on its value.
        """
        candidates, index = self.candidates, self.index
        trails, used = self._run(line)
        answers = candidates.walks.answer
        others = (candidates.value == candidates.value[line]).nonzero()[0].tolist()
        for other in sorted(others, key=lambda other: answers[other] != answers[line]):
            exact = candidates.aligned.whole[other].nonzero()[0].tolist()
            named = {chunk for chunk in exact if self.chunks[chunk].name}
            if named and not named & used:
                also, more = self._run(other)
                ends = {trail[-1] for trail in also}
                if answers[other] == answers[line]:
                    trails = [trail for trail in trails if trail[-1] in ends]
                else:
                    values = {*self.cells.value[list(ends)].tolist()}
                    trails = [trail for trail in trails if self.cells.value[trail[-1]] in values]
                used |= more
        # The alternatives of a record are its several values; in prose they are other wordings.
        reach = None if candidates.measures["plain"][line] else 1
        return {
            value: trail
            for trail in reversed(self._extreme(line, trails))
            for value in index.cell_values.at(trail[-1])[:reach].tolist()
            if not index.value_blank[value]
        }

    def _run(self, line: int) -> tuple[list[Trail], set[int]]:
        """The trails of one walk's query, and the chunks that it used as conditions."""
        index, walks = self.index, self.candidates.walks
        path = [cell for cell in walks.joins[line].tolist() if cell >= 0]
        path.append(int(walks.answer[line]))
        columns, used = index.cell_column[path].tolist(), set[int]()
        trails: list[Trail] = [()]
        for step in range(len(path) // 2 + 1):
            rows = self._rows(line, step, columns[2 * step], used)
            exits = self._cells_by_row(columns[2 * step], rows)
            if step:
                trails = list(self._join(trails, columns[2 * step - 1], exits))
            else:
                trails = [(cell,) for cell in exits.values()]
        return trails, used

    def _cells_by_row(self, column: int, rows: Array) -> dict[int, int]:
        cells = self.cells.in_column(column)
        cells = cells[np.isin(self.index.cell_row[cells], rows)]
        return dict(zip(self.index.cell_row[cells].tolist(), cells.tolist()))

    def _join(self, trails: list[Trail], column: int, exits: dict[int, int]) -> Iterator[Trail]:
        index = self.index
        carried = {
            equal: trail
            for trail in trails
            for value in index.cell_values.at(trail[-1])
            for equal in index.value_equals.at(value).tolist()
        }
        for value, trail in carried.items():
            cells = index.value_cells.at(value)
            for cell in cells[index.cell_column[cells] == column].tolist():
                row = int(index.cell_row[cell])
                if row in exits and row != index.cell_row[trail[-1]]:
                    yield (*trail, cell, exits[row])

    def _rows(self, line: int, step: int, column: int, used: set[int]) -> Array:
        """The rows of one step's table that meet the question as the walk's own row does."""
        index, pool, aligned = self.index, self.candidates.pool, self.candidates.aligned
        table, at = index.column_table[column], aligned.at[line, step]
        rows = np.arange(*index.table_rows[table : table + 2])
        compared = self._compared(line, step)
        for place in aligned.side[line, step].nonzero()[0].tolist():
            cell = int(pool.cell[at, place])
            match = pool.lexical[at, place, self.reading.chunks]
            exact = set(pool.whole[at, place, self.reading.chunks].nonzero()[0].tolist())
            cells = self.cells.in_column(int(index.cell_column[cell]))
            if self.cells.is_flag[index.cell_column[cell]]:
                meeting = self._flagged(cells, used)
            elif cell in compared:
                meeting = self._within(cells)
            elif exact:
                meeting = self._holding(cells, cell, exact)
            elif not pool.plain[at] and match.max() > MATCHED:
                meeting = self._wording(cells, (match > MATCHED).nonzero()[0].tolist())
            elif not pool.plain[at] and aligned.overall[line].max() <= MATCHED:
                meeting = np.array([cell])  # a mere resemblance says nothing of other rows
            else:
                continue
            used |= exact
            rows = np.intersect1d(rows, index.cell_row[meeting]) if meeting is not None else rows
        return rows

    def _holding(self, cells: Array, own: int, chunks: set[int]) -> Array:
        index = self.index
        values = np.intersect1d(
            [value for chunk in chunks for value in self.chunks[chunk].values],
            index.value_equals.gather(index.cell_values.at(own))[0],
        )
        held = np.isin(cells, index.value_cells.gather(values)[0])
        denied = self.reading.query.stem.negative or bool(self.reading.query.exception)
        if denied and index.column_plain[index.cell_column[own]]:
            return cells[~held]
        return cells[held]

    def _wording(self, cells: Array, chunks: list[int]) -> Array:
        """The cells that hold all of the chunks' words, or their synonyms."""
        index = self.index
        values, owner = index.cell_values.gather(cells)
        said, value = index.value_words.gather(values)
        distinct, spot = np.unique(said, return_inverse=True)
        matches = self.reading.words.against(distinct).lexical[spot] > MATCHED
        for word in np.flatnonzero(self.reading.words.member[:, chunks].any(axis=1)):
            owner_has = np.bincount(owner[value], matches[:, word], len(cells)) > 0
            cells = np.where(owner_has, cells, -1)
        return cells[cells >= 0]

    def _flagged(self, cells: Array, used: set[int]) -> Array | None:
        label = self.index.column_label[self.index.cell_column[cells[0]]]
        match = self.reading.labels.lexical[label] * (1 - self.candidates.aligned.head)
        if match.max() < NAMED:
            return None
        used.add(int(match.argmax()))
        denied = self.reading.query.stem.negative or bool(self.reading.query.exception)
        return cells[(self.cells.no if denied else self.cells.yes)[cells]]

    def _compared(self, line: int, step: int) -> list[int]:
        """The cells of one row whose numbers the question compares."""
        pool, aligned = self.candidates.pool, self.candidates.aligned
        at = aligned.at[line, step]
        return list(
            pool.cell[at, pool.compared[at].any(axis=1) & aligned.side[line, step]].tolist()
        )

    def _within(self, cells: Array) -> Array:
        amounts = [amount_at(self.index, cell, cell) for cell in cells.tolist()]
        meeting = np.ones(len(cells), dtype=bool)
        for bound in self.comparison.bounds:
            quantity, unit = unit_in(self.index, self.said[bound.place + 1 : bound.place + 4])
            sizes = [a.size / unit if quantity == a.quantity != "" else a.written for a in amounts]
            meeting &= (bound.low <= np.round(sizes, 9)) & (np.round(sizes, 9) <= bound.high)
        return cells[meeting]

    def _extreme(self, line: int, trails: list[Trail]) -> list[Trail]:
        """For a superlative over records, only the trails with the highest or lowest number."""
        if self.comparison.bounds or not trails:
            return trails
        index = self.index
        for step in reversed(range(self.candidates.aligned.hops[line] + 1)):
            for compared in self._compared(line, step)[:1]:
                rows = index.cell_row[[trail[2 * step] for trail in trails]]
                cells = self._cells_by_row(int(index.cell_column[compared]), rows)
                sizes = {row: amount_at(index, cell, cell).size for row, cell in cells.items()}
                known = [size for size in sizes.values() if not np.isnan(size)]
                extreme = (max if self.comparison.more else min)(known, default=None)
                return [t for t, row in zip(trails, rows.tolist()) if sizes.get(row, "") == extreme]
        return trails
