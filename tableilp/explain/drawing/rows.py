"""A cited row as a small table, with the question's words standing over the cells they match.

The words are repeated there because edges all the way from the stem would cross the rows between.
"""

from typing import NamedTuple

from tableilp.explain.drawing.canvas import Canvas, strength
from tableilp.explain.drawing.columns import Column, columns_of, shared_out
from tableilp.explain.drawing.lettering import Paragraph, width_of
from tableilp.explain.drawing.wires import Router, described
from tableilp.ilp.support import Link, Support

CELL_SIZE, SMALL = 13, 11.5
PAD, PORT, ARROW, CHIP_GAP = 7, 14, 17, 3
LONGEST_WORD = 110  # a longer one is broken rather than widen its column
BRIEF_BELOW = 500


class Chip(NamedTuple):
    edge: Link
    text: Paragraph
    x: float
    y: float


def _chip_text(edge: Link) -> str:
    return edge.source.text + (f" {edge.weight:.2f}" if edge.weight < 0.995 else "")


def _closest(edges: list[Link]) -> list[Link]:
    """One edge for each word, in the order of the stem."""
    best = {edge.source.text: edge for edge in sorted(edges, key=lambda edge: edge.weight)}
    return sorted(best.values(), key=lambda edge: edge.source.start or 0)


def _flow(edges: list[Link], room: float) -> tuple[list[Chip], float]:
    chips: list[Chip] = []
    x = y = bottom = 0.0
    for edge in _closest(edges):
        text = Paragraph.wrapped(_chip_text(edge), SMALL, room - PAD)
        if x and x + text.width + PAD > room:
            x, y = 0, bottom + CHIP_GAP
        chips.append(Chip(edge, text, x, y))
        x, bottom = x + text.width + PAD + CHIP_GAP, max(bottom, y + text.height)
    return chips, bottom


class RowTable:
    def __init__(self, support: Support, number: int, router: Router, room: float) -> None:
        self.number, self.router = number, router
        self.columns = columns_of(support, number, room < BRIEF_BELOW)
        least, wanted = zip(*map(self._needs, self.columns))
        self.widths = shared_out(list(least), list(wanted), room)
        self.width = sum(self.widths)

    def _ports(self, column: Column) -> float:
        """The room kept free of words, for joins to come in by."""
        return PORT * len(self.router.entering((self.number, column.place)))

    def _needs(self, column: Column) -> tuple[float, float]:
        chips, ports = list(map(_chip_text, _closest(column.asked))), self._ports(column)
        parts = [(column.text, CELL_SIZE, 0.0), (column.header, SMALL, 0), (column.note, SMALL, 0)]
        parts.append(("   ".join(chips), SMALL, ports))
        words = [
            min(width_of(word, size), LONGEST_WORD) + extra
            for text, size, extra in parts
            for word in text.split()
        ]
        wanted = max(width_of(text, size) + extra for text, size, extra in parts)
        return max([ports, *words]) + 2 * PAD + 1, wanted + 2 * PAD + 1

    def draw(self, canvas: Canvas, left: float, top: float, trunk: float) -> float:
        """Returns the table's lower edge. `trunk` is where the line from the question runs."""
        lefts = [left + sum(self.widths[:place]) for place in range(len(self.widths))]
        placed = list(zip(self.columns, lefts, self.widths))
        with canvas.group("row", data_row=self.number):
            y = self._draw_words(canvas, placed, top, trunk)
            return self._draw_cells(canvas, placed, y)

    def _draw_words(
        self, canvas: Canvas, placed: list[tuple[Column, float, float]], top: float, trunk: float
    ) -> float:
        flows = [
            (column, x + CHIP_GAP, *_flow(column.asked, width - PAD - self._ports(column)))
            for column, x, width in placed
            if column.asked
        ]
        if not flows:
            return top + 4
        foot = top + 10 + max(height for *_, height in flows)
        for column, x, chips, height in flows:
            stem = x + (min(chip.text.width for chip in chips if not chip.x) + PAD) / 2
            branch = [(trunk, top - PAD), (trunk, top), (stem, top), (stem, foot - height)]
            canvas.line("trunk", branch)
            for chip in chips:
                y, text = foot - height + chip.y, chip.text
                style = strength("question", chip.edge.weight)
                with canvas.group(f"word {style}", described([chip.edge])):
                    canvas.box(f"mark {style}", x + chip.x, y, text.width + PAD, text.height, 4)
                    canvas.write(text, x + chip.x + PAD / 2, y)
            weight = max(edge.weight for edge in column.asked)
            arrow = [(stem, foot), (stem, foot + ARROW)]
            canvas.edge("question", weight, arrow, described(column.asked))
        return foot + ARROW

    def _draw_cells(
        self, canvas: Canvas, placed: list[tuple[Column, float, float]], top: float
    ) -> float:
        texts = [
            [
                Paragraph.wrapped(text, size, width - 2 * PAD)
                for text, size in ((c.header, SMALL), (c.text, CELL_SIZE), (c.note, SMALL))
            ]
            for c, _, width in placed
        ]
        head = max(header.height for header, _, _ in texts) + 4
        body = max(text.height + note.height for _, text, note in texts) + 8
        for (column, x, width), (header, text, note) in zip(placed, texts):
            with canvas.group("column" if column.place is not None else "source", column.tooltip):
                canvas.box(f"head {column.header_style}", x, top, width, head)
                canvas.box(f"cell {column.cell_style}", x, top + head, width, body)
                canvas.write(header, x + PAD, top + 2, "header")
                canvas.write(text, x + PAD, top + head + 4, "value")
                canvas.write(note, x + PAD, top + head + 4 + text.height, "muted")
            port = (self.number, column.place)
            free = self._ports(column) if column.asked else width
            self.router.enter(port, x + width - free, free, top)
            self.router.leave(port, x, width, top + head + body)
        return top + head + body
