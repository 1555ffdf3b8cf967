"""`tableilp tables`: check, count, search and start tablestores.

Each command imports what it needs, so that `--help` loads no numerical library.
"""

import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from tableilp.cli.options import Tables, questions_in
from tableilp.errors import TableILPError
from tableilp.printable import printable

if TYPE_CHECKING:
    from tableilp.knowledge.audit.check import Audit
    from tableilp.knowledge.audit.stats import Count

app = typer.Typer(help="Check, count, search and start knowledge tables.", no_args_is_help=True)

Folders = Annotated[list[str] | None, typer.Argument(metavar="[DIR]...", help="As --tables.")]
Limit = Annotated[int, typer.Option("--limit", "-n", min=1, help="How many to list.")]


def _sources(*given: list[str] | None) -> list[str]:
    from tableilp.knowledge.store import BUILTIN

    return [source for sources in given for source in sources or ()] or [BUILTIN]


def _print(lines: Iterable[object], file: TextIO | None = None) -> None:
    for line in lines:
        print(printable(str(line)), file=file)


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """A name on the left, then columns flush right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows))
    for name, *cells in rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])


@app.command()
def check(
    folders: Folders = None,
    tables: Tables = None,
    draft: Annotated[
        bool, typer.Option("--draft", help="Print a tables.toml for the tables that have none.")
    ] = False,
) -> None:
    """Report every fault in the tables, and show how plain tables join."""
    from tableilp.knowledge.audit.check import check_tables
    from tableilp.knowledge.audit.draft import draft_spec
    from tableilp.knowledge.audit.findings import counted

    audit = check_tables(_sources(folders, tables))
    report = sys.stderr if draft else sys.stdout
    _print(audit.findings, report)
    if not draft:
        _print(_inferred_joins(audit))
    elif not audit.loads:
        _print(["No draft: the tables must be readable and have rows first."], report)
    elif lines := list(draft_spec(audit.shelf)):
        _print(lines)
    else:
        _print(["No draft: every plain table has its entry."], report)
    chosen = audit.shelf.chosen
    rows = sum(len(source.table.rows) for source in chosen)
    errors = sum(finding.is_error for finding in audit.findings)
    summary = (
        f"Checked {counted(rows, 'row')} in {counted(len(chosen), 'table')}: "
        f"{counted(errors, 'error')}, {counted(len(audit.findings) - errors, 'warning')}."
    )
    _print([summary], report)
    if errors:
        raise typer.Exit(1)


def _inferred_joins(audit: "Audit") -> Iterator[str]:
    from tableilp.knowledge.audit.findings import counted
    from tableilp.knowledge.audit.linkage import Linkage, column_name
    from tableilp.knowledge.index import Index

    if not any(each.table.schema.plain and not each.in_lexicon for each in audit.shelf.chosen):
        return
    if not audit.loads:
        yield "Joins are shown once the tables are readable and have rows."
        return
    index = Index(audit.shelf.stores)
    joins = Linkage(index).plain_joins()
    firm = [join for join in joins if not join.loose]
    yield "Joins between plain tables:" + ("" if firm else " none")
    for one, other, values, _ in firm:
        pair = f"{column_name(index, one)} = {column_name(index, other)}"
        yield f"  {pair} ({counted(values, 'value')})"
    if loose := len(joins) - len(firm):
        yield f"  and {counted(loose, 'loose join')}, on a mere shared attribute"


@app.command()
def stats(
    folders: Folders = None,
    tables: Tables = None,
    by_table: Annotated[
        bool, typer.Option("--by-table", help="List every table, also when there are many folders.")
    ] = False,
) -> None:
    """Count the rows, the distinct ones, and those that join a row of another table."""
    from tableilp.knowledge.audit.stats import table_stats

    def line(name: str, count: "Count") -> list[str]:
        sizes = (count.tables, count.rows, count.distinct)
        return [name, *(f"{size:,}" for size in sizes), f"{count.joined_share:.1%}"]

    found = table_stats(_sources(folders, tables))
    parts = found.by_table if by_table or len(found.by_folder) == 1 else found.by_folder
    lines = [line(*part) for part in (*parts.items(), ("total", found.total))]
    _print(_aligned([["", "tables", "rows", "distinct", "joined"], *lines]))
    if found.lexicon_rows:
        print(f"The lexicon has {found.lexicon_rows:,} more rows.")


@app.command()
def search(
    words: Annotated[list[str], typer.Argument(help="What to look for.")],
    tables: Tables = None,
    limit: Limit = 10,
) -> None:
    """List the rows that match some words best."""
    from tableilp.knowledge.audit.lookup import search_rows
    from tableilp.knowledge.index import Index

    hits = search_rows(Index.open(_sources(tables)), " ".join(words), limit)
    _print(f"{file}, line {line}: {sentence}" for file, line, sentence in hits)
    if not hits:
        print("No row holds any of these words.")


@app.command()
def show(
    name: Annotated[str, typer.Argument(help="A table's name or path, or the end of it.")],
    tables: Tables = None,
) -> None:
    """Print a table, with its settings and the line of each row."""
    from tableilp.knowledge.audit.findings import counted
    from tableilp.knowledge.audit.lookup import find_table
    from tableilp.knowledge.audit.shelf import open_shelf

    source = find_table(open_shelf(_sources(tables)), name)
    schema, rows = source.table.schema, source.table.rows
    headers = [column.name for column in schema.columns]
    settings = {
        "reads": schema.reads,
        "key": ", ".join(column.name for column in schema.columns if column.key),
        "relations": "; ".join(
            f"{headers[r.left]} {r.name} {headers[r.right]}" for r in schema.relations
        ),
    }
    _print([f"{source.path}: {counted(len(rows), 'row')}"])
    _print(f"{setting}: {value}" for setting, value in settings.items() if value)
    lines = [("line", headers), *((row.line, row.cells) for row in rows)]
    _print(f"{number:>5}  {' '.join(' | '.join(cells).split())}" for number, cells in lines)


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
) -> None:
    """Write a small folder of tables to start from."""
    from tableilp.knowledge.audit.starter import FILES, QUESTION, write_starter

    write_starter(folder)
    command = shlex.join(["tableilp", "solve", "--tables", str(folder), "-q", QUESTION])
    _print([f"Wrote {', '.join(FILES)} in {folder}. Try:", f"  {command}"])


@app.command()
def gaps(
    exam: Annotated[str, typer.Argument(help="An exam file, or - for standard input.")],
    tables: Tables = None,
    limit: Limit = 30,
) -> None:
    """Rank the terms of an exam that many questions use and few rows hold."""
    from tableilp.knowledge.audit.gaps import find_gaps
    from tableilp.knowledge.index import Index

    questions = questions_in([exam])
    found = find_gaps(Index.open(_sources(tables)), questions)
    if not found:
        raise TableILPError(f"{exam} has no question with words in it.")
    lines = [[g.term, f"{g.questions:,}", f"{g.rows:,}", g.example] for g in found[:limit]]
    _print(_aligned([["term", "questions", "rows", "first in"], *lines]))
