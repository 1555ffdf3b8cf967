"""What goes into an engine, and what comes out."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from tableilp.arrays import Array


class Matrix(NamedTuple):
    """Maximise gains . x over binary x, with lower <= A x <= upper. A is in CSR form.

    Every number is whole, so two different optima are at least 1 apart.
    """

    gains: Array
    starts: Array
    variables: Array
    coefficients: Array
    lower: Array
    upper: Array

    def rows(self) -> Iterator[tuple[list[int], list[int], bool, int]]:
        """Each constraint's variables, coefficients, whether it is an equation, and its bound."""
        starts, variables = self.starts.tolist(), self.variables.tolist()
        coefficients = self.coefficients.astype(int).tolist()
        for start, end, lower, upper in zip(starts, starts[1:], self.lower, self.upper):
            yield variables[start:end], coefficients[start:end], bool(lower == upper), int(upper)

    def allows(self, chosen: Array) -> bool:
        running = np.append(0, (self.coefficients * chosen[self.variables]).cumsum())
        totals = np.diff(running[self.starts])
        return bool(((self.lower <= totals) & (totals <= self.upper)).all())


class Status(StrEnum):
    OPTIMAL = "optimal"
    FEASIBLE = "feasible"
    """The best found in time."""
    UNSUPPORTED = "unsupported"
    """Proven to have no support graph."""
    TIMEOUT = "timeout"
    """Time ran out before any graph was found."""


class Solution(NamedTuple):
    status: Status
    chosen: Array | None = None
    """Whether each variable is active."""


def outcome(proven: bool, values: Array | list[float] | None) -> Solution:
    if values is None:
        return Solution(Status.UNSUPPORTED if proven else Status.TIMEOUT)
    return Solution(Status.OPTIMAL if proven else Status.FEASIBLE, np.asarray(values) > 0.5)


Engine = Callable[[Matrix, float], Solution]
"""Solves a matrix within some seconds."""
