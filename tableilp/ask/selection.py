"""Turns a proven walk in prose into a query, and runs it over every row, for lists and counts.

The search for candidates is cut to a beam, so it can't count. The query keeps the walk's columns
and the conditions that the question put on its rows, and has no limit.
"""

import numpy as np

from tableilp.arrays import Array
from tableilp.ask.alignment import MATCHED
from tableilp.ask.candidates import Candidates
from tableilp.ask.members import Member
from tableilp.ask.querying import answering, join


class Selector:
    def __init__(self, candidates: Candidates) -> None:
        self.candidates, self.reading = candidates, candidates.reading
        self.index, self.cells = candidates.reading.index, candidates.cells
        self.chunks = self.reading.query.stem.chunks

    def select(self, line: int) -> dict[int, Member]:
        """For each value that meets the walk's conditions, one way to it.

        Other names that lead to the walk's answer are conditions too: on its very row if they
        reach that, and otherwise on its value.
        """
        candidates = self.candidates
        used = set[int]()
        ways, ends = self._run(line, used)
        answers, value = candidates.walks.answer, self.cells.value
        others = (candidates.value == candidates.value[line]).nonzero()[0].tolist()
        for other in sorted(others, key=lambda other: answers[other] != answers[line]):
            exact = candidates.aligned.whole[other].nonzero()[0].tolist()
            named = {chunk for chunk in exact if self.chunks[chunk].name}
            if named and not named & used:
                also = self._run(other, used)[1]
                same_row = answers[other] == answers[line]
                kept = np.isin(ends, also) if same_row else np.isin(value[ends], value[also])
                ways, ends = ways[kept], ends[kept]
        found = zip(value[ends].tolist(), ends.tolist(), ways.tolist())
        return {each[0]: Member(*each) for each in reversed(list(found))}

    def _run(self, line: int, used: set[int]) -> tuple[Array, Array]:
        """The ways of one walk's query, and their answers. Adds the chunks it uses to `used`."""
        index, walks = self.index, self.candidates.walks
        path = [cell for cell in walks.joins[line].tolist() if cell >= 0]
        columns = index.cell_column[[*path, walks.answer[line]]].tolist()
        ways = self._rows(line, 0, columns[0], used)[:, None]
        for step in range(1, len(path) // 2 + 1):
            ways = join(index, ways, *columns[2 * step - 2 : 2 * step])
            ways = ways[np.isin(ways[:, -1], self._rows(line, step, columns[2 * step], used))]
        ways = answering(self.cells, ways, columns[-1])
        return ways, self.cells.at(ways[:, -1], columns[-1])

    def _rows(self, line: int, step: int, column: int, used: set[int]) -> Array:
        """The rows of one step's table that meet the question as the walk's own row does."""
        index, pool, aligned = self.index, self.candidates.pool, self.candidates.aligned
        table, at = index.column_table[column], aligned.at[line, step]
        rows = np.arange(*index.table_rows[table : table + 2])
        for place in aligned.side[line, step].nonzero()[0].tolist():
            cell = int(pool.cell[at, place])
            match = pool.lexical[at, place, self.reading.chunks]
            exact = set(pool.whole[at, place, self.reading.chunks].nonzero()[0].tolist())
            cells = self.cells.in_column(int(index.cell_column[cell]))
            if exact:
                meeting = self._holding(cells, cell, exact)
            elif match.max() > MATCHED:
                meeting = self._wording(cells, (match > MATCHED).nonzero()[0].tolist())
            elif aligned.overall[line].max() <= MATCHED:
                meeting = np.array([cell])  # a mere resemblance says nothing of other rows
            else:
                continue
            used |= exact
            rows = np.intersect1d(rows, index.cell_row[meeting])
        return rows

    def _holding(self, cells: Array, own: int, chunks: set[int]) -> Array:
        index = self.index
        values = np.intersect1d(
            [value for chunk in chunks for value in self.chunks[chunk].values],
            index.value_equals.gather(index.cell_values.at(own))[0],
        )
        return cells[np.isin(cells, index.value_cells.gather(values)[0])]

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
