"""Shapes as SVG elements. All text enters the picture here, and is escaped here."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import dist
from xml.etree.ElementTree import Element, SubElement, tostring

from tableilp.explain.drawing.lettering import Paragraph, Span, drawable
from tableilp.explain.text import PLAIN

Point = tuple[float, float]
CORNER = 7


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _towards(start: Point, end: Point) -> str:
    """Where a rounded corner at `start` meets the straight part."""
    share = min(CORNER / (dist(start, end) or 1), 0.5)
    return " ".join(_number(a + share * (b - a)) for a, b in zip(start, end))


def strength(kind: str, weight: float) -> str:
    return kind if weight >= PLAIN else f"{kind} faint"


class Canvas:
    def __init__(self, description: str) -> None:
        self._root = self._parent = Element("svg", {"class": "tableilp-graph", "role": "img"})
        self._root.set("aria-label", drawable(description))
        self._add("rect", "paper", width="100%", height="100%", rx=8)

    def _add(self, tag: str, style: str = "", **attributes: str | float) -> Element:
        written = {
            name.replace("_", "-"): value if isinstance(value, str) else _number(value)
            for name, value in attributes.items()
        }
        return SubElement(self._parent, tag, ({"class": style} if style else {}) | written)

    @contextmanager
    def group(self, style: str, tooltip: str = "", **attributes: str | float) -> Iterator[None]:
        outer, self._parent = self._parent, self._add("g", style, **attributes)
        if tooltip:
            self._add("title").text = drawable(tooltip)
        yield
        self._parent = outer

    def box(
        self, style: str, x: float, y: float, width: float, height: float, radius: float = 0
    ) -> None:
        self._add("rect", style, x=x, y=y, width=width, height=height, rx=radius)

    def write(
        self,
        text: Paragraph,
        x: float,
        y: float,
        style: str = "",
        marks: Mapping[Span, str] | None = None,
    ) -> None:
        """`y` is the top of the first line. `marks` gives the style of each span to highlight."""
        for start, end in text.lines:
            for (first, last), mark in (marks or {}).items():
                first, last = max(first, start), min(last, end)
                if first < last:
                    left, width = x + text.measure(start, first), text.measure(first, last)
                    self.box(f"mark {mark}", left - 1, y + 1, width + 2, text.leading - 2, 3)
            # With its length given, a line keeps to its room in whatever font the reader has.
            line = self._add(
                "text",
                style,
                x=x,
                y=y + text.leading / 2 + 0.35 * text.size,
                font_size=text.size,
                textLength=text.measure(start, end),
                lengthAdjust="spacingAndGlyphs",
            )
            line.text = text.text[start:end]
            y += text.leading

    def line(self, style: str, points: Sequence[Point], thickness: float = 1) -> None:
        first, *_, last = (" ".join(map(_number, point)) for point in points)
        corners = [
            f"L{_towards(at, before)}Q{' '.join(map(_number, at))} {_towards(at, after)}"
            for before, at, after in zip(points, points[1:], points[2:])
        ]
        self._add("path", style, d=f"M{first}{''.join(corners)}L{last}", stroke_width=thickness)

    def edge(self, kind: str, weight: float, points: Sequence[Point], tooltip: str) -> None:
        """An arrow that ends going down, as thick as its ends are alike."""
        x, y = points[-1]
        with self.group(f"edge {strength(kind, weight)}", tooltip):
            self.line("", [*points[:-1], (x, y - 6)], 0.7 + 2.3 * min(weight, 1))
            self._add("path", "tip", d=f"M{_number(x)} {_number(y)}l-4.5 -7h9z")

    def svg(self, width: float, height: float, stylesheet: str = "") -> str:
        size = {"width": _number(width), "height": _number(height)}
        self._root.attrib |= size | {"viewBox": f"0 0 {' '.join(size.values())}"}
        if stylesheet:
            self._root.set("xmlns", "http://www.w3.org/2000/svg")
            self._add("style").text = stylesheet
        return tostring(self._root, encoding="unicode")
