"""A program as labelled algebra, to read or to hand to another solver."""

import re
from collections.abc import Iterator
from pathlib import Path

from tableilp.errors import TableILPError
from tableilp.ilp.algebra import Constraint
from tableilp.ilp.constraints import FAMILIES
from tableilp.ilp.objective import PRECISION
from tableilp.ilp.program import Program

MODEL_SUFFIXES = (".lp", ".mps")


def variable_names(program: Program) -> list[str]:
    """Kinds and numbers only: no user's text reaches a model file."""
    return [
        "_".join([kind, *re.findall(r"\w+", str(key))]) for kind, key in program.variables.names
    ]


def _inequality(constraint: Constraint, names: list[str]) -> str:
    def side(sign: int) -> list[str]:
        pairs = zip(constraint.variables, constraint.coefficients)
        said = [f"{abs(c):g} {names[v]}".removeprefix("1 ") for v, c in pairs if c * sign > 0]
        return said + ([f"{abs(constraint.bound):g}"] if constraint.bound * sign < 0 else [])

    relation = "=" if constraint.equal else "<="
    return f"{' + '.join(side(1)) or 0} {relation} {' + '.join(side(-1)) or 0}"


def describe(program: Program) -> Iterator[str]:
    names, evidence = variable_names(program), program.evidence
    phrases = {
        variable: texts[edge.phrase].text
        for edges, texts in (
            (program.variables.question_edges, evidence.chunks),
            (program.variables.option_edges, evidence.pieces),
        )
        for edge, variable in edges
    }
    yield f"{len(names)} binary variables, {len(program.matrix.upper)} constraints"
    yield "maximise"
    for variable, gain in enumerate(program.matrix.gains):
        if gain:
            note = f'  "{phrases[variable]}"' if variable in phrases else ""
            yield f"  {gain / PRECISION:+.4f} {names[variable]}{note}"
    for family, constraints in program.constraints.items():
        yield f"{family} ({len(constraints)}): {(FAMILIES[family].__doc__ or '').splitlines()[0]}"
        yield from (f"  {_inequality(constraint, names)}" for constraint in constraints)


def check_model_path(path: Path) -> None:
    if path.suffix.lower() not in MODEL_SUFFIXES:
        raise TableILPError(f"{path}: a model file ends in {' or '.join(MODEL_SUFFIXES)}.")


def export(program: Program, path: Path) -> None:
    from tableilp.ilp.engines import pulp_solvers

    check_model_path(path)
    constraint_names = [
        f"{family.replace('-', '_')}_{number}"
        for family, constraints in program.constraints.items()
        for number in range(len(constraints))
    ]
    matrix = program.matrix._replace(gains=program.matrix.gains / PRECISION)
    pulp_solvers.write(path, matrix, variable_names(program), constraint_names)
