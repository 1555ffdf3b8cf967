"""Reads users' files as text or as a grid of cells."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tableilp.errors import TableILPError


class Line(NamedTuple):
    number: int
    cells: list[str]


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise TableILPError(f"cannot read {path}: {error.strerror}.") from None


def decode(data: bytes) -> str:
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read_grids(name: str, data: bytes) -> Iterator[tuple[str, list[Line]]]:
    """Each sheet of a CSV, TSV or XLSX file, with its name ("" if it is the only one)."""
    text = io.StringIO(decode(data), newline="")
    if name.lower().endswith(".tsv"):
        reader = csv.reader(text, delimiter="\t", quoting=csv.QUOTE_NONE)
    else:
        reader = csv.reader(text)
    lines, number = [], 1
    for cells in reader:
        if any(cell.strip() for cell in cells):
            lines.append(Line(number, [cell.strip() for cell in cells]))
        number = reader.line_num + 1
    yield "", lines
