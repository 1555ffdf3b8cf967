"""The reviewer's verdicts, which outlive the proposals that they were given on."""

import json
from pathlib import Path
from typing import NamedTuple

from tableilp.errors import TableILPError
from tableilp.files import read_bytes, read_text
from tableilp.grow.proposals import ACCEPTED, NOTES, Sheet, places_of, read_sheets, write_whole
from tableilp.knowledge.readers import REJECTED, UNREVIEWED

VERDICT_FILE = "verdicts.json"
FORMAT = 1


class Verdict(NamedTuple):
    table: str
    cells: tuple[str, ...]
    verdict: str
    source: str


class Verdicts:
    """Those of the verdict file, and any typed since into the tables' review columns."""

    def __init__(self, folder: Path, columns: dict[str, list[str]] | None = None) -> None:
        """`columns` are those of the tables being grown, whose order the verdicts then take."""
        self._path = folder / VERDICT_FILE
        stored, self.columns = self._read() if self._path.exists() else ([], {})
        moves = {}
        for table, titles in (columns or {}).items():
            if table in self.columns and (places := places_of(titles, self.columns[table])):
                moves[table], self.columns[table] = places, titles
        self.given = {}
        for each in stored:
            if len(places := moves.get(each.table, [])) == len(each.cells):
                each = each._replace(cells=tuple(each.cells[place] for place in places))
            self.given[each.table, each.cells] = each
        self.sheets = list(read_sheets(folder, (columns or {}) | self.columns))
        self.columns |= {sheet.table: sheet.header[: -len(NOTES)] for sheet in self.sheets}
        for sheet in self.sheets:
            for row in sheet.rows:
                if row[-1] != UNREVIEWED:
                    self.give(sheet, row, row[-1])

    def _read(self) -> tuple[list[Verdict], dict[str, list[str]]]:
        cure = "Repair it, or restore an earlier copy."
        try:
            stored = json.loads(read_text(read_bytes(self._path)))
            if (version := stored["format"]) == FORMAT:
                verdicts = [_verdict(**each) for each in stored["verdicts"]]
                return verdicts, _columns(stored.get("columns", {}))
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise TableILPError(f"{self._path} is no verdict file ({error}). {cure}") from None
        raise TableILPError(
            f"{self._path}: format {version!r} is not known; this version reads format {FORMAT}."
        )

    def give(self, sheet: Sheet, row: list[str], verdict: str) -> None:
        row[-1], cells = verdict, tuple(row[: -len(NOTES)])
        self.given[sheet.table, cells] = Verdict(sheet.table, cells, verdict, row[-2])

    def save(self) -> None:
        lines = [json.dumps(each._asdict(), ensure_ascii=False) for each in self.given.values()]
        listed = ",\n".join(sorted(lines))
        columns = json.dumps(self.columns, ensure_ascii=False, sort_keys=True)
        head = f'"format": {FORMAT}, "columns": {columns}'
        write_whole(self._path, f'{{{head}, "verdicts": [\n{listed}\n]}}\n')


def _columns(stored: object) -> dict[str, list[str]]:
    if not isinstance(stored, dict) or not all(
        isinstance(titles, list) and all(title and isinstance(title, str) for title in titles)
        for titles in stored.values()
    ):
        raise ValueError("columns must give a list of names for each table")
    return stored


def _verdict(table: str, cells: list[str], verdict: str, source: str = "") -> Verdict:
    texts = isinstance(cells, list) and all(isinstance(t, str) for t in (table, source, *cells))
    if not texts or verdict not in (ACCEPTED, REJECTED):
        raise ValueError(f"the verdict on {cells!r} must be text, and {ACCEPTED} or {REJECTED}")
    return Verdict(table, tuple(cells), verdict, source)
