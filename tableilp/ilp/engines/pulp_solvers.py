"""Any solver that PuLP drives, and PuLP's model files. Written for PuLP 3.3 and 4 alike."""

from collections.abc import Sequence
from pathlib import Path

import pulp

from tableilp.errors import unknown
from tableilp.ilp.engines.base import Matrix, Solution, outcome

_OPTIMAL, _INFEASIBLE = 1, -1
_GAP_REACHED = -7  # in PuLP 4; the gap asked for is 0, so this too is a proof


def find(name: str) -> str:
    available = {each.lower(): each for each in pulp.listSolvers(onlyAvailable=True)}
    if "coin_cmd" in available:  # PuLP 4's name for CBC
        available.setdefault("cbc_cmd", available["coin_cmd"])
    for known in (name, f"{name}_cmd", f"pulp_{name}_cmd", f"{name}_py"):
        if known.lower() in available:
            return available[known.lower()]
    raise unknown("or uninstalled PuLP solver", name, dict.fromkeys(available.values()))


def _problem(
    matrix: Matrix, variable_names: Sequence[str], constraint_names: Sequence[str]
) -> tuple[pulp.LpProblem, list[pulp.LpVariable]]:
    problem = pulp.LpProblem("support", pulp.LpMaximize)
    x = [problem.add_variable(name, cat="Binary") for name in variable_names]
    problem += pulp.lpSum(gain * variable for gain, variable in zip(matrix.gains.tolist(), x))
    for name, (variables, coefficients, equal, bound) in zip(constraint_names, matrix.rows()):
        # Model files have no way to write a sum of nothing.
        total = pulp.lpSum([c * x[v] for v, c in zip(variables, coefficients)] or [0 * x[0]])
        problem += (total == bound if equal else total <= bound), name
    return problem, x


def solve(name: str, matrix: Matrix, seconds: float) -> Solution:
    problem, x = _problem(
        matrix,
        [f"x{i}" for i in range(len(matrix.gains))],
        [f"c{i}" for i in range(len(matrix.upper))],
    )
    ended = problem.solve(pulp.getSolver(name, msg=False, timeLimit=seconds, gapRel=0))
    if isinstance(ended, int):  # PuLP 3 calls any solution optimal, and tells the rest apart here
        status = ended if ended == _INFEASIBLE else problem.sol_status
        found = problem.sol_status > 0
    else:
        status, found = ended.status, ended.has_solution
    values = [v.varValue or 0.0 for v in x] if found and status != _INFEASIBLE else None
    return outcome(status in (_OPTIMAL, _GAP_REACHED, _INFEASIBLE), values)


def write(
    path: Path, matrix: Matrix, variable_names: Sequence[str], constraint_names: Sequence[str]
) -> None:
    problem, _ = _problem(matrix, variable_names, constraint_names)
    if path.suffix.lower() == ".mps":
        problem.writeMPS(str(path), with_objsense=True)
    else:
        problem.writeLP(str(path))
