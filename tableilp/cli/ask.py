"""`tableilp ask`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tableilp.cli import options
from tableilp.errors import TableILPError


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"


FormatOption = Annotated[
    Format | None, typer.Option(help="By default text, or what the output's name ends in.")
]


def wants_json(format: Format | None, output: Path | None) -> bool:
    return format == Format.JSONL if format else bool(output and output.suffix.lower() == ".jsonl")


def ask(
    exams: Annotated[
        list[str] | None, typer.Argument(metavar="[EXAM]...", help=options.EXAM_HELP)
    ] = None,
    question: Annotated[
        str | None, typer.Option("--question", "-q", help="One question, with no options.")
    ] = None,
    format: FormatOption = None,
    output: options.Output = None,
    explain: Annotated[bool, typer.Option("--explain", help="Print every answer's rows.")] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Add how it was read, and the scores' terms.")
    ] = False,
    min_confidence: Annotated[
        float | None, typer.Option(min=0, max=1, help="Decline below this; by default 0.3.")
    ] = None,
    tables: options.Tables = None,
    aligner: options.Aligner = "auto",
    engine: options.Engine = "auto",
    model: options.Model = None,
    workers: options.Workers = None,
) -> None:
    """Answer open questions: single answers, lists, counts, and yes or no. Options are ignored."""
    from itertools import chain

    from tableilp.ask import views
    from tableilp.ask.asker import MIN_CONFIDENCE, Asker
    from tableilp.ask.many import replies
    from tableilp.cli.output import check_writable, open_output, protect_inputs
    from tableilp.exams import Question

    if not exams and not (question or "").strip():
        raise TableILPError('name a file of questions, or ask one with -q "What do plants need?".')
    for exam in exams or ():
        if " " in exam and exam.endswith("?") and not Path(exam).exists():
            raise TableILPError(f'there is no such file. To ask a question, write -q "{exam}".')
    if output:
        check_writable(output)
    protect_inputs(output, [*(exams or ()), *(tables or ["builtin"]), model])
    typed = [] if question is None else [Question.of(question, [])]
    questions = chain(typed, options.questions_in(exams or ()))
    least = MIN_CONFIDENCE if min_confidence is None else min_confidence
    asker = Asker(tables, aligner=aligner, engine=engine, model=model, min_confidence=least)
    failed = False
    with open_output(output) as file:
        for reply in replies(asker, questions, workers) if exams else map(asker.ask, questions):
            failed |= reply.error is not None
            if wants_json(format, output):
                text = json.dumps(views.record(reply))
            elif explain or verbose or typed:
                text = views.explanation(reply, verbose) + "\n" * bool(exams)
            else:
                text = views.summary_line(reply)
            print(text, file=file, flush=True)
    raise typer.Exit(int(failed))
