"""The options that several commands share, and how they become a solver and questions."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tableilp import bundled

if TYPE_CHECKING:
    from tableilp.exams import Question

EXAM_HELP = "Exam files in any layout, - for standard input, or a bundled exam: grade4, grade8."
Exams = Annotated[list[str], typer.Argument(metavar="EXAM...", help=EXAM_HELP, show_default=False)]
Tables = Annotated[
    list[str] | None,
    typer.Option(
        "--tables",
        metavar="DIR",
        help="Repeatable. Replaces the bundled tables; name `builtin` as well to add to them.",
    ),
]
Corpus = Annotated[
    list[Path] | None,
    typer.Option("--corpus", metavar="PATH", help="Repeatable. Text for IR and PMI."),
]
SOLVER_HELP = "ensemble, tableilp, paper, ir, pmi, or a solver file."
SolverName = Annotated[str, typer.Option("--solver", metavar="NAME", help=SOLVER_HELP)]
Aligner = Annotated[
    str, typer.Option("--aligner", metavar="NAME", help="auto, semantic or lexical.")
]
Engine = Annotated[
    str, typer.Option("--engine", metavar="NAME", help="auto, highs, scip, cpsat or pulp:NAME.")
]
Model = Annotated[
    Path | None,
    typer.Option("--model", metavar="DIR", help="Load MiniLM from this folder; download nothing."),
]
Workers = Annotated[
    int | None,
    typer.Option(
        "--workers", metavar="N", min=1, help="Processes. By default, as the job's size repays."
    ),
]
Cluster = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler.")
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write here, not to the screen."),
]


def exam_path(exam: str) -> str:
    own = bundled.folder("questions") / f"{exam}.jsonl"
    return str(own) if exam.isidentifier() and not Path(exam).exists() and own.exists() else exam


def questions_in(exams: Sequence[str]) -> Iterator["Question"]:
    """Every file is opened now, so that a mistyped name fails before any work is done."""
    from itertools import chain, islice

    from tableilp.exams import stream_exam

    streams = [stream_exam(exam_path(exam)) for exam in exams]
    return chain.from_iterable([chain([*islice(stream, 1)], stream) for stream in streams])
