"""Measures and wraps text without a font at hand."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from tableilp.printable import printable

Span = tuple[int, int]
# Helvetica's widths, which Arial and Liberation Sans share, in ems.
_GROUPS = {
    0.22: "ijl'‘’",
    0.28: " !,./:;I[\\]ft|·",
    0.34: '"()-`r{}*“”',
    0.50: "Jcksvxyz",
    0.60: "+<=>~FTZ",
    0.67: "&ABEKPSVXY",
    0.72: "CDHNRUw",
    0.78: "GOQ",
    0.85: "%Mm",
    1.00: "@W…—",
}
_EMS = {letter: ems for ems, letters in _GROUPS.items() for letter in letters}


@cache
def _ems(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return 1.0
    return 0.0 if combining(letter) else _EMS.get(letter, 0.556)


@lru_cache(maxsize=4096)
def width_of(text: str, size: float) -> float:
    return size * sum(map(_ems, text))


def drawable(text: str) -> str:
    """Each character is replaced by one, so that places in the text stay what they were."""
    if text.isprintable():
        return text
    text = re.sub(r"\s", " ", text)
    return "".join(c if c.isprintable() or printable(c) == c < "\ufffe" else "\ufffd" for c in text)


def _words(text: str, size: float, room: float) -> Iterator[Span]:
    """A word that is wider than the room comes in pieces."""
    for word in re.finditer(r"\S+", text):
        start, used = word.start(), 0.0
        for place in range(*word.span()) if width_of(word[0], size) > room else ():
            step = size * _ems(text[place])
            if used + step > room and place > start:
                yield start, place
                start, used = place, 0.0
            used += step
        yield start, word.end()


class Paragraph(NamedTuple):
    text: str
    size: float
    lines: list[Span]

    @classmethod
    def wrapped(cls, text: str, size: float, room: float) -> "Paragraph":
        text = drawable(text)
        if text.strip() == text != "" and width_of(text, size) <= room:
            return cls(text, size, [(0, len(text))])
        lines: list[Span] = []
        for start, end in _words(text, size, room):
            if lines and width_of(text[lines[-1][0] : end], size) <= room:
                start = lines.pop()[0]
            lines.append((start, end))
        return cls(text, size, lines)

    @property
    def leading(self) -> float:
        return round(1.45 * self.size)

    @property
    def height(self) -> float:
        return self.leading * len(self.lines)

    @property
    def width(self) -> float:
        return max((self.measure(*line) for line in self.lines), default=0.0)

    def measure(self, start: int, end: int) -> float:
        return width_of(self.text[start:end], self.size)


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rsplit(" ", 1)[0] + "…"
