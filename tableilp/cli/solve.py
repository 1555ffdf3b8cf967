"""`tableilp solve`."""

import sys
from collections.abc import Iterator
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
    HTML = "html"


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
    from functools import partial
    from itertools import chain

    from tableilp.cli import answering
    from tableilp.cli.output import check_writable, is_stream, open_output, protect_inputs
    from tableilp.exams import Question, parse_question
    from tableilp.ilp.listing import check_model_path
    from tableilp.solvers.config import files_of, load_config
    from tableilp.solvers.solver import Solver
    from tableilp.solvers.workers import Crew

    if not exams and question is None:
        raise TableILPError(
            'name an exam, such as the bundled grade4, or ask with -q "… (A) … (B) …".'
        )
    suffix = output.suffix[1:].lower() if output else ""
    format = format or (Format(suffix) if suffix in list(Format) else Format.TEXT)
    if resume and not (output and format == Format.JSONL and not is_stream(output)):
        raise TableILPError("--resume needs --format jsonl and -o FILE.")
    if format != Format.TEXT and (why_not or show_model):
        raise TableILPError("--why-not and --show-model need --format text.")
    if export_model:
        check_model_path(export_model)
    for path in filter(None, (output, export_model)):
        check_writable(path)
    config = load_config(solver)
    if not config.builds_graphs and (why_not or show_model or export_model):
        raise TableILPError(
            f"the solver {config.name} builds no graphs, which --why-not, --show-model and "
            "--export-model need. Use --solver tableilp."
        )
    inputs = [*(exams or ()), *(tables or ["builtin"]), *(corpus or ()), *files_of(solver), model]
    protect_inputs(output, inputs)
    typed = [] if question is None else [parse_question(question)]
    if why_not and typed:
        answering.check_label(why_not, typed[0])
    questions: Iterator[Question] = chain(typed, options.questions_in(exams or ()))
    make = partial(
        Solver,
        tables,
        corpus=corpus or (),
        solver=config,
        aligner=aligner,
        engine=engine,
        model=model,
        min_confidence=min_confidence,
    )
    with Crew(make, workers, cluster) as crew:
        questions = questions if resume else crew.hire(questions)
        made = crew.solver
        tally = answering.Tally(aligner=made.aligner.name)
        if resume and output:
            answering.skip_finished(questions, output, made, tally)
        view = answering.View(made, format, explain or bool(typed), verbose, why_not, show_model)
        results = crew.map(Solver.attempt, questions)
        if export_model:
            first = tally.questions + 1 if exams else None
            results = answering.exporting(results, made, export_model, first, inputs)
        with open_output(output, resume, keep=format == Format.JSONL) as file:
            view.write(tally.count(results, answering.size_of(exams or ())), file)
            if exams:
                tally.report(file if format == Format.TEXT else None, file is not sys.stdout)
    raise typer.Exit(1 if tally.errors else 0)
