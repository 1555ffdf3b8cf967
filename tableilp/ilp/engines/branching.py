"""The fast exact path: HiGHS's simplex, warm-started, under a plain branch and bound.

These programs are small and their relaxations nearly integral, so a general solver spends far
longer on presolve, cuts and heuristics than the few relaxations take. A program that turns out to
be hard is handed to CP-SAT, the fastest of them on hard ones.
"""

import threading
import time

import highspy
import numpy as np

from tableilp.arrays import Array
from tableilp.ilp.engines import highs as library
from tableilp.ilp.engines.base import Matrix, Solution, Status, outcome

EFFORT = 40_000  # nodes times constraints
TOLERANCE = 1e-6


class _Simplex(threading.local):
    def __init__(self) -> None:
        self.highs = library.new_highs()
        self.highs.setOptionValue("presolve", "off")
        self.highs.setOptionValue("simplex_scale_strategy", 0)


_simplex = _Simplex()


def solve(matrix: Matrix, seconds: float) -> Solution:
    deadline = time.monotonic() + seconds
    highs, size = _simplex.highs, len(matrix.gains)
    library.load(highs, matrix, integral=False)
    everything = np.arange(size, dtype=np.int32)
    best: Array | None = None
    needed = -np.inf  # optima are whole, so only a bound that reaches this can improve on `best`
    open_nodes = [(np.inf, np.zeros(size), np.ones(size))]
    for node in range(1 + EFFORT // (len(matrix.upper) + 50)):
        while open_nodes and open_nodes[-1][0] < needed:
            open_nodes.pop()
        if not open_nodes or time.monotonic() > deadline:
            return outcome(not open_nodes, best)
        _, lower, upper = open_nodes.pop()
        if node:
            highs.changeColsBounds(size, everything, lower, upper)
        highs.run()
        status = highs.getModelStatus()
        if status not in library.PROVEN:
            break
        bound = highs.getObjectiveValue()
        if status == highspy.HighsModelStatus.kInfeasible or bound < needed:
            continue
        values = np.array(highs.getSolution().col_value)
        fractional = np.abs(values - 0.5) < 0.5 - TOLERANCE
        if not fractional.any():
            best, needed = values, np.rint(values) @ matrix.gains + 0.5
            continue
        # Rows are numbered first, and settle most else.
        variable = int(fractional.argmax())
        raised, lowered = lower.copy(), upper.copy()
        raised[variable], lowered[variable] = 1, 0
        children = [(bound, lower, lowered), (bound, raised, upper)]
        open_nodes += children if values[variable] >= 0.5 else children[::-1]
    from tableilp.ilp.engines import cpsat

    solution = cpsat.solve(matrix, max(deadline - time.monotonic(), 0.0))
    behind = solution.chosen is None or solution.chosen @ matrix.gains < needed
    unproven = solution.status in (Status.TIMEOUT, Status.FEASIBLE)
    return outcome(False, best) if unproven and behind else solution
