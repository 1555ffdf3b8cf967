"""Reads amounts from words and cells."""

import re

from tableilp.text.words import words

_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_MULTIPLES = {"thousand": 1e3, "million": 1e6, "billion": 1e9}


def number(word: str) -> float | None:
    return float(word) if _NUMBER.fullmatch(word) else None


def amount(text: str) -> tuple[float, str] | None:
    """The number and unit of a text such as "4.6 billion years", if it is no more than that."""
    first, *rest = words(text) or [""]
    value = number(first)
    if value is None or len(rest) > 4:
        return None
    if rest and rest[0] in _MULTIPLES:
        value *= _MULTIPLES[rest.pop(0)]
    return value, " ".join(rest)
