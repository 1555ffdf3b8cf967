"""Tells an exam's layout from its content, and hands it to the right reader."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

from tableilp import files
from tableilp.errors import TableILPError
from tableilp.exams import json_exam
from tableilp.exams.drafts import Draft
from tableilp.exams.open_list import read_open_list
from tableilp.exams.parquet_exam import PARQUET_SIGNATURE, read_parquet
from tableilp.exams.question import Question
from tableilp.exams.sheet_exam import read_sheet
from tableilp.exams.typed_exam import read_typed
from tableilp.notices import notify

_LAYOUTS = (
    'An exam is JSON or a spreadsheet with a "question" field, or text such as: '
    "1. Which is a gas? (A) ice (B) steam"
)


def read_exam(path: str | Path) -> list[Question]:
    """All the questions of a file, in any layout. See `stream_exam`."""
    return list(stream_exam(path))


def stream_exam(path: str | Path) -> Iterator[Question]:
    """The questions of a file, or of standard input if `path` is "-".

    An item that can't be read or answered has its `problem` set. Only a file that is no exam at
    all raises `TableILPError`.
    """
    piped = str(path) == "-"
    name, count = "standard input" if piped else str(path), 0
    try:
        with nullcontext(sys.stdin.buffer) if piped else Path(path).open("rb") as stream:
            for count, draft in enumerate(_drafts(name, stream), 1):
                yield draft.question(f"q{count}")
    except OSError as error:
        raise files.unreadable(name, error) from None
    if not count:
        raise TableILPError(f"{name} holds no questions. {_LAYOUTS}")


def _drafts(name: str, stream: IO[bytes]) -> Iterable[Draft]:
    head: list[bytes] = []

    def first_lines() -> Iterator[str]:
        while line := stream.readline(json_exam.MAX_LINE_BYTES):
            head.append(line)
            if b"\0" in line or b"\r" in line.rstrip():  # its lines don't end in the newline byte
                return
            yield files.decode(line)

    if json_exam.is_json_lines(first_lines()):
        return json_exam.read_json_lines(name, _lines(io.BytesIO(b"".join(head)), stream))
    return _whole_file(name, b"".join(head) + files.read_rest(name, stream))


def _lines(*streams: IO[bytes]) -> Iterator[str | None]:
    """One line at a time, as it arrives; None for one that is too long."""
    limit = json_exam.MAX_LINE_BYTES
    pieces = chain.from_iterable(iter(partial(each.readline, limit), b"") for each in streams)
    for piece in pieces:
        if len(piece) < limit or piece.endswith(b"\n"):
            yield files.decode(piece)
        else:
            next((rest for rest in pieces if rest.endswith(b"\n")), None)  # skip to the line's end
            yield None


def _whole_file(name: str, data: bytes) -> Iterable[Draft]:
    if data.startswith(PARQUET_SIGNATURE):
        return read_parquet(name, data)
    try:
        is_workbook = data.startswith(files.ZIP_SIGNATURE)
        sheets = list(files.read_grids(name, data)) if is_workbook else []
        text = "" if is_workbook else files.read_text(data)
    except TableILPError as error:
        raise TableILPError(f"{name}: {error}") from None
    if is_workbook:
        return _workbook(name, sheets)
    if not text.strip():
        raise TableILPError(f"{name} is empty. {_LAYOUTS}")
    if json_exam.is_json_lines(io.StringIO(text)):
        return json_exam.read_json_lines(name, io.StringIO(text))
    if json_exam.is_json_document(text):
        return json_exam.read_json_document(name, text)
    return read_sheet(name, files.split_text(text)) or _read_text(name, text)


def _read_text(name: str, text: str) -> list[Draft]:
    return read_typed(name, text) or read_open_list(name, text)


def _workbook(name: str, sheets: list[tuple[str, list[files.Line]]]) -> Iterator[Draft]:
    for title, lines in sheets:
        where = f"{name}, sheet {title}" if title else name
        drafts = read_sheet(where, lines) or _read_text(where, _as_text(lines))
        if title and not drafts:
            notify(f"{where} holds no questions, and is left out.")
        yield from drafts


def _as_text(lines: list[files.Line]) -> str:
    """An exam that was typed down a sheet, with each row on the line of its number."""
    rows = {line.number: " ".join(" ".join(line.cells).split()) for line in lines}
    return "\n".join(rows.get(number, "") for number in range(1, lines[-1].number + 1))
