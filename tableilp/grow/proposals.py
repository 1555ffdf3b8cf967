"""A proposed row, and the folder of tables that holds such rows."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from tableilp.errors import TableILPError
from tableilp.explain.records import csv_line
from tableilp.files import Line, read_bytes, read_grids
from tableilp.knowledge.readers import REJECTED, UNREVIEWED
from tableilp.knowledge.spec import FORMAT, SPEC_FILE
from tableilp.knowledge.table import Column, Schema, same_name

ACCEPTED = "accepted"
NOTES = ["[SKIP] confidence", "[SKIP] source", "[SKIP] review"]


class Proposal(NamedTuple):
    schema: Schema
    cells: tuple[str, ...]
    confidence: float
    source: str
    review: str = UNREVIEWED


class Sheet(NamedTuple):
    """A written table of proposals. Each row ends in the three notes."""

    path: Path
    table: str
    header: list[str]
    rows: list[list[str]]

    def save(self) -> None:
        text = io.StringIO()
        separator = "\t" if self.path.suffix == ".tsv" else ","
        kept = [self.header, *(row for row in self.rows if row[-1] != REJECTED)]
        csv.writer(text, delimiter=separator, lineterminator="\n").writerows(map(as_written, kept))
        write_whole(self.path, text.getvalue())


def as_written(cells: Iterable[str]) -> list[str]:
    """Cells without control characters, and none that a spreadsheet would run."""
    return next(csv.reader([csv_line(cells)]))


def write_whole(path: Path, text: str) -> None:
    """An interrupted run leaves the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.partial")
    draft.write_text(text, encoding="utf-8", errors="backslashreplace", newline="")
    draft.replace(path)


def _proposal_files(folder: Path) -> Iterator[tuple[Path, list[Line]]]:
    """Each table of proposals, from its header on."""
    notes = set(map(same_name, NOTES))
    for path in sorted(folder.rglob("*.[ct]sv")):
        data = read_bytes(path)
        try:
            ((_, lines), *_) = read_grids(path.name, data)
        except TableILPError as error:
            raise TableILPError(f"{path}: {error}") from None
        for place, line in enumerate(lines):
            if not notes.isdisjoint(map(same_name, line.cells)):
                yield path, lines[place:]
                break


def read_sheets(folder: Path, columns: Mapping[str, list[str]]) -> Iterator[Sheet]:
    """The folder's proposals, each in the order of its `columns`, however it was saved since."""
    for path, (header, *body) in _proposal_files(folder):
        table = path.relative_to(folder).with_suffix("").as_posix()
        if table not in columns:
            raise TableILPError(
                f"{path}: {table!r} is no table whose columns are on record. Give a renamed file "
                "its old name, and move a copy away; or run grow with --tables, without --review."
            )
        titles = [*columns[table], *NOTES]
        if (places := places_of(titles, header.cells)) is None:
            raise TableILPError(f"{path}, line {header.number}: {_misfit(titles, header.cells)}")
        yield Sheet(path, table, titles, [_row(path, each, places) for each in body])


def places_of(titles: Sequence[str], header: Sequence[str]) -> list[int] | None:
    """Where each title stands, if the header has just these. Namesakes keep their order."""
    if Counter(map(same_name, titles)) != Counter(map(same_name, filter(None, header))):
        return None
    places = defaultdict(list)
    for place, title in enumerate(header):
        places[same_name(title)].append(place)
    return [places[same_name(title)].pop(0) for title in titles]


def _misfit(titles: list[str], header: list[str]) -> str:
    wanted, found = (Counter(map(same_name, filter(None, each))) for each in (titles, header))
    faults = [f"the column {name!r} is missing" for name in wanted - found]
    faults += [f"the column {name!r} was added" for name in found - wanted]
    return f"{', and '.join(faults)}. The header must have, in any order: {', '.join(titles)}."


def _row(path: Path, line: Line, places: list[int]) -> list[str]:
    where = f"{path}, line {line.number}"
    stray = any(cell for place, cell in enumerate(line.cells) if place not in places)
    if line.fault or len(line.cells) <= max(places) or stray:
        raise TableILPError(f"{where}: the row does not fit the header.")
    *cells, review = (line.cells[place] for place in places)
    review = review.lower() or UNREVIEWED
    if review not in (states := (UNREVIEWED, ACCEPTED, REJECTED)):
        raise TableILPError(f"{where}: the review must be one of {', '.join(states)}.")
    return [*cells, review]


def columns_of(schemas: Iterable[Schema]) -> dict[str, list[str]]:
    """The titles of each table's columns, as its proposals have them."""
    return {schema.name: as_written(map(_title, schema.columns)) for schema in schemas}


def _title(column: Column) -> str:
    return f"[FILL] {column.name}".strip() if column.filler else column.name


def _spec(schema: Schema) -> dict[str, Any]:
    names = [column.name for column in schema.columns]
    spec = {
        "reads": schema.reads,
        "key": [c.name for c in schema.columns if c.key and names.count(c.name) == 1],
        "relations": [[names[r.left], r.name, names[r.right]] for r in schema.relations],
        "symmetric": [r.name for r in schema.relations if r.symmetric],
        "intransitive": [r.name for r in schema.relations if not r.transitive],
        "no_join": [column.name for column in schema.columns if not column.joins],
        "no_split": [column.name for column in schema.columns if not column.splits],
        "joins": [[names[join.column], join.table, join.other_column] for join in schema.joins],
    }
    return {setting: value for setting, value in spec.items() if value}


def write_proposals(folder: Path, proposals: Sequence[Proposal]) -> None:
    """Replaces the folder's proposals. Any other file in it is left alone."""
    tables = defaultdict(list)
    for each in sorted(proposals, key=lambda each: (-round(each.confidence, 2), each.cells)):
        tables[each.schema].append(
            [*each.cells, f"{each.confidence:.2f}", each.source, each.review]
        )
    old = {path for path, _ in _proposal_files(folder)}
    sheets = []
    for schema, rows in tables.items():
        path = folder / f"{schema.name}{'.tsv' if schema.file.endswith('.tsv') else '.csv'}"
        if not path.resolve().is_relative_to(folder.resolve()) or (
            path.exists() and path not in old
        ):
            raise TableILPError(f"{path} is no table of proposals. Move it, or write elsewhere.")
        sheets.append(Sheet(path, schema.name, [*map(_title, schema.columns), *NOTES], rows))
    for sheet in sheets:
        sheet.save()
    for path in old - {sheet.path for sheet in sheets}:
        path.unlink()
    specs = {s.name: spec for s in sorted(tables, key=lambda s: s.name) if (spec := _spec(s))}
    write_whole(folder / SPEC_FILE, tomli_w.dumps({"format": FORMAT, **specs}))
