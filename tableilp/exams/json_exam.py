"""Exams in JSON: an object a line, an array, or an object that holds the array."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, islice, repeat
from typing import Any

from tableilp.errors import TableILPError
from tableilp.exams.drafts import Draft
from tableilp.exams.records import draft_from_record, field_name, is_question

MAX_NESTING = 100
MAX_LINE_BYTES = 1 << 20
LINES_TO_RECOGNISE = 20

_LIST_FIELDS = ("questions", "items", "data")
_LIST_OPENING = re.compile(rf'"(?:{"|".join(_LIST_FIELDS)})"\s*:\s*\[', re.IGNORECASE)
_DOCUMENT = re.compile(r'\s*(?:\{|\[\s*[\[\]{"])')
_NOT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++')
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*+")
_ID = re.compile(r'"id"\s*:\s*"?([\w.:/-]{1,100})[",]')
_DECODER = json.JSONDecoder(
    parse_float=str,  # an option 1.50 stays as it is written
    parse_int=lambda digits: int(digits) if len(digits) < 20 else digits,
    parse_constant=lambda _: None,  # pandas writes NaN for an empty cell
    strict=False,
)


def _check_nesting(text: str) -> None:
    if text.count("[") + text.count("{") > MAX_NESTING:
        steps = (1 if bracket in "[{" else -1 for bracket in _NOT_BRACKETS.sub("", text))
        if any(depth > MAX_NESTING for depth in accumulate(steps)):
            raise json.JSONDecodeError(f"nested more than {MAX_NESTING} deep", text, 0)


def _values(text: str, at: int = 0, closing: str = "") -> Iterator[tuple[int, Any]]:
    """Consecutive JSON values, each with its offset."""
    while (gap := _BETWEEN_VALUES.match(text, at)) and text[gap.end() : gap.end() + 1] != closing:
        value, at = _DECODER.raw_decode(text, gap.end())
        yield gap.end(), value


def _listed(value: Any) -> list[Any] | None:
    if isinstance(value, dict) and not is_question(value):
        lists = (each for name, each in value.items() if field_name(name) in _LIST_FIELDS)
        return next((each for each in lists if isinstance(each, list)), None)
    return value if isinstance(value, list) else None


def _records(text: str) -> list[tuple[int, Any]]:
    """Whatever should be a question, with its offset."""
    _check_nesting(text)
    records: list[tuple[int, Any]] = []
    for start, value in _values(text):
        if (items := _listed(value)) is None:
            records.append((start, value))
            continue
        opening = _LIST_OPENING.search(text, start) if isinstance(value, dict) else None
        inside = _values(text, opening.end() if opening else start + 1, "]")
        offsets = [at for at, _ in inside] if opening or items is value else []
        records += zip(chain(offsets, repeat(start)), items)
    return records


def _invalid(error: json.JSONDecodeError) -> str:
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"not valid JSON at column {error.colno} ({cause}). Correct it there."


def is_json_lines(lines: Iterable[str]) -> bool:
    """Whether a line is a whole question, before any opens a larger document."""
    for line in islice(lines, LINES_TO_RECOGNISE):
        line = line.strip()
        try:
            if line.startswith("{"):
                _check_nesting(line)
                if is_question(_DECODER.raw_decode(line)[0]):
                    return True
        except json.JSONDecodeError:
            pass
        if line.startswith("[") or line in {"{", "}"} or _LIST_OPENING.search(line):
            break
    return False


def is_json_document(text: str) -> bool:
    return bool(_DOCUMENT.match(text))


def read_json_lines(name: str, lines: Iterable[str | None]) -> Iterator[Draft]:
    """`None` stands for a line that was too long to read."""
    for number, line in enumerate(lines, 1):
        where = f"{name}, line {number}"
        if line is None:
            fault = (
                f"the line is longer than {MAX_LINE_BYTES >> 20} MB. Put one question on a line."
            )
            yield Draft(where, fault=fault)
        elif not line.lstrip().startswith(("#", "//", "```")):
            try:
                records = _records(line.rstrip())
            except json.JSONDecodeError as error:
                own_id = _ID.search(line)
                yield Draft(where, id=own_id[1] if own_id else "", fault=_invalid(error))
            else:
                yield from (draft_from_record(record, where) for _, record in records)


def read_json_document(name: str, text: str) -> Iterator[Draft]:
    try:
        records = _records(text)
    except json.JSONDecodeError as error:
        # Nobody can tell how many questions follow the fault, so no total would be right.
        raise TableILPError(f"{name}, line {error.lineno}: {_invalid(error)}") from None
    if any(is_question(record) for _, record in records):
        line, counted = 1, 0
        for offset, record in records:
            line, counted = line + text.count("\n", counted, offset), max(counted, offset)
            yield draft_from_record(record, f"{name}, line {line}")
