"""`tableilp solve`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tableilp.cli import options
from tableilp.errors import TableILPError


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    CSV = "csv"
    LEADERBOARD = "leaderboard"


def solve(
    exams: Annotated[
        list[str] | None, typer.Argument(metavar="[EXAM]...", help=options.EXAM_HELP)
    ] = None,
    question: Annotated[
        str | None, typer.Option("--question", "-q", help='One question: "stem (A) … (B) …".')
    ] = None,
    format: Annotated[
        Format | None, typer.Option(help="By default text, or what the output's name ends in.")
    ] = None,
    output: options.Output = None,
    explain: Annotated[bool, typer.Option("--explain", help="Print every answer's graph.")] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Add edge weights and the terms of the score.")
    ] = False,
    why_not: Annotated[
        str | None,
        typer.Option(metavar="LABEL", help="Set this option's graph beside the winner's."),
    ] = None,
    min_confidence: Annotated[float, typer.Option(min=0, max=1, help="Abstain below this.")] = 0.0,
    tables: options.Tables = None,
    corpus: options.Corpus = None,
    solver: options.SolverName = "ensemble",
    aligner: options.Aligner = "auto",
    engine: options.Engine = "auto",
    model: options.Model = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Finish a killed run's JSONL output.")
    ] = False,
    show_model: Annotated[
        bool, typer.Option("--show-model", help="Print each option's program, by family.")
    ] = False,
    export_model: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Write each option's program, as FILE-A.lp or FILE-A.mps."
        ),
    ] = None,
) -> None:
    """Answer exams or one question, and show the proof."""
    from itertools import chain

    from tableilp.cli import answering
    from tableilp.cli.output import open_output, protect_inputs
    from tableilp.exams import parse_question
    from tableilp.ilp.listing import check_model_path
    from tableilp.solvers.solver import Solver

    if not exams and question is None:
        raise TableILPError(
            'name an exam, such as the bundled grade4, or ask with -q "… (A) … (B) …".'
        )
    suffix = output.suffix[1:].lower() if output else ""
    format = format or (Format(suffix) if suffix in list(Format) else Format.TEXT)
    if resume and not (output and format == Format.JSONL):
        raise TableILPError("--resume needs --format jsonl and -o FILE.")
    if format != Format.TEXT and (why_not or show_model):
        raise TableILPError("--why-not and --show-model need --format text.")
    if export_model:
        check_model_path(export_model)
    protect_inputs(output, [*(exams or ()), *(tables or ()), *(corpus or ()), solver])
    typed = [] if question is None else [parse_question(question)]
    questions = chain(typed, options.questions_in(exams or ()))
    made = Solver(
        tables,
        corpus=corpus or (),
        solver=solver,
        aligner=aligner,
        engine=engine,
        model=model,
        min_confidence=min_confidence,
    )
    tally = answering.Tally()
    if resume and output:
        answering.skip_finished(questions, output, made, tally)
    view = answering.View(made, format, explain or bool(typed), verbose, why_not, show_model)
    with open_output(output, resume) as file:
        results = made.solve_all(questions, workers, cluster)
        if export_model:
            results = answering.exporting(results, made, export_model, several=bool(exams))
        results = tally.count(results, answering.size_of(exams or ()))
        view.write(results, file)
        if exams:
            tally.report(file if format == Format.TEXT else None, also_aloud=output is not None)
    raise typer.Exit(1 if tally.errors else 0)
