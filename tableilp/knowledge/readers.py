"""Turns a tablestore's files into tables."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from itertools import chain
from statistics import median_high
from typing import NamedTuple

from tableilp.errors import TableILPError
from tableilp.files import Line, read_grids
from tableilp.knowledge.spec import SPEC_FILE, Spec, apply_spec, column_place, is_spec, read_specs
from tableilp.knowledge.store import Store
from tableilp.knowledge.table import Column, Row, Schema, Table, same_name
from tableilp.notices import notify

MAX_CELL_LENGTH = 10_000
UNREVIEWED, REJECTED = "unreviewed", "rejected"  # in a skipped `review` column
_TOP_LINES = 12  # among which the header is looked for
_SKIP = re.compile(r"\[\s*(?i:skip)\s*\]|SKIP\b")
_FILL = re.compile(r"\[\s*fill\s*\]", re.IGNORECASE)
_DATED = re.compile(r"\b(?:19|20)[0-9]{2}\b|\b[0-9]{1,2}[./-][0-9]{1,2}[./-][0-9]{2}\b")
_NUMBER = re.compile(r"[-+]?[0-9][0-9.,]*%?")
_NO_VALUE = re.compile(r"n/?a|none|unknown|[-?]*", re.IGNORECASE)
_FILLER = re.compile(r"(?:an?|the|is|are|has|have|can|of|in|to|by|for|and)\b")
_TITLE_OR_HEADER = (
    "this could be the header, or a title above the header in line {}. Remove a title, or put a "
    "blank line below it. In a header, name every column; [FILL] names a filler."
)


class Problem(NamedTuple):
    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.message}"


Report = Callable[[Problem], None]


class _Source(NamedTuple):
    """A file or a sheet, and where its problems go."""

    store: Store
    file: str
    sheet: str
    receiver: Report

    def report(self, line: int | None, message: str) -> None:
        sheet = f", sheet {self.sheet}" if self.sheet else ""
        self.receiver(Problem(self.store.path(self.file) + sheet, line, message))


class _Entry(NamedTuple):
    file: str
    spec: Spec


_NO_SPEC = _Entry("", {})


def refuse(problem: Problem) -> None:
    raise TableILPError(str(problem))


def read_tables(store: Store, report: Report = refuse) -> Iterator[Table]:
    """Every table of a store. What can't be read goes to `report`, and is left out."""
    specs = _all_specs(store, report)
    files: dict[str, str] = {}  # of each table
    unread = []
    for file, data in sorted(store.files.items()):
        if is_spec(file):
            continue
        stem = file.rpartition(".")[0]
        try:
            grids = list(read_grids(file, data))
        except TableILPError as error:
            unread.append(stem)
            report(Problem(store.path(file), None, str(error)))
            continue
        for sheet, lines in grids:
            name = f"{stem}/{sheet}" if sheet else stem
            source = _Source(store, file, sheet, report)
            if (other := files.setdefault(name, file)) != file:
                source.report(None, f"{other} is also the table {name!r}. Rename or remove one.")
            elif not lines:
                notify(f"{store.path(file)} is empty, and is left out.")
            elif table := _table(source, name, lines, specs.get(name, _NO_SPEC).spec):
                yield table
    if store.strict:
        for name, (file, _) in specs.items():
            if name not in files and not any(f"{name}/".startswith(f"{u}/") for u in unread):
                report(Problem(store.path(file), None, _no_such_table(name, file, files)))


def _all_specs(store: Store, report: Report) -> dict[str, _Entry]:
    specs = {}
    for file in sorted(filter(is_spec, store.files)):
        try:
            for name, spec in read_specs(store.files[file]).items():
                specs[file.removesuffix(SPEC_FILE) + name] = _Entry(file, spec)
        except TableILPError as error:
            report(Problem(store.path(file), None, str(error)))
    return specs


def _no_such_table(name: str, spec_file: str, tables: Iterable[str]) -> str:
    folder = spec_file.removesuffix(SPEC_FILE)
    name = name.removeprefix(folder)
    beside = [each.removeprefix(folder) for each in tables if each.startswith(folder)]
    nearest = get_close_matches(name, beside, n=1)
    cure = f"Did you mean [{nearest[0]}]?" if nearest else "Remove the entry, or add the table."
    return f"[{name}] describes a table that does not exist. {cure}"


def _table(source: _Source, name: str, lines: list[Line], spec: Spec) -> Table | None:
    start, rival = _header_place(lines)
    if rival and not lines[start].fault:
        source.report(lines[start].number, _TITLE_OR_HEADER.format(rival.number))
        return None
    for line in lines[: start + 1]:
        if fault := line.fault or _oversized(line.cells):
            source.report(line.number, fault)
            return None
    header = lines[start].cells
    body = _sound_lines(source, header, lines[start + 1 :])
    try:
        kept = _kept_columns(header, body, spec)
        columns = tuple(_column(header[place]) for place in kept)
        schema = apply_spec(Schema(name, source.file, columns), spec)
    except TableILPError as error:
        source.report(None, str(error))
        return None
    if len(kept) == len(header):
        return Table(schema, [Row(tuple(cells), number) for number, cells, _ in body])
    marks = {same_name(_SKIP.sub("", t)): place for place, t in enumerate(header) if _SKIP.match(t)}

    def marked(cells: list[str], mark: str) -> str:
        return cells[marks[mark]] if mark in marks else ""

    rows = [
        Row(tuple([cells[p] for p in kept]), number, marked(cells, "uid"), review == UNREVIEWED)
        for number, cells, _ in body
        if not marked(cells, "dep") and (review := marked(cells, "review").lower()) != REJECTED
    ]
    return Table(schema, rows)


def _header_place(lines: list[Line]) -> tuple[int, Line | None]:
    """The header's place, and a later line that could as well be the header."""
    start = _below_notes(lines)
    for place in range(start + 1, min(len(lines) - 1, _TOP_LINES)):
        if _size(lines[place]) > _size(lines[start]):
            if (title := _is_title(lines, start, place)) is None:
                return start, lines[place]
            if not title:
                break
            start = place
    return start, None


def _is_title(lines: list[Line], start: int, wide: int) -> bool | None:
    """Whether a line is a title above a wider one, or a header with nameless columns. Else None."""
    if _is_marked(first := lines[start]):
        return False
    rival, rows = lines[wide], [row for row in lines[wide + 1 :] if row.cells != lines[wide].cells]
    if _is_marked(rival):
        return True
    unnamed = [place for place, cell in enumerate(rival.cells) if cell and not _cell(first, place)]
    adjacent = all(_size(line) < 2 for line in lines[start + 1 : wide])
    as_wide = sum(
        len(row.cells) > unnamed[-1] and (adjacent or _size(row) > _size(first)) for row in rows
    )
    # A header's words don't come again in their columns, as a filler's do.
    recurs = any(_cell(row, place) == rival.cells[place] for row in rows for place in unnamed)
    numbers = list(filter(_NUMBER.fullmatch, rival.cells))
    if recurs or 2 * as_wide <= len(rows) or not all(map(_DATED.fullmatch, numbers)):
        return False
    if _reads_as_title(first):
        return True
    if numbers or unnamed == [0]:  # pandas and R leave the first column nameless
        return False
    set_apart = rival.number - lines[wide - 1].number > 1 == rows[0].number - rival.number
    if set_apart or _heads_numbers(rival, rows):
        return True
    return False if any(_FILLER.match(rival.cells[place]) for place in unnamed) else None


def _size(line: Line) -> int:
    return sum(map(bool, line.cells))


def _cell(line: Line, place: int) -> str:
    return line.cells[place] if place < len(line.cells) else ""


def _is_marked(line: Line) -> bool:
    return any(_SKIP.match(c) or _FILL.match(c) or c.startswith("KEY ") for c in line.cells)


def _reads_as_title(line: Line) -> bool:
    """Several words, and one date: "Animal survey, 2024". A header may have a year a column."""
    cells = list(filter(None, line.cells))
    return " " in cells[0] and sum(bool(_DATED.search(cell)) for cell in cells) == 1


def _heads_numbers(line: Line, rows: list[Line]) -> bool:
    return len(rows) > 1 and any(
        not _NO_VALUE.fullmatch(cell) and all(_NUMBER.fullmatch(_cell(row, place)) for row in rows)
        for place, cell in enumerate(line.cells)
    )


def _below_notes(lines: list[Line]) -> int:
    """How many lines are plainly no header: a one-cell title, comments, or "Exported:, 2 May"."""
    top = lines[:_TOP_LINES]
    sizes = list(map(_size, top))
    for place, line in enumerate(top[:-1]):
        first = next(filter(None, line.cells), "")
        note = first.endswith(":") or first.startswith("# ")
        if sizes[place] > 1 and not (note and sizes[place] < median_high(sizes[place + 1 :])):
            return place
    if len(top) > 1 and sizes[-1] > 1:
        return len(top) - 1
    # In a table of one column, only a blank line tells a title from the header.
    return int(len(top) > 2 and top[1].number > top[0].number + 1 == top[2].number - 2)


def _sound_lines(source: _Source, header: list[str], body: list[Line]) -> list[Line]:
    """The lines that fit the header, each made as wide as it."""
    width, sound = len(header), []
    named = max(place + 1 for place, title in enumerate(header) if title)
    longest = max(map(len, chain.from_iterable(line.cells for line in body)), default=0)
    for line in body:
        number, cells, fault = line
        if len(cells) != width:
            if len(cells) < named or any(cells[width:]):
                fault = fault or _ragged(cells, header)
            cells[width:] = [""] * (width - len(cells))
        if fault or (longest > MAX_CELL_LENGTH and (fault := _oversized(cells))):
            source.report(number, fault)
        elif cells != header:  # two exports, joined, repeat it
            sound.append(line)
    return sound


def _oversized(cells: list[str]) -> str:
    if any(len(cell) > MAX_CELL_LENGTH for cell in cells):
        return f"a cell is longer than {MAX_CELL_LENGTH:,} characters. Shorten it."
    return ""


def _kept_columns(header: list[str], body: list[Line], spec: Spec) -> list[int]:
    skipped = {column_place(header, name) for name in spec.get("skip", ())}

    def holds_text(place: int) -> bool:
        # pandas and R write the row numbers under an empty header, which would mean a filler.
        cells = [line.cells[place] for line in body]
        return any(cells) and not (place == 0 and all(map(str.isdigit, cells)))

    return [
        place
        for place, title in enumerate(header)
        if place not in skipped and not _SKIP.match(title) and (title or holds_text(place))
    ]


def _column(title: str) -> Column:
    title = " ".join(title.split()) if "\n" in title else title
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
        f"  Header: {' | '.join(header)[:300]}\n  {cure}"
    )
