"""Reads amounts from values, and bounds such as "at least 5" from questions."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_MULTIPLES = {"thousand": 1e3, "million": 1e6, "billion": 1e9}
_ABOVE = frozenset({"over", "above", "exceeds", "exceed", "exceeding", "after", "beyond"})
_BELOW = frozenset({"under", "below", "before"})


def number(word: str) -> float | None:
    return float(word) if _NUMBER.fullmatch(word) else None


def amount(said: Sequence[str]) -> float:
    """The size of words that begin with a number or a date ("4.6 billion years"), or NaN."""
    if _DATE.fullmatch(said[0]):
        return float(said[0].replace("-", ""))
    value = number(said[0])
    if value is None:
        return math.nan
    return value * _MULTIPLES.get(said[1], 1) if len(said) > 1 else value


class Bound(NamedTuple):
    place: int
    """Of its number among the words."""
    low: float
    high: float


def bounds(said: Sequence[str], means_more: dict[str, bool]) -> list[Bound]:
    """`means_more` tells "heavier than" from "lighter than"."""
    found = []
    for place in range(1, len(said)):
        if math.isnan(value := amount(said[place:])):
            continue
        before, after = list(said[max(place - 4, 0) : place]), list(said[place + 1 : place + 4])
        degree = next((word for word in reversed(before) if word in means_more), None)
        if before[-1] == "between" and "and" in after[:-1]:
            found.append(Bound(place, value, amount(after[after.index("and") + 1 :])))
            continue
        if before[-2:] in (["at", "least"], ["at", "most"]):
            more, strict = before[-1] == "least", False
        elif "than" in before[-2:] and degree:
            denied = not {"no", "not"}.isdisjoint(before)
            more, strict = means_more[degree] != denied, not denied
        elif before[-1] in _ABOVE | _BELOW:
            more, strict = before[-1] in _ABOVE, True
        elif "or" in after[:2] and (degree := next((w for w in after if w in means_more), None)):
            more, strict = means_more[degree], False
        else:
            continue
        edge = math.nextafter(value, math.inf if more else -math.inf) if strict else value
        found.append(Bound(place, edge, math.inf) if more else Bound(place, -math.inf, edge))
    return found
