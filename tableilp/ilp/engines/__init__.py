"""The engines, behind one door: sparse arrays go in, and a solution with its status comes out."""

from functools import partial
from importlib import import_module

from tableilp.errors import unknown
from tableilp.ilp.engines.base import Engine, Matrix, Solution, Status

__all__ = ["ENGINES", "Engine", "Matrix", "Solution", "Status", "load_engine"]

_MODULES = {"auto": "branching", "highs": "highs", "scip": "scip", "cpsat": "cpsat"}
ENGINES = (*_MODULES, "pulp:NAME")


def load_engine(name: str) -> Engine:
    """Only the chosen engine's library is imported."""
    if name.startswith("pulp:"):
        from tableilp.ilp.engines import pulp_solvers

        return partial(pulp_solvers.solve, pulp_solvers.find(name.removeprefix("pulp:")))
    if name not in _MODULES:
        raise unknown("engine", name, ENGINES)
    return import_module(f"{__name__}.{_MODULES[name]}").solve
