"""The list of answers at the end of a typed exam."""

import re
from typing import NamedTuple

_HEADING = re.compile(
    r"(?:[\w'’ ]{1,40}[-–:] ?|teacher['’]?s? )?"
    r"(?:(?:correct )?answers|answer ?(?:key|sheet)|key|solutions)"
    r"(?: (?:for|to) [\w ]{1,40}| \([^)]*\))?(?: ?[:–—-]+|$|\s(?=\s*[0-9]))\s*",
    re.IGNORECASE,
)
_SHORT = r"\(?(?:true|false|[a-z]|[1-8](?![.):]\s*[a-z]))\)?"
_NUMBER = r"(?:Q(?:uestion)? ?)?([0-9]{1,6})(?:\s*[.):=,–-]\s*|\s+|(?=[a-z]\b))"
_PAIR = re.compile(rf"{_NUMBER}({_SHORT})(?:[\s,;.|]+|$)", re.IGNORECASE)
_ENTRY = re.compile(rf"{_NUMBER}(\S.*)", re.IGNORECASE)
_TRUTH_AND_REMARK = re.compile(r"^(true|false) ?[.,:(–—-].*", re.IGNORECASE)
_LETTERS = re.compile(r"(?:(?:true|false|[a-h]|t)(?:[\s,;]+|$))+", re.IGNORECASE)


class Entry(NamedTuple):
    number: str
    """Empty in a bare list of letters."""
    key: str


def _pairs(line: str) -> list[Entry]:
    """The entries of a line that holds nothing but short ones: "1. B  2. C"."""
    entries, at = [], 0
    while found := _PAIR.match(line, at):
        entries.append(Entry(str(int(found[1])), found[2]))
        at = found.end()
    return entries if at == len(line) else []


def _entries(line: str) -> list[Entry]:
    if pairs := _pairs(line):
        return pairs
    if found := _ENTRY.fullmatch(line):
        return [Entry(str(int(found[1])), _TRUTH_AND_REMARK.sub(r"\1", found[2]))]
    return [Entry("", key) for key in re.findall(r"\w+", line)] if _LETTERS.fullmatch(line) else []


def split_off_keys(lines: list[str]) -> tuple[list[str], list[Entry]]:
    """The lines before the list of answers, and its entries."""
    filled = [place for place, line in enumerate(lines) if line]
    for count, place in enumerate(filled[1:], 1):
        if heading := _HEADING.match(lines[place]):
            rest = [
                lines[place][heading.end() :],
                *(lines[p] for p in filled[count + 1 : count + 4]),
            ]
            # "Key: B" below one question, or a graph's "Key", is not followed by numbered answers.
            first = next(filter(None, map(_entries, rest)), [])
            if _starts_list(first, lines[place], rest):
                rest = [rest[0], *lines[place + 1 :]]
                return lines[:place], [entry for line in rest for entry in _entries(line)]
    # Without a heading: closing lines that hold only numbers with letters, from 1.
    start = len(filled)
    while start > 1 and any(not e.key.isdigit() for e in _pairs(lines[filled[start - 1]])):
        start -= 1
    entries = [entry for place in filled[start:] for entry in _pairs(lines[place])]
    if len(entries) > 1 and entries[0].number == "1" and not lines[filled[start] - 1]:
        return lines[: filled[start]], entries
    return lines, []


def _starts_list(first: list[Entry], heading: str, rest: list[str]) -> bool:
    if len(first) > 1:
        return True
    if not first or (rest[0] and not first[0].number):
        return False
    plainly_answers = "answer" in heading.lower() and not rest[0]
    return plainly_answers or any(map(_pairs, rest[:2]))
