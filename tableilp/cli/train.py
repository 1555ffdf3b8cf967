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

    from tableilp.cli.output import open_output, protect_inputs
    from tableilp.cli.terminal import say
    from tableilp.errors import TableILPError
    from tableilp.evaluation import training
    from tableilp.solvers.solver import Solver

    protect_inputs(output, [*exams, *(tables or ()), *(corpus or ()), solver])
    if not output.resolve().parent.is_dir():
        raise TableILPError(f"cannot write {output}: its folder does not exist.")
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
