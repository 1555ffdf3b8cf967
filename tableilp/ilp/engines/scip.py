"""SCIP, the paper's engine."""

from pyscipopt import SCIP_PARAMSETTING, Model, quicksum

from tableilp.ilp.engines.base import Matrix, Solution, outcome


def solve(matrix: Matrix, seconds: float) -> Solution:
    model = Model()
    model.hideOutput()
    model.setPresolve(SCIP_PARAMSETTING.FAST)
    model.setHeuristics(SCIP_PARAMSETTING.OFF)
    model.setSeparating(SCIP_PARAMSETTING.OFF)
    model.setParams({"limits/gap": 0.0, "limits/time": seconds, "misc/catchctrlc": False})
    x = [model.addVar(vtype="B", obj=gain) for gain in matrix.gains.tolist()]
    model.setMaximize()
    for variables, coefficients, equal, bound in matrix.rows():
        total = quicksum(c * x[v] for v, c in zip(variables, coefficients))
        model.addCons(total == bound if equal else total <= bound)
    model.optimizeNogil()
    values = [model.getVal(variable) for variable in x] if model.getNSols() else None
    return outcome(model.getStatus() in ("optimal", "infeasible"), values)
