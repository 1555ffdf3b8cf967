"""A solver with one ability, or some of its rows, taken away."""

from dataclasses import replace
from random import Random

from tableilp.errors import TableILPError, unknown
from tableilp.knowledge.store import Store, is_lexicon
from tableilp.solvers.config import SolverConfig
from tableilp.solvers.solver import Solver

ABLATIONS = ("one-row", "no-joins", "no-relations", "exact-words")


def ablate(config: SolverConfig, name: str) -> SolverConfig:
    """`name` is one of `ABLATIONS`, or a family to drop. The weights stay as they are."""
    search, limits, families = config.search, config.limits, config.families
    if not config.builds_graphs:
        raise TableILPError(f"the solver {config.name} builds no graphs, so has nothing to ablate.")
    if name == "one-row":
        search = replace(search, chain_length=1)
        limits = replace(limits, rows=1, rows_per_table=1, tables=1)
    elif name == "no-joins":
        search = replace(search, chain_length=1)
    elif name == "no-relations":
        search = replace(search, relations=False)
    elif name == "exact-words":
        search = replace(search, exact_words=True)
    elif name in families:
        families = tuple(family for family in families if family != name)
    else:
        raise unknown(f"ablation of {config.name}", name, (*ABLATIONS, *families))
    label = name if name in ABLATIONS else f"no {name}"
    return replace(
        config, name=f"{config.name}, {label}", search=search, limits=limits, families=families
    )


def with_share_of_rows(solver: Solver, share: float) -> Solver:
    """A seeded sample of each bundled table. Smaller samples lie within larger ones."""
    (store,) = solver.recipe.stores
    files = dict(store.files)
    for name, content in store.files.items():
        if name.endswith(".tsv") and not is_lexicon(name):
            header, *rows = content.splitlines(keepends=True)
            draw = Random(name).random
            files[name] = b"".join([header, *(row for row in rows if draw() < share)])
    return Solver.from_recipe(replace(solver.recipe, stores=[Store(store.label, files)]))
