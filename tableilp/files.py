"""Reads users' files as text or as a grid of cells."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

from tableilp.errors import TableILPError

MAX_FILE_BYTES = 256 << 20
MAX_COLUMNS = 1_000
ZIP_SIGNATURE = b"PK\x03\x04"

_SEPARATORS = "\t,;|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=([\t,;|])"?[\t,; ]*(?=\n)', re.IGNORECASE)
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_SAMPLE_LINES, _SAMPLE_LENGTH = 50, 1 << 18
_TOO_WIDE = f"there are more than {MAX_COLUMNS:,} columns. Remove those that are not needed."
_OPEN_QUOTE = 'a quote (") opens a cell and never closes. Close it; inside quotes, write " as "".'
_UNCOMPUTED = "a formula has no saved value. Open the workbook in a spreadsheet and save it again."


class Line(NamedTuple):
    number: int
    cells: list[str]
    fault: str = ""
    """Why the cells can't be trusted, and the cure."""


def unreadable(name: object, error: OSError) -> TableILPError:
    return TableILPError(f"cannot read {name}: {error.strerror or error}.")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            _check_size(path, path.stat().st_size)
            return read_rest(path, file)
    except OSError as error:
        raise unreadable(path, error) from None


def read_rest(name: object, stream: IO[bytes]) -> bytes:
    """Read to the end, but not past the limit: a pipe does not tell its size."""
    content = io.BytesIO()
    while block := stream.read(1 << 16):
        content.write(block)
        _check_size(name, content.tell())
    return content.getvalue()


def _check_size(name: object, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise TableILPError(f"{name} is larger than {MAX_FILE_BYTES >> 20} MB. Split it up.")


def decode(data: bytes) -> str:
    from bs4 import UnicodeDammit

    encodings = ["utf-8", "windows-1252"]
    return (data and UnicodeDammit(data, user_encodings=encodings).unicode_markup) or ""


def read_text(data: bytes) -> str:
    """A text file's content, with plain newlines and spaces, and no Markdown fence around it."""
    text = decode(data)
    if "\0" in text or text.startswith(("%PDF-", "{\\rtf")):
        raise TableILPError("this is not plain text. Save it as UTF-8 text, CSV or XLSX.")
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return _CODE_FENCE.sub("", text) if text.startswith("```") else text


def read_grids(name: str, data: bytes) -> Iterator[tuple[str, list[Line]]]:
    """Each sheet of a CSV, TSV or XLSX file, with its name ("" if it is the only one)."""
    if data.startswith(ZIP_SIGNATURE):
        sheets = _read_workbook(data)
        yield from ((title if len(sheets) > 1 else "", lines) for title, lines in sheets.items())
    else:
        yield "", split_text(read_text(data), expect_tabs=name.lower().endswith(".tsv"))


def split_text(text: str, expect_tabs: bool = False) -> list[Line]:
    """The lines of delimited text that are not blank."""
    if declared := _DECLARED_SEPARATOR.match(text):
        return list(_split(text[declared.end() :], declared[1]))
    if expect_tabs and ("\t" in text or set(_SEPARATORS).isdisjoint(text.partition("\n")[0])):
        return list(_split(text, "\t"))
    fits = {separator: _fit(text[:_SAMPLE_LENGTH], separator) for separator in _SEPARATORS}
    best, second, *_ = sorted(fits, key=fits.__getitem__, reverse=True)
    lines = list(_split(text, best))
    if any(fits[best]) and fits[best] == fits[second]:
        doubt = f"either {best} or {second} could separate the cells. Add a first line sep={best}"
        lines[0] = lines[0]._replace(fault=f"{doubt} or sep={second} to say which.")
    return lines


def _fit(text: str, separator: str) -> tuple[int, ...]:
    """How well a separator cuts the text into rows of one width."""
    widths = [len(line.cells) for line in islice(_split(text, separator), _SAMPLE_LINES)]
    cut = [width for width in widths if width > 1]
    titles = widths.index(cut[0]) if cut else 0
    if not cut or (titles and len(cut) <= max(1, (len(widths) - titles) / 2)):
        return (0,)
    width, agreeing = Counter(cut).most_common(1)[0]
    # Commas and semicolons also stand inside cells; tabs hardly ever do.
    return len(cut) + agreeing, separator == "\t", width


def _split(text: str, separator: str) -> Iterator[Line]:
    # The csv module can't serve: TSV from Excel has quoted cells, and other TSV has bare quotes.
    start = resume = 0
    for number, line in enumerate(text.split("\n"), 1):
        if start >= resume:
            if '"' in line:
                cells, fault, resume = _split_quoted(text, start, separator)
            else:
                cells, fault = list(map(str.strip, line.split(separator, MAX_COLUMNS))), ""
            if len(cells) > MAX_COLUMNS and cells.pop().strip(separator):
                fault = _TOO_WIDE
            if fault or any(cells):
                yield Line(number, cells, fault)
        start += len(line) + 1


def _split_quoted(text: str, start: int, separator: str) -> tuple[list[str], str, int]:
    """One row's cells, its fault, and where it ends. Only quotes around a whole cell are syntax."""
    inside = '[^"\t]' if separator == "\t" else '[^"]'
    ends = f"[{separator}\n]"
    pattern = re.compile(f'(?: *+"((?:{inside}++|"")*+)" *+|([^{separator}\n]*+))({ends}|\\Z)')
    cells, fault = [], ""
    for found in islice(pattern.finditer(text, start), MAX_COLUMNS + 1):
        quoted, bare, ending = found.groups()
        cells.append(bare.strip() if quoted is None else quoted.replace('""', '"').strip())
        if bare and separator != "\t" and bare.lstrip().startswith('"') and bare.count('"') % 2:
            fault = _OPEN_QUOTE
        if ending != separator:
            return cells, fault, found.end()
    return cells[:MAX_COLUMNS], _TOO_WIDE, found.end()


def _read_workbook(data: bytes) -> dict[str, list[Line]]:
    from openpyxl import load_workbook

    try:
        with ZipFile(io.BytesIO(data)) as archive:
            _check_size("unpacked, it", sum(part.file_size for part in archive.infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = load_workbook(io.BytesIO(data))
            formulas = {
                (sheet.title, *place)
                for sheet in book.worksheets
                for place, cell in _stored_cells(sheet).items()
                if cell.data_type == "f"
            }
            if formulas:
                book = load_workbook(io.BytesIO(data), data_only=True)
    except TableILPError:
        raise
    except Exception:  # openpyxl lets the errors of every layer below it through
        raise TableILPError("not a readable workbook. Save it as XLSX, CSV or text.") from None
    visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    sheets = {sheet.title: lines for sheet in visible if (lines := _sheet_lines(sheet, formulas))}
    # A sheet of one cell is a note about the others.
    return {t: rows for t, rows in sheets.items() if rows[1:] or rows[0].cells[1:]} or sheets


def _stored_cells(sheet: Any) -> dict[tuple[int, int], Any]:
    return sheet._cells  # iter_rows() would create every cell up to the farthest formatted one


def _sheet_lines(sheet: Any, formulas: set[tuple[str, int, int]]) -> list[Line]:
    rows: dict[int, dict[int, str]] = {}
    faults = {}
    for (row, column), cell in _stored_cells(sheet).items():
        if cell.value is None:
            if cell.data_type == "n" and (sheet.title, row, column) in formulas:
                faults[row] = _UNCOMPUTED
        elif column > MAX_COLUMNS:
            faults[row] = _TOO_WIDE
        elif text := _as_shown(cell.value, cell.number_format).strip():
            rows.setdefault(row, {})[column] = text
    for merged in sheet.merged_cells.ranges:  # a cell merged downwards belongs to each of its rows
        if text := rows.get(merged.min_row, {}).get(merged.min_col, ""):
            for row in rows.keys() & range(merged.min_row, merged.max_row + 1):
                rows[row][merged.min_col] = text
    columns = range(1, max(map(max, rows.values()), default=0) + 1)
    return [
        Line(row, [rows.get(row, {}).get(column, "") for column in columns], faults.get(row, ""))
        for row in sorted(rows.keys() | faults.keys())
    ]


def _as_shown(value: object, pattern: str) -> str:
    """A workbook's value under its number format."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number_as_shown(Decimal(f"{value:.15g}"), pattern)
    if isinstance(value, date | time):
        return _date_as_shown(value, pattern)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if "s" in pattern else "")
    return str(value).replace("\xa0", " ")


_LITERAL = r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].'  # text, currency, colour, pad
_DIGITS = re.compile(rf"{_LITERAL}|(?P<code>[#0][#0,]*(?:\.[#0]*)?(?:E\+0+)?|%|[?/@]|General)")
_DATE_PARTS = re.compile(rf"{_LITERAL}|(?P<code>AM/PM|y+|m+|d+|h+|s+)", re.IGNORECASE)


def _literal(found: re.Match[str]) -> str:
    return found[1] or found[2] or found[3] or ""


def _number_as_shown(value: Decimal, pattern: str) -> str:
    pattern = pattern.partition(";")[0]
    codes = [found["code"] for found in _DIGITS.finditer(pattern) if found["code"]]
    digits = [code for code in codes if code != "%"]
    if len(digits) != 1 or digits[0][0] not in "#0" or digits[0].endswith(","):
        if "?/" in pattern:
            largest = 10 ** pattern.rpartition("/")[2].count("?") - 1
            whole, part = divmod(Fraction(abs(value)).limit_denominator(largest or 100), 1)
            return "-" * (value < 0) + (f"{whole or ''} {part or ''}".strip() or "0")
        return f"{value:f}" if -10 < value.adjusted() < 16 else f"{value:E}"
    mantissa, scientific, _ = digits[0].partition("E")
    integer, _, decimals = mantissa.partition(".")
    size = abs(value) * 100 ** codes.count("%")
    with localcontext(rounding=ROUND_HALF_UP):
        shown = f"{size:{',' * (',' in integer)}.{len(decimals)}f}"
    if scientific:
        shown = f"{float(size):.{len(decimals)}E}"
    else:
        before, _, after = shown.partition(".")
        after = after.rstrip("0").ljust(decimals.count("0"), "0")
        shown = f"{before.zfill(integer.count('0'))}.{after}".rstrip(".")
    parts = {digits[0]: shown, "%": "%"}
    return "-" * (value < 0) + _DIGITS.sub(lambda f: parts.get(f["code"]) or _literal(f), pattern)


def _date_as_shown(value: date | time, pattern: str) -> str:
    # Excel shows its two default formats in each computer's own order; ISO is never misread.
    pattern = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd h:mm"}.get(pattern, pattern)
    pattern = pattern.partition(";")[0]
    moment = datetime.combine(date.min, value) if isinstance(value, time) else value
    hour = "%I" if "am/pm" in pattern.lower() else "%H"
    names = {"yy": "%y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "am/pm": "%p"}

    def part(found: re.Match[str]) -> str:
        if not (code := (found["code"] or "").lower()):
            return _literal(found)
        before, after = pattern[: found.start()].lower(), pattern[found.end() :].lower()
        minutes = re.search(r"h\W*$", before) or re.match(r"\W*s", after)
        numbers = {"y": "%Y", "m": "%M" if minutes else "%m", "d": "%d", "h": hour, "s": "%S"}
        text = moment.strftime(names.get(code) or numbers[code[0]])
        return text.removeprefix("0") if len(code) == 1 else text

    return _DATE_PARTS.sub(part, pattern)
