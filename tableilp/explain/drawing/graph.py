"""The whole picture: the question on top, the rows in reading order, the options below."""

from tableilp.errors import unknown
from tableilp.explain.drawing.canvas import Canvas, strength
from tableilp.explain.drawing.lettering import Paragraph, Span
from tableilp.explain.drawing.rows import CELL_SIZE, PAD, SMALL, RowTable
from tableilp.explain.drawing.wires import Router, wires_of
from tableilp.explain.templating import stylesheet
from tableilp.explain.text import chosen, graph_lines
from tableilp.ilp.engines import Status
from tableilp.ilp.support import Support
from tableilp.solvers.result import OptionResult, Result

WIDTH = 800
MARGIN, INDENT = 10, 18
STEM_SIZE = 15
OPTION_WIDTH, OPTION_GAP = 140, 8


def _marks(support: Support, kind: str, text: str, shift: int = 0) -> dict[Span, str]:
    """The used phrases of the stem or the option, each styled by its closest match."""
    marks = {}
    for edge in sorted(support.edges, key=lambda edge: edge.weight):
        node = edge.source if kind == "question" else edge.target
        if edge.kind == kind and node.start is not None and text.startswith(node.text, node.start):
            start = node.start + shift
            marks[start, start + len(node.text)] = strength(kind, edge.weight)
    return marks


def _standing(result: Result, option: OptionResult) -> str:
    parts = [f"{option.score:.0%}"]
    if option.label in result.answer:
        parts.append("tied" if len(result.answer) > 1 else "answer")
    return " · ".join(parts + ["key"] * (option.label == result.question.key))


class _Picture:
    def __init__(self, result: Result, option: OptionResult | None, width: float) -> None:
        self.result, self.option = result, option
        self.support = (option and option.support) or Support(Status.UNSUPPORTED)
        self.router = Router(wires_of(self.support))
        frame = 2 * MARGIN + INDENT + self.router.margin
        self.tables = [
            RowTable(self.support, number, self.router, width - frame)
            for number in range(len(self.support.rows))
        ]
        self.width = max([width, *(table.width + frame for table in self.tables)])
        self.room = self.width - 2 * MARGIN
        if option:
            self.said = next(graph_lines(option, verbose=False)).strip()
        else:
            self.said = f"Not answered: {result.error}"
        rows = ". ".join(row.sentence.rstrip(".") for row in self.support.rows)
        self.canvas = Canvas(f"Support graph: {rows or self.said}")

    def svg(self, style: str) -> str:
        y = self._stem(MARGIN)
        y = self._rows(y) if self.tables else self._note(self.said, y + PAD) + PAD
        if self.option:
            y = self._options(self.option, y + 6)
            self.router.draw(self.canvas, self.width - MARGIN - self.router.margin)
        if self.result.exception and self.result.answer:
            odd = f'"{self.result.exception}" asks for the option with the least support.'
            y = self._note(odd, y + PAD)
        return self.canvas.svg(self.width, y + MARGIN, style)

    def _note(self, text: str, top: float) -> float:
        note = Paragraph.wrapped(text, CELL_SIZE, self.room - 2 * PAD)
        self.canvas.write(note, MARGIN + PAD, top, "muted")
        return top + note.height

    def _stem(self, top: float) -> float:
        text = self.result.question.stem
        stem = Paragraph.wrapped(text, STEM_SIZE, self.room - 2 * MARGIN)
        with self.canvas.group("stem"):
            self.canvas.box("card", MARGIN, top, self.room, stem.height + 2 * PAD, 6)
            marks = _marks(self.support, "question", text)
            self.canvas.write(stem, 2 * MARGIN, top + PAD, marks=marks)
        return top + stem.height + 2 * PAD

    def _rows(self, top: float) -> float:
        trunk, fork, y = MARGIN + INDENT / 2, top, top + 14
        for table in self.tables:
            if any(column.asked for column in table.columns):
                self.canvas.line("trunk", [(trunk, fork), (trunk, y - PAD)])
                fork = y - PAD
            y = self.router.gap(table.number, table.draw(self.canvas, MARGIN + INDENT, y, trunk))
        return y

    def _options(self, drawn: OptionResult, y: float) -> float:
        options, across = self.result.options, max(int(self.room // OPTION_WIDTH), 1)
        lines = [options]
        if len(options) > across:  # edges can reach only the first line
            others = [option for option in options if option is not drawn]
            lines = [[drawn], *(others[n : n + across] for n in range(0, len(others), across))]
        for line in lines:
            step = (self.room + OPTION_GAP) / (len(line) if line is lines[0] else across)
            width = step - OPTION_GAP
            texts = [
                Paragraph.wrapped(f"({each.label}) {each.text}", CELL_SIZE, width - 2 * PAD)
                for each in line
            ]
            height = max(text.height for text in texts) + 34
            for place, (option, text) in enumerate(zip(line, texts)):
                self._option(option, text, MARGIN + place * step, y, width, height)
            y += height + OPTION_GAP
        return y - OPTION_GAP

    def _option(
        self, option: OptionResult, text: Paragraph, x: float, y: float, width: float, height: float
    ) -> None:
        canvas, marks = self.canvas, {}
        if option is self.option:
            marks = _marks(self.support, "option", option.text, len(text.text) - len(option.text))
            self.router.enter((len(self.tables), None), x, width, y)
        style = "choice" + " drawn" * (option is self.option)
        style += " won" * (option.label in self.result.answer)
        with canvas.group(style, data_option=self.result.options.index(option)):
            canvas.box("card", x, y, width, height, 6)
            canvas.write(text, x + PAD, y + 5, marks=marks)
            standing = Paragraph.wrapped(_standing(self.result, option), SMALL, width)
            canvas.write(standing, x + PAD, y + height - 27, "muted")
            canvas.box("bar", x + PAD, y + height - 9, option.score * (width - 2 * PAD), 3, 1.5)


def draw(result: Result, option: OptionResult, width: float = WIDTH) -> str:
    """An option's graph, for a page that has the stylesheet. Many columns can make it wider."""
    return _Picture(result, option, width).svg("")


def svg_document(result: Result, label: str | None = None, width: float = WIDTH) -> str:
    """A picture that stands alone: of the option with this label, or else of the answer."""
    options = {option.label: option for option in result.options}
    if label is not None and label not in options:
        raise unknown("option", label, options)
    likeliest = max(chosen(result) or result.options, key=lambda each: each.score, default=None)
    option = likeliest if label is None else options[label]
    return _Picture(result, option, width).svg(stylesheet())
