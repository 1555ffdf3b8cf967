"""`tableilp review`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from tableilp.cli import options

if TYPE_CHECKING:
    from tableilp.solvers.result import Result


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    HTML = "html"


def review(
    exams: options.Exams,
    format: Annotated[
        Format | None,
        typer.Option(
            help="By default text on the screen; in a file, html or what its name ends in."
        ),
    ] = None,
    output: options.Output = None,
    tables: options.Tables = None,
    corpus: options.Corpus = None,
    solver: options.SolverName = "ensemble",
    aligner: options.Aligner = "auto",
    engine: options.Engine = "auto",
    model: options.Model = None,
    workers: options.Workers = None,
) -> None:
    """Check a test's key. With -o review.html, write a report to print."""
    import json

    from tableilp.cli.answering import Tally, size_of
    from tableilp.cli.output import check_writable, open_output, protect_inputs
    from tableilp.cli.terminal import say
    from tableilp.explain import review as reviews
    from tableilp.explain.report import write_review
    from tableilp.solvers.config import files_of
    from tableilp.solvers.solver import Solver

    if output:
        check_writable(output)
        by_name = {".txt": Format.TEXT, ".jsonl": Format.JSONL}
        format = format or by_name.get(output.suffix.lower(), Format.HTML)
    inputs = [*exams, *(tables or ["builtin"]), *(corpus or ()), *files_of(solver), model]
    protect_inputs(output, inputs)
    questions = options.questions_in(exams)
    made = Solver(
        tables, corpus=corpus or (), solver=solver, aligner=aligner, engine=engine, model=model
    )
    tally, verdicts = Tally(), Counter[reviews.Verdict]()

    def noting(results: Iterable["Result"]) -> Iterator["Result"]:
        for result in results:
            verdicts[reviews.review(result).verdict] += 1
            yield result

    with open_output(output) as file:
        results = noting(tally.count(made.solve_all(questions, workers), size_of(exams)))
        if format == Format.HTML:
            write_review(results, made.provenance, file)
        elif format == Format.JSONL:
            file.writelines(json.dumps(reviews.review_record(each)) + "\n" for each in results)
        else:
            file.writelines(reviews.review_line(each) + "\n" for each in results)
    say(" ".join(f"{each}: {verdicts[each]}." for each in reviews.Verdict if verdicts[each]))
    if not (output or format):
        say("For a report with the facts behind each verdict, add -o review.html.")
    raise typer.Exit(1 if tally.errors else 0)
