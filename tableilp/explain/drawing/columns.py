"""Chooses what is shown of a cited row: which columns, which alternatives, and how wide."""

from dataclasses import dataclass, field

from tableilp.explain.drawing.lettering import clipped
from tableilp.explain.text import PLAIN
from tableilp.ilp.support import Link, Node, Support
from tableilp.knowledge.audit.findings import counted

COLUMNS = 5  # unused columns are shown until there are this many
USED_LENGTH, UNUSED_LENGTH, HEADER_LENGTH = 240, 70, 48


@dataclass
class Column:
    place: int | None
    """Its position in the table. None is the row's caption, which also stands for its wording."""
    header: str
    text: str
    note: str
    tooltip: str
    header_style: str = ""
    cell_style: str = ""
    asked: list[Link] = field(default_factory=list)
    """The edges from the question."""


def _ends(support: Support, row: int, place: int | None) -> list[tuple[Link, Node]]:
    """The edges that touch a column, closest match first."""
    ends = [
        (edge, node)
        for edge in support.edges
        for node in (edge.source, edge.target)
        if (node.row, node.column) == (row, place)
    ]
    return sorted(ends, key=lambda end: -end[0].weight)


def _style(ends: list[tuple[Link, Node]]) -> str:
    """What a cell gives matters more than how it was reached."""
    kinds = {edge.kind for edge, _ in ends if edge.weight >= PLAIN}
    return next((kind for kind in ("option", "join", "question") if kind in kinds), "")


def _column(support: Support, number: int, place: int) -> Column:
    row, ends = support.rows[number], _ends(support, number, place)
    header, cell = row.headers[place], row.cells[place]
    in_cell = [end for end in ends if end[1].kind == "cell"]
    written = [each.strip() for each in cell.split(";") if each.strip()]
    used = list(dict.fromkeys(node.text for _, node in in_cell))
    shown = "; ".join(used or written[:1])
    hidden = len(written) - len(shown.split(";"))
    return Column(
        place,
        clipped(header, HEADER_LENGTH),
        clipped(shown, USED_LENGTH if used else UNUSED_LENGTH),
        f"+{hidden} more" if hidden > 0 else "",
        f"{header}: {cell}" if header else cell,
        _style([end for end in ends if end[1].kind == "header"]),
        _style(in_cell),
        [edge for edge, _ in ends if edge.kind == "question"],
    )


def columns_of(support: Support, number: int, brief: bool) -> list[Column]:
    """A caption, every column in use, and the first few others. `brief` is for little room."""
    row = support.rows[number]
    used = {place for place in range(len(row.cells)) if _ends(support, number, place)}
    others = [place for place, cell in enumerate(row.cells) if cell.strip() and place not in used]
    spare = max((2 if brief else COLUMNS) - len(used), 0)
    hidden = len(others[spare:])
    notes = [f"line {row.line}", *["unreviewed"] * row.unreviewed]
    notes += [f"{counted(hidden, 'column')} not shown"] * bool(hidden)
    # A plain table's sentence is only its headers and cells again.
    worded = not any(row.sentence.startswith(f"{header}: ") for header in row.headers)
    wording = _ends(support, number, None)
    caption = Column(
        None,
        clipped(f"{number + 1}. {row.table.rsplit('/', 1)[-1]}".replace("_", " "), HEADER_LENGTH),
        clipped(row.sentence, USED_LENGTH) if worded and not brief else "",
        ", ".join(notes),
        f"{row.table}, line {row.line}: {row.sentence}",
        "caption",
        "caption",
        [edge for edge, _ in wording if edge.kind == "question"],
    )
    places = sorted(used.union(others[:spare]))
    return [caption, *(_column(support, number, place) for place in places)]


def shared_out(least: list[float], wanted: list[float], room: float) -> list[float]:
    """Each gets its least. The rest goes by the root of the want, which keeps heights near even."""
    widths = list(least)
    for _ in widths:
        claims = [want**0.5 * (want > width + 0.01) for width, want in zip(widths, wanted)]
        spare = room - sum(widths)
        if spare <= 0 or not any(claims):
            break
        widths = [
            max(width, min(want, width + spare * claim / sum(claims)))
            for width, want, claim in zip(widths, wanted, claims)
        ]
    return widths
