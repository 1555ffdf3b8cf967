"""Searches for chains of rows, forwards from the stem and backwards from each option.

A chain's middle rows share no word with the question, so no search by similarity finds them. The
scores here only steer the search: the chains that it proposes are aligned and scored afresh.
"""

from typing import NamedTuple

import numpy as np

from tableilp.align.reading import Reading
from tableilp.align.retrieval import rows_holding
from tableilp.arrays import Array, best, best_per_group, members, spans

MAX_ROWS = 4
BEAM = 120
MAX_BRANCHES = 40  # cells entered from one value, those of the lowest fanout
NAMED_STARTS = 12
ENDS = 25
PER_START = 7
PER_OPTION = 60
JOIN_COST, FANOUT_COST, ATTRIBUTE_COST, LOOSE_COST = 0.1, 0.15, 0.3, 1.0
MERGE_BONUS = 1.5
UNNAMED = -1


class Chain(NamedTuple):
    cells: tuple[int, ...]
    """For each join, the cell that is left and the cell that is entered."""
    named: bool
    """It starts from a name, or from a value of a plain table."""


class Trails(NamedTuple):
    """Unfinished chains, one on each line of every array."""

    row: Array
    """The row reached last."""
    cells: Array
    """As in `Chain`, padded with -1."""
    origin: Array
    """The chunk that a forward trail starts from, or the option of a backward one."""
    headers: Array
    """A bit for each chunk that has named a column on the way."""
    score: Array

    def take(self, lines: Array) -> "Trails":
        return Trails(*(array[lines] for array in self))


class Exits(NamedTuple):
    """Trails that have left their last row by a cell, and the values that they carry."""

    trails: Trails
    value: Array


def _concatenate(parts: list[Trails]) -> Trails:
    return Trails(*map(np.concatenate, zip(*parts)))


def _start(rows: Array, origins: Array, scores: Array) -> Trails:
    cells = np.full((len(rows), 2 * MAX_ROWS - 2), -1)
    return Trails(rows, cells, origins, np.zeros(len(rows), dtype=np.int64), scores)


class ChainSearch:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.index = index = reading.index
        self.relevance = reading.bm25[0]
        self.top_relevance = max(float(self.relevance.max()), 1e-6)
        match = reading.labels.overall
        self.label_match, self.label_bit = match.max(axis=1), 1 << match.argmax(axis=1)
        self.table_match = self.label_match[index.table_label]
        self.stated = np.array([v for c in reading.query.stem.chunks for v in c.values])

    def search(self, for_stem: Array, for_options: list[Array], max_rows: int) -> list[list[Chain]]:
        """Chains of two rows, or of more where they start from a name."""
        trails = self._stem_starts(for_stem)
        forward, reached = [self._leave(trails, 0)], []
        while len(forward) < max_rows:
            last = forward[-1]
            named = (last.trails.origin != UNNAMED).nonzero()[0]
            if not len(named):
                break
            trails = self._enter(last, named, len(forward) - 1)
            reached.append(trails.row)
            if len(forward) == max_rows - 1:
                break
            forward.append(self._leave(trails, len(forward)))
        backward = [self._leave(self._option_starts(for_options, reached), 0)]
        if max_rows > 2 and reached:
            exits = backward[0]
            exact = self.index.value_name[exits.value].nonzero()[0]
            backward.append(self._leave(self._enter(exits, exact, 0), 1))
        return self._meet(forward, backward, max_rows)

    def _stem_starts(self, similar: Array) -> Trails:
        index, rows, origins = self.index, [similar], [np.full(len(similar), UNNAMED)]
        for place, chunk in enumerate(self.reading.query.stem.chunks):
            if chunk.values and not chunk.repeat and (chunk.name or index.has_records):
                found = rows_holding(self.reading, chunk.values, 4 * NAMED_STARTS)
                if not chunk.name:  # any value of a record identifies it as a name would
                    found = found[index.column_plain[index.cell_column[index.row_cells[found]]]]
                rows.append(found[:NAMED_STARTS])
                origins.append(np.full(len(rows[-1]), place))
        rows[0] = np.setdiff1d(similar, np.concatenate([similar[:0], *rows[1:]]))
        origins[0] = origins[0][: len(rows[0])]
        row, origin = np.concatenate(rows), np.concatenate(origins)
        return _start(row, origin, self.relevance[row] / self.top_relevance + (origin != UNNAMED))

    def _option_starts(self, similar: list[Array], reached: list[Array]) -> Trails:
        index, parts = self.index, []
        cells, _ = members(index.row_cells, np.concatenate([np.zeros(0, dtype=int), *reached]))
        held, holder = index.cell_values.gather(cells)
        for place, option in enumerate(self.reading.query.options):
            values = option.values or [v for piece in option.chunks for v in piece.values]
            # However many rows hold the option's value, keep those that the stem leads to.
            met = index.cell_row[cells[holder[(held[:, None] == values).any(axis=1)]]]
            exact = np.concatenate([met, rows_holding(self.reading, option.values, ENDS)])
            rows = np.unique(np.concatenate([exact, similar[place]]))
            own = self.reading.bm25[1 + place][rows]
            score = own / own.max(initial=1e-6) + self.relevance[rows] / self.top_relevance
            score[rows.searchsorted(exact)] += 1
            parts.append(_start(rows, np.full(len(rows), place), score))
        return _concatenate(parts)

    def _leave(self, trails: Trails, depth: int) -> Exits:
        index = self.index
        cell, line = members(index.row_cells, trails.row)
        entered_by = trails.cells[line, 2 * depth - 1] if depth else -1
        usable = index.column_joins[index.cell_column[cell]] & (cell != entered_by)
        cell, line = cell[usable], line[usable]
        value, place = index.cell_values.gather(cell)
        fresh = ~index.value_blank[value] & (value[:, None] != self.stated).all(axis=1)
        value, place = value[fresh], place[fresh]
        left = trails.take(line[place])
        left.cells[:, 2 * depth] = cell[place]
        return Exits(self._credit_header(left, cell[place]), value)

    def _credit_header(self, trails: Trails, cells: Array) -> Trails:
        """Favour the columns that the question names, above all with words not yet used."""
        column = self.index.cell_column[cells]
        label = self.index.column_label[column]
        bit = self.label_bit[label]
        credit = self.label_match[label] * np.where(trails.headers & bit, 0.3, 1.0)
        credit += 0.3 * self.table_match[self.index.column_table[column]]
        attribute = self.index.column_attribute[column]
        credit *= self.index.column_plain[column] * np.where(attribute, 1, 0.2)
        return trails._replace(
            headers=trails.headers | bit * (credit > 0.3),
            score=trails.score + credit - ATTRIBUTE_COST * attribute,
        )

    def _enter(self, exits: Exits, lines: Array, depth: int) -> Trails:
        index = self.index
        lines = lines[best(exits.trails.score[lines], 4 * BEAM)]
        value, place = index.value_equals.gather(exits.value[lines])
        first = index.value_cells.starts[value]
        branches = np.minimum(index.value_cells.starts[value + 1] - first, MAX_BRANCHES)
        entry, branch = spans(first, branches)
        cell, trails = index.value_cells.items[entry], exits.trails.take(lines[place[branch]])
        row = index.cell_row[cell]
        visited = index.cell_row[trails.cells[:, : 2 * depth + 1 : 2]]
        usable = index.may_join(value[branch], trails.cells[:, 2 * depth], cell)
        usable &= (visited != row[:, None]).all(axis=1)
        trails.cells[:, 2 * depth + 1] = cell
        score = trails.score - JOIN_COST - FANOUT_COST * np.log(index.value_fanout[entry])
        score += 0.3 * self.relevance[row] / self.top_relevance
        score -= LOOSE_COST * index.is_loose(trails.cells[:, 2 * depth], cell)
        trails = self._credit_header(trails._replace(row=row, score=score), cell)
        kept = usable.nonzero()[0]
        return trails.take(kept[best(trails.score[kept], BEAM)])

    def _meet(
        self, forward: list[Exits], backward: list[Exits], max_rows: int
    ) -> list[list[Chain]]:
        index = self.index
        ahead, behind = (_concatenate([e.trails for e in side]) for side in (forward, backward))
        value, line = index.value_equals.gather(np.concatenate([e.value for e in forward]))
        wanted = np.concatenate([exits.value for exits in backward])
        depth = (ahead.cells >= 0).sum(axis=1)
        groups = (value.astype(np.int64) * 64 + ahead.origin[line] + 1) * 8 + depth[line]
        kept = best_per_group(groups, ahead.score[line], 3)
        first = value[kept].searchsorted(wanted)
        place, back = spans(first, value[kept].searchsorted(wanted, side="right") - first)
        ahead, behind, value = ahead.take(line[kept[place]]), behind.take(back), wanted[back]

        lines = np.arange(len(value))
        used, used_behind = (ahead.cells >= 0).sum(axis=1), (behind.cells >= 0).sum(axis=1)
        left, entered = ahead.cells[lines, used - 1], behind.cells[lines, used_behind - 1]
        rows = (used + used_behind) // 2 + 1
        named = ahead.origin != UNNAMED
        usable = (rows <= np.where(named, max_rows, 2)) & index.may_join(value, left, entered)
        usable &= ahead.row != behind.row
        score = ahead.score + behind.score - JOIN_COST - LOOSE_COST * index.is_loose(left, entered)
        score -= 0.7 * np.bitwise_count(ahead.headers & behind.headers)
        # A row that one name leads to is worth reaching from the rest of the question as well.
        end, direct = index.cell_row[behind.cells[:, 0]], named & usable & (rows == 2)
        merging = np.zeros(len(end), dtype=bool)
        for origin in np.unique(ahead.origin[direct]):
            own = ahead.origin == origin
            merging |= ~own & np.isin(end, end[direct & own])
        score += MERGE_BONUS * (merging & (rows <= 3))

        kept = usable.nonzero()[0]
        # Each start keeps chains of every length, or long, wordy ones would crowd out all.
        groups = (behind.origin * 64 + ahead.origin + 1) * 8 + rows
        kept = kept[best_per_group(groups[kept], score[kept], PER_START)]
        kept = kept[(rows[kept] - score[kept]).argsort(kind="stable")]
        return self._distinct(ahead.take(kept), behind.take(kept))

    def _distinct(self, ahead: Trails, behind: Trails) -> list[list[Chain]]:
        found: list[dict[tuple[int, ...], Chain]] = [{} for _ in self.reading.pieces]
        cells = np.hstack([ahead.cells, behind.cells[:, ::-1]])
        for line, rows, start, option in zip(
            cells.tolist(),
            self.index.cell_row[cells].tolist(),
            ahead.origin.tolist(),
            behind.origin.tolist(),
        ):
            chain = tuple([cell for cell in line if cell >= 0])
            visited = {row for cell, row in zip(line, rows) if cell >= 0}
            if len(visited) == len(chain) // 2 + 1 and len(found[option]) < PER_OPTION:
                found[option].setdefault(chain, Chain(chain, start != UNNAMED))
        return [list(chains.values()) for chains in found]
