"""HiGHS's own branch and cut."""

import highspy
import numpy as np

from tableilp.ilp.engines.base import Matrix, Solution, outcome

PROVEN = (highspy.HighsModelStatus.kOptimal, highspy.HighsModelStatus.kInfeasible)


def new_highs() -> highspy.Highs:
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 1)
    return highs


def load(highs: highspy.Highs, matrix: Matrix, integral: bool) -> None:
    size = len(matrix.gains)
    highs.passModel(
        size,
        len(matrix.upper),
        len(matrix.variables),
        int(highspy.MatrixFormat.kRowwise),
        int(highspy.ObjSense.kMaximize),
        0.0,
        matrix.gains,
        np.zeros(size),
        np.ones(size),
        matrix.lower,
        matrix.upper,
        matrix.starts,
        matrix.variables,
        matrix.coefficients,
        np.full(size, integral, dtype=np.int32),
    )


def solve(matrix: Matrix, seconds: float) -> Solution:
    highs = new_highs()
    highs.setOptionValue("mip_rel_gap", 0.0)
    highs.setOptionValue("time_limit", seconds)
    load(highs, matrix, integral=True)
    highs.run()
    found = highs.getInfo().primal_solution_status == highspy.kSolutionStatusFeasible
    return outcome(
        highs.getModelStatus() in PROVEN, highs.getSolution().col_value if found else None
    )
