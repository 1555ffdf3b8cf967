"""The reviewer's verdicts, which outlive the proposals that they were given on."""

import json
from pathlib import Path
from typing import NamedTuple

from tableilp.errors import TableILPError
from tableilp.files import read_bytes, read_text
from tableilp.grow.proposals import ACCEPTED, NOTES, Sheet, read_sheets, write_whole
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

    def __init__(self, folder: Path) -> None:
        self._path = folder / VERDICT_FILE
        stored = self._read() if self._path.exists() else []
        self.given = {(each.table, each.cells): each for each in stored}
        self.sheets = list(read_sheets(folder))
        for sheet in self.sheets:
            for row in sheet.rows:
                if row[-1] != UNREVIEWED:
                    self.give(sheet, row, row[-1])

    def _read(self) -> list[Verdict]:
        cure = "Repair it, or restore an earlier copy."
        try:
            stored = json.loads(read_text(read_bytes(self._path)))
            if (version := stored["format"]) == FORMAT:
                return [_verdict(**each) for each in stored["verdicts"]]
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
        write_whole(self._path, f'{{"format": {FORMAT}, "verdicts": [\n{listed}\n]}}\n')


def _verdict(table: str, cells: list[str], verdict: str, source: str = "") -> Verdict:
    texts = isinstance(cells, list) and all(isinstance(t, str) for t in (table, source, *cells))
    if not texts or verdict not in (ACCEPTED, REJECTED):
        raise ValueError(f"the verdict on {cells!r} must be text, and {ACCEPTED} or {REJECTED}")
    return Verdict(table, tuple(cells), verdict, source)
