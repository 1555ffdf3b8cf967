"""The support graph: a plain value that every view is drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from tableilp.ilp.engines import Status


@dataclass(frozen=True)
class CitedRow:
    table: str
    line: int
    sentence: str
    file: str
    headers: tuple[str, ...]
    cells: tuple[str, ...]
    id: str = ""
    unreviewed: bool = False


@dataclass(frozen=True)
class Node:
    """One end of an edge. `row` and `column` index `Support.rows` and that row's cells."""

    kind: Literal["question", "option", "cell", "header", "wording"]
    text: str
    row: int | None = None
    column: int | None = None
    start: int | None = None
    """Where a phrase begins in the stem or the option."""


@dataclass(frozen=True)
class Link:
    """An edge of the graph. It points from the question towards the option."""

    kind: Literal["question", "join", "option"]
    source: Node
    target: Node
    weight: float
    """How closely the two ends match."""
    value: float
    """What it adds to the objective."""


@dataclass(frozen=True)
class Term:
    name: str
    value: float
    measure: float
    """The value before it was weighted."""


@dataclass(frozen=True)
class Support:
    status: Status
    objective: float = 0.0
    rows: tuple[CitedRow, ...] = ()
    """In reading order: a row comes before the one that it joins."""
    edges: tuple[Link, ...] = ()
    terms: tuple[Term, ...] = ()
    """Their values add up to the objective."""
    uncovered: tuple[str, ...] = ()
    """The chunks of the stem that no row covers."""
    premises: tuple[str, ...] = ()
    """The stem's own statements that lead from the thing asked about to the rows."""
    survey: Mapping[str, float] = field(default_factory=dict)
    """What all the candidate rows together say of the option. It is no part of the objective."""
    variables: int = field(default=0, compare=False)
    constraints: int = field(default=0, compare=False)

    @property
    def complete(self) -> bool:
        """Whether whole values lead from question to option, joined and rightly directed."""
        names = {term.name for term in self.terms}
        return bool(names & {"record-path", "closed-proof"}) and "wrong-way" not in names

    def __bool__(self) -> bool:
        return bool(self.rows)
