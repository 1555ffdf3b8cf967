"""`tableilp define`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tableilp.cli import options
from tableilp.cli.ask import FormatOption, wants_json


def define(
    term: Annotated[list[str], typer.Argument(metavar="TERM", help="A word or a phrase.")],
    length: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Characters at most; by default 500.")
    ] = None,
    format: FormatOption = None,
    output: options.Output = None,
    tables: options.Tables = None,
    corpus: Annotated[
        list[Path] | None,
        typer.Option("--corpus", metavar="PATH", help="Repeatable. Text to draw on as well."),
    ] = None,
) -> None:
    """Give a short profile of a term, each line with its source."""
    from tableilp.ask import views
    from tableilp.ask.asker import Asker
    from tableilp.ask.defining import LENGTH
    from tableilp.cli.output import open_output, protect_inputs

    protect_inputs(output, [*(tables or ["builtin"]), *(corpus or ())])
    with open_output(output) as file:
        asker = Asker(tables, corpus=corpus or (), aligner="lexical")  # profiles need no model
        definition = asker.define(" ".join(term), length or LENGTH)
        if wants_json(format, output):
            print(json.dumps(views.definition_record(definition)), file=file)
        else:
            print(views.definition_text(definition), file=file)
    raise typer.Exit(0 if definition.lines else 1)
