"""Turns a tablestore's files into tables."""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from tableilp.errors import TableILPError
from tableilp.files import Line, read_grids
from tableilp.knowledge.spec import SPEC_FILE, Spec, apply_spec, read_specs
from tableilp.knowledge.store import Store
from tableilp.knowledge.table import Column, Row, Schema, Table, same_name

_SKIP = re.compile(r"\[\s*(?i:skip)\s*\]|SKIP\b")
_FILL = re.compile(r"\[\s*fill\s*\]", re.IGNORECASE)


class Problem(NamedTuple):
    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.message}"


Report = Callable[[Problem], None]


def refuse(problem: Problem) -> None:
    raise TableILPError(str(problem))


def read_tables(store: Store, report: Report = refuse) -> Iterator[Table]:
    """Every table of a store. What can't be read goes to `report`, and is left out."""
    specs = _all_specs(store, report)
    for file, data in sorted(store.files.items()):
        if PurePosixPath(file).name == SPEC_FILE:
            continue
        try:
            for sheet, lines in read_grids(file, data):
                name = "/".join(filter(None, (str(PurePosixPath(file).with_suffix("")), sheet)))
                if lines:
                    yield _table(store, name, file, lines, specs.get(name, {}), report)
        except TableILPError as error:
            report(Problem(store.path(file), None, str(error)))


def _all_specs(store: Store, report: Report) -> dict[str, Spec]:
    specs = {}
    for file, data in sorted(store.files.items()):
        path = PurePosixPath(file)
        if path.name == SPEC_FILE:
            try:
                specs |= {str(path.parent / name): spec for name, spec in read_specs(data).items()}
            except TableILPError as error:
                report(Problem(store.path(file), None, str(error)))
    return specs


def _table(
    store: Store, name: str, file: str, lines: list[Line], spec: Spec, report: Report
) -> Table:
    header, body = lines[0].cells, lines[1:]
    skipped = {same_name(column) for column in spec.get("skip", ())}
    marks = {
        same_name(_SKIP.sub("", title)): place
        for place, title in enumerate(header)
        if _SKIP.match(title)
    }
    kept = [
        place
        for place, title in enumerate(header)
        if not _SKIP.match(title)
        and same_name(title) not in skipped
        and (title or any(place < len(line.cells) and line.cells[place] for line in body))
    ]
    columns = tuple(_column(header[place]) for place in kept)
    table = Table(apply_spec(Schema(name, file, columns), spec))
    named = max((place + 1 for place, title in enumerate(header) if title), default=0)
    for number, cells in body:
        if len(cells) < named or any(cells[len(header) :]):
            report(Problem(store.path(file), number, _ragged(cells, header)))
            continue
        cells += [""] * (len(header) - len(cells))
        if "dep" not in marks or not cells[marks["dep"]]:
            row_id = cells[marks["uid"]] if "uid" in marks else ""
            table.rows.append(Row(tuple([cells[place] for place in kept]), number, row_id))
    return table


def _column(title: str) -> Column:
    if not title or _FILL.match(title):
        return Column(_FILL.sub("", title).strip(), filler=True)
    return Column(title.removeprefix("KEY "), key=title.startswith("KEY "))


def _ragged(cells: list[str], header: list[str]) -> str:
    cure = (
        "Add the missing cell, or end the line with a separator to leave it empty."
        if len(cells) < len(header)
        else "Put quotes around a cell that holds the separator, or name the extra column."
    )
    return (
        f"found {len(cells)} cells, but the header has {len(header)}.\n"
        f"  Header: {' | '.join(header)}\n  {cure}"
    )
