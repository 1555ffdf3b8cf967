"""CP-SAT, from OR-Tools."""

from ortools.sat.python import cp_model

from tableilp.ilp.engines.base import Matrix, Solution, outcome


def solve(matrix: Matrix, seconds: float) -> Solution:
    model = cp_model.CpModel()
    x = [model.new_bool_var("") for _ in matrix.gains]
    for variables, coefficients, equal, bound in matrix.rows():
        total = cp_model.LinearExpr.weighted_sum([x[v] for v in variables], coefficients)
        model.add(total == bound if equal else total <= bound)
    model.maximize(cp_model.LinearExpr.weighted_sum(x, matrix.gains.astype(int).tolist()))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.cp_model_presolve = False
    solver.parameters.linearization_level = 2
    solver.parameters.catch_sigint_signal = False
    solver.parameters.max_time_in_seconds = seconds
    status = solver.solve(model)
    found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    values = [float(solver.value(variable)) for variable in x] if found else None
    return outcome(status in (cp_model.OPTIMAL, cp_model.INFEASIBLE), values)
