"""Turns the cells that a query selects into answers, each with its rows and its graph."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tableilp.ask.cells import Cells
from tableilp.ask.proving import supports
from tableilp.ask.result import Answer, Reply
from tableilp.ask.understanding import Form
from tableilp.ilp.support import CitedRow, Support
from tableilp.solvers.solver import Solver

PROVEN = 12  # answers that get a graph; the rest of a longer list cite their rows


class Member(NamedTuple):
    value: int
    cell: int
    rows: Sequence[int]


def answer_at(
    cells: Cells, member: Member, confidence: float, graph: Support | None = None
) -> Answer:
    text, index = cells.written(member.cell, member.value), cells.index
    # The alternatives of a record are its several values; in prose they are other wordings.
    plain = index.column_plain[index.cell_column[member.cell]]
    others = () if plain else tuple(o for o in cells.alternatives(member.cell) if o != text)
    rows = tuple(map(cells.cite, dict.fromkeys(member.rows)))
    return Answer(
        text + cells.unit_of(member.cell), round(confidence, 4), rows, graph or None, others
    )


def listed(
    solver: Solver,
    cells: Cells,
    reply: Reply,
    members: list[Member],
    confidence: float,
    proven: Mapping[int, Support],
) -> Reply:
    """The values that are `proven` already come first, and the others by their text."""
    places = {value: place for place, value in enumerate(proven)}
    texts = {each.value: cells.written(each.cell, each.value) for each in members}
    members = sorted(members, key=lambda m: (places.get(m.value, len(places)), texts[m.value]))
    graphs = dict(proven)
    if fresh := [each.value for each in members[:PROVEN] if each.value not in proven]:
        graphs |= zip(fresh, supports(solver, reply.question, [texts[value] for value in fresh]))
    answers = [answer_at(cells, each, confidence, graphs.get(each.value)) for each in members]
    if reply.form != Form.COUNT:
        return replace(reply, answers=answers)
    rows: tuple[CitedRow, ...] = tuple(dict.fromkeys(row for a in answers for row in a.rows))
    count = Answer(str(len(answers)), round(confidence, 4), rows)
    return replace(reply, answers=[count], members=answers, answer_type="number")
