"""Routes joins and option edges through the gaps between rows, so that none crosses any text."""

from collections import defaultdict
from typing import NamedTuple

from tableilp.explain.drawing.canvas import Canvas, Point
from tableilp.ilp.support import Link, Support

LANE = 10
Port = tuple[int, int | None]
"""A band and a column. The bands are the rows, and then the options."""


class Wire(NamedTuple):
    source: Port
    target: Port
    edges: list[Link]

    @property
    def direct(self) -> bool:
        """Any other wire goes round the rows between, by the right margin."""
        return self.target[0] == self.source[0] + 1


def described(edges: list[Link]) -> str:
    return "; ".join(
        f'"{e.source.text}" to "{e.target.text}": match {e.weight:.2f}, adds {e.value:+.2f}'
        for e in edges
    )


def wires_of(support: Support) -> list[Wire]:
    """Edges between the same two places share a wire."""
    found = defaultdict(list)
    for edge in support.edges:
        row = len(support.rows) if edge.kind == "option" else edge.target.row
        if edge.source.row is not None and row is not None:
            ends = [(edge.source.row, edge.source.column), (row, edge.target.column)]
            source, target = sorted(ends, key=lambda port: port[0])
            found[source, target].append(edge)
    return [Wire(source, target, edges) for (source, target), edges in found.items()]


class Router:
    """Is told where each band's ports and gaps lie as the picture grows, and then draws."""

    def __init__(self, wires: list[Wire]) -> None:
        self.wires = wires
        self._detours = [number for number, wire in enumerate(wires) if not wire.direct]
        self.margin = LANE * len(self._detours)
        self._starts: dict[int, Point] = {}
        self._ends: dict[int, Point] = {}
        self._lanes: dict[tuple[int, int], float] = {}

    def entering(self, port: Port) -> list[int]:
        return [number for number, wire in enumerate(self.wires) if wire.target == port]

    def leave(self, port: Port, left: float, width: float, y: float) -> None:
        leaving = [number for number, wire in enumerate(self.wires) if wire.source == port]
        self._starts |= _spread(leaving, left, width, y)

    def enter(self, port: Port, left: float, width: float, y: float) -> None:
        # Those from the margin come in furthest to the right, and so cross no other.
        entering = sorted(self.entering(port), key=lambda n: (n in self._detours, -n))
        self._ends |= _spread(entering, left, width, y)

    def gap(self, band: int, top: float) -> float:
        """Give a lane below a band to each wire that runs there, and return where the gap ends."""
        leaving = [n for n, wire in enumerate(self.wires) if wire.source[0] == band]
        arriving = [n for n in self._detours[::-1] if self.wires[n].target[0] == band + 1]
        leaving.sort(key=lambda number: -self._starts[number][0])
        for lane, number in enumerate(leaving + arriving):
            self._lanes[number, band] = top + 14 + LANE * lane
        return top + 16 + LANE * len(leaving + arriving)

    def draw(self, canvas: Canvas, right: float) -> None:
        for number, wire in enumerate(self.wires):
            start, end = self._starts[number], self._ends[number]
            upper = self._lanes[number, wire.source[0]]
            lower = self._lanes.get((number, wire.target[0] - 1), upper)
            points = [start, (start[0], upper)]
            if not wire.direct:
                x = right + self.margin - LANE * self._detours.index(number)
                points += [(x, upper), (x, lower)]
            weight = max(edge.weight for edge in wire.edges)
            points += [(end[0], lower), end]
            canvas.edge(wire.edges[0].kind, weight, points, described(wire.edges))


def _spread(wires: list[int], left: float, width: float, y: float) -> dict[int, Point]:
    return {wire: (left + width * (n + 0.5) / len(wires), y) for n, wire in enumerate(wires)}
