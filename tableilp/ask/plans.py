"""Searches the links between columns for the queries that a question may mean.

The search never looks at a row. So the query that the words call for is found even where a fact
is missing, and comes back empty, instead of giving way to a detour that has rows.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

import numpy as np

from tableilp.arrays import Array
from tableilp.ask.conditions import Condition, Test
from tableilp.ask.naming import WORDED, Naming

MAX_ROWS, BRANCH_ROWS = 5, 3  # a database spends a row on turning an id back into a name
BEAM, SHORTLIST, BRANCHES, ARRIVALS = 24, 40, 3, 12
ROW_COST, UNWORDED_COST, CONDITION_WORTH = 0.15, 0.3, 2.0


class Route(NamedTuple):
    condition: Condition
    columns: tuple[int, ...]
    """The condition's column, and then for each join the column left and the one entered."""


class Plan(NamedTuple):
    route: Route
    answer: int
    """A column of the route's last table."""
    branches: tuple[tuple[int, Route], ...] = ()
    """Other conditions, each with the place on the route of the row that it leads to."""

    @property
    def routes(self) -> list[Route]:
        return [self.route, *(route for _, route in self.branches)]

    @property
    def joins(self) -> list[tuple[int, int]]:
        return [j for route in self.routes for j in zip(route.columns[1::2], route.columns[2::2])]

    @property
    def columns(self) -> tuple[int, ...]:
        """By pairs, the columns by which the main route's rows are entered and left."""
        return (*self.route.columns, self.answer)


class _Rough(NamedTuple):
    """A rough account of the words, to steer the search."""

    cover: Array
    cost: float

    @property
    def score(self) -> float:
        return float(self.cover.sum()) - self.cost


def _best(plans: list[tuple[Plan, _Rough]]) -> list[tuple[Plan, _Rough]]:
    return sorted(plans, key=lambda each: -each[1].score)[:BRANCHES]


class Search:
    def __init__(self, naming: Naming, conditions: list[Condition], quoted: list[int]) -> None:
        """`quoted` are the chunks that stand for values, and so name no column."""
        self.naming, self.records, self.conditions = naming, naming.records, conditions
        self.table = self.records.index.column_table.tolist()
        free = naming.content.copy()
        free[quoted] = 0
        self.cover = naming.any**2 * free
        unworded = (1 - (naming.relation * free).max(axis=1)) * ~self.records.own
        self.cost = (UNWORDED_COST * unworded).tolist()
        head = naming.wording.head
        self.asked = np.maximum(naming.header, naming.kind)[:, head].max(axis=1, initial=0)
        chunks = naming.reading.query.stem.chunks
        shared = [place + 1 for place, chunk in enumerate(chunks[:-1]) if chunk.words == ["same"]]
        self.fellows = naming.header[:, shared].max(axis=1, initial=0) > WORDED
        """Only "the same town as" joins a column with itself."""
        # Conditions multiply the plans, so the more there are, the fewer ways each may keep.
        self.share = min(2 / max(len(conditions), 1), 1) ** 2
        self.reach = {each: self._routes(each) for each in conditions}
        self.arrivals = {each: self._by_table(routes) for each, routes in self.reach.items()}

    def _with(self, rough: _Rough, *columns: int) -> _Rough:
        cover, cost = rough
        for column in columns:
            cover, cost = np.maximum(cover, self.cover[column]), cost + self.cost[column]
        return _Rough(cover, cost + ROW_COST * (len(columns) - 1))

    def _routes(self, condition: Condition) -> list[tuple[Route, _Rough]]:
        nothing = np.zeros(self.cover.shape[1])
        level = [
            (Route(condition, (column,)), self._with(_Rough(nothing, 0.1 * (1 - fit)), column))
            for column, fit in condition.columns.items()
        ]
        found = list(level)
        for _ in range(0 if condition.test == Test.ANY else MAX_ROWS - 1):
            longer = [
                (
                    Route(condition, (*route.columns, left, entered)),
                    self._with(rough, left, entered),
                )
                for route, rough in level
                for left, entered in self._joins(route)
            ]
            level = sorted(longer, key=lambda each: -each[1].score)[: ceil(BEAM * self.share)]
            found += level
        return found

    def _by_table(
        self, routes: list[tuple[Route, _Rough]]
    ) -> dict[int, list[tuple[Route, _Rough]]]:
        """The best short routes into each table."""
        found: dict[int, list[tuple[Route, _Rough]]] = defaultdict(list)
        for route, rough in sorted(routes, key=lambda each: -each[1].score):
            own = found[self.table[route.columns[-1]]]
            if len(route.columns) < 2 * BRANCH_ROWS and len(own) < ceil(ARRIVALS * self.share):
                own.append((route, rough))
        return found

    def _joins(self, route: Route) -> Iterator[tuple[int, int]]:
        for left in self.records.beside(route.columns[-1]):
            for entered in self.records.links[left] if left != route.columns[-1] else ():
                yield left, entered
            if self.fellows[left] and left != route.columns[-1]:
                yield left, left

    def _answers(self, route: Route) -> list[int]:
        last = route.columns[-1]
        if route.condition.test == Test.ANY:
            return [last]
        # "What is the highest price?" asks for the very number that it compares.
        itself = route.condition.test == Test.EXTREME and len(route.columns) == 1
        return [column for column in self.records.beside(last) if column != last or itself]

    def plans(self, ends: set[int] | None = None) -> list[Plan]:
        """The most promising. `ends` are the columns that may answer; by default all."""
        cells = self.records.cells
        wanted = self.asked - 0.5 * (self.records.is_code | cells.is_flag)
        bonus = wanted - self.cost
        found: list[tuple[float, Plan]] = []
        for routes in self.reach.values():
            simple = []
            for route, rough in routes:
                answers = [c for c in self._answers(route) if ends is None or c in ends]
                scores = np.maximum(self.cover[answers], rough.cover).sum(axis=1) + bonus[answers]
                simple += [
                    (s - rough.cost, route, a, rough) for s, a in zip(scores.tolist(), answers)
                ]
            simple.sort(key=lambda each: -each[0])
            for _, route, answer, rough in simple[: ceil(SHORTLIST * self.share)]:
                grown = self._branched(Plan(route, answer), self._with(rough, answer))
                found += [(each.score + wanted[answer], plan) for plan, each in grown]
        found.sort(key=lambda each: -each[0])
        # A tree is found once from each of its leaves.
        distinct: dict[object, Plan] = {}
        for _, plan in found:
            leaves = frozenset((route.condition, route.columns[0]) for route in plan.routes)
            distinct.setdefault((leaves, *sorted(plan.joins), plan.answer), plan)
        return list(distinct.values())[:SHORTLIST]

    def _branched(self, plan: Plan, rough: _Rough) -> list[tuple[Plan, _Rough]]:
        """The plan with the best ways to meet each other condition as well, or to leave it out."""
        grown = [(plan, rough)]
        for condition, arrivals in self.arrivals.items():
            if condition is plan.route.condition:
                continue
            worth = CONDITION_WORTH * self._firmness(condition)
            longer = [
                (
                    each._replace(branches=(*each.branches, (place, route))),
                    _Rough(np.maximum(old.cover, new.cover), old.cost + new.cost - worth),
                )
                for place, entered in enumerate(plan.route.columns[::2])
                for route, new in arrivals[self.table[entered]]
                for each, old in grown
                if self._fits(each, place, route)
            ]
            grown = _best(longer) + _best(grown)
        return grown

    def _firmness(self, condition: Condition) -> float:
        """A common word that names a header is more likely meant as that than as a value."""
        if condition.test != Test.VALUE:
            return 1.0
        first = condition.chunks[0]
        named = self.naming.reading.query.stem.chunks[first].name
        return 1.0 if named else 1 - float(self.naming.known[first])

    def _fits(self, plan: Plan, place: int, route: Route) -> bool:
        """Two values can't fill one cell, and the answer is not among the things given."""
        column = route.columns[-1]
        if len(route.columns) > 1 or route.condition.test != Test.VALUE or route.condition.denied:
            return True
        filled = [other.columns[-1] for at, other in plan.branches if at == place]
        return column not in (*filled, *plan.columns[2 * place : 2 * place + 2])
