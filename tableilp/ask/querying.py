"""Runs a plan over every row, so that lists and counts are whole."""

from bisect import bisect_left
from functools import cache

import numpy as np

from tableilp.align.quantities import amount_at
from tableilp.arrays import Array, members
from tableilp.ask.cells import NUMBER, Cells
from tableilp.ask.conditions import Condition, Test
from tableilp.ask.naming import Naming
from tableilp.ask.plans import Plan, Route
from tableilp.knowledge.index import Index


def join(index: Index, ways: Array, left: int, entered: int) -> Array:
    """Leaves each way's last row by one column, and enters each row that matches, once."""
    cells, way = members(index.row_cells, ways[:, -1])
    own = index.cell_column[cells] == left
    values, cell = index.cell_values.gather(cells[own])
    values, value = index.value_equals.gather(values)
    values, first = np.unique(values, return_index=True)
    cells, spot = index.value_cells.gather(values)
    kept = (index.cell_column[cells] == entered) & ~index.value_blank[values[spot]]
    rows, once = np.unique(index.cell_row[cells[kept]], return_index=True)
    source = way[own][cell[value[first[spot[kept][once]]]]]
    joined = np.column_stack([ways[source], rows])
    return joined[joined[:, -2] != rows] if left == entered else joined


def answering(cells: Cells, ways: Array, column: int) -> Array:
    """The ways whose last row has something in a column."""
    found = cells.at(ways[:, -1], column)
    found = found[~cells.index.value_blank[cells.value[found]]]
    return ways[np.isin(ways[:, -1], cells.index.cell_row[found])]


class Runner:
    """A result has a line for each row reached: the rows of one way to it, and last its own."""

    def __init__(self, naming: Naming) -> None:
        self.cells, self.index = naming.records.cells, naming.records.index
        self.meeting = cache(lambda condition, column: condition.meeting(naming, column))
        self._follow = cache(self._followed)

    def run(self, plan: Plan) -> Array:
        for route in plan.routes:
            if route.condition.test == Test.EXTREME:
                return self._extreme(plan, route)
        return self._run(plan, {})

    def _run(self, plan: Plan, narrowed: dict[Condition, Array]) -> Array:
        def follow(route: Route) -> Array:
            if route.condition not in narrowed:
                return self._follow(route)
            ways = narrowed[route.condition][:, None]
            for left, entered in zip(route.columns[1::2], route.columns[2::2]):
                ways = join(self.index, ways, left, entered)
            return ways

        columns = plan.route.columns
        start = min((place for place, _ in plan.branches), default=len(columns) // 2)
        ways = follow(Route(plan.route.condition, columns[: 2 * start + 1]))
        for place in range(start, len(columns) // 2 + 1):
            if place > start:
                ways = join(self.index, ways, *columns[2 * place - 1 : 2 * place + 1])
            for other in (follow(route) for at, route in plan.branches if at == place):
                _, own, its = np.intersect1d(ways[:, -1], other[:, -1], return_indices=True)
                ways = np.hstack([ways[own, :-1], other[its]])
        return answering(self.cells, ways, plan.answer)

    def _followed(self, route: Route) -> Array:
        condition, columns = route
        if len(columns) == 1:
            return self.meeting(condition, columns[0])[:, None]
        return join(self.index, self._follow(Route(condition, columns[:-2])), *columns[-2:])

    def _extreme(self, plan: Plan, route: Route) -> Array:
        """The rows with the highest number, among those that meet the rest of the plan."""
        cells = self.cells.in_column(route.columns[0])
        cells = cells[self.cells.kind[cells] == NUMBER]
        sizes = np.array([amount_at(self.index, cell, cell).size for cell in cells.tolist()])
        sizes *= 1 if route.condition.denied else -1

        def within(limit: float) -> Array:
            return self._run(plan, {route.condition: self.index.cell_row[cells[sizes <= limit]]})

        limits = np.unique(sizes).tolist()
        first = bisect_left(limits, True, key=lambda limit: len(within(limit)) > 0)
        return within(limits[min(first, len(limits) - 1)])
