"""`tableilp train`."""

from pathlib import Path
from typing import Annotated

import typer

from tableilp.cli import options


def train(
    exams: options.Exams,
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="The solver file to write. A folder gets tableilp.toml and ensemble.toml.",
        ),
    ],
    solver: options.SolverName = "ensemble",
    aligner: Annotated[
        str, typer.Option(metavar="NAME", help="semantic, lexical, or auto for both where it can.")
    ] = "auto",
    rounds: Annotated[int, typer.Option(min=1, help="Times that every question is solved.")] = 4,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start from the terms' own weights, not the solver's.")
    ] = False,
    tables: options.Tables = None,
    corpus: options.Corpus = None,
    engine: options.Engine = "auto",
    model: options.Model = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
) -> None:
    """Learn the objective's weights and the ensemble from exams with keys."""
    from dataclasses import replace

    import tomli_w

    from tableilp.cli.output import check_writable, open_output, protect_inputs
    from tableilp.cli.terminal import say
    from tableilp.evaluation import training
    from tableilp.solvers.config import bundled_solvers, files_of
    from tableilp.solvers.solver import Solver

    # A bundled solver is remade in place: it is named, not given as a file.
    own_files = [] if solver in bundled_solvers() else files_of(solver)
    names = ("tableilp.toml", "ensemble.toml")
    for path in [output / name for name in names] if output.is_dir() else [output]:
        check_writable(path)
        protect_inputs(path, [*exams, *(tables or ["builtin"]), *(corpus or ()), *own_files, model])
    questions = list(options.questions_in(exams))
    made = Solver(
        tables, corpus=corpus or (), solver=solver, aligner=aligner, engine=engine, model=model
    )
    config = made.config
    for name in dict.fromkeys([made.aligner.name, *["lexical"] * (aligner == "auto")]):
        say(f"Training the {name} weights on {len(questions):,} questions.")
        each = Solver.from_recipe(replace(made.recipe, config=config, aligner=name))
        config = training.train(each, questions, rounds, fresh, workers, cluster)
    files = {output: config.to_toml()}
    if output.is_dir():
        alone = replace(config, method="tableilp", ensemble={}).to_toml()
        files = {output / "tableilp.toml": alone}
        if config.ensemble:
            own = {"base": "tableilp.toml", "method": "ensemble", "ensemble": config.ensemble}
            files[output / "ensemble.toml"] = {"format": alone["format"], **own}
    for path, content in files.items():
        with open_output(path) as file:
            file.write(tomli_w.dumps(content, multiline_strings=True))
        say(f"Wrote {path}")
