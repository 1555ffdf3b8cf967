"""Everything that one option's support graph may be made of.

Each part carries its `terms`: named measures, which the solver file's weights turn into its
coefficient. Rows, columns and tables go by their numbers in the index.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Literal, NamedTuple

Terms = Mapping[str, float]
Cell = tuple[int, int]
"""A row and a column."""
ANY = -1
"""The row of a header that its whole table shares, or the column of a row's wording."""


class Phrase(NamedTuple):
    """A chunk of the stem (a token, in the paper), or a piece of the option."""

    text: str
    key: str
    """Equal for repeats of one phrase."""
    start: int
    position: int
    """Its place among the keywords."""
    terms: Terms
    which: bool = False


class Edge(NamedTuple):
    """An alignment of a phrase with a cell, a header or a row's wording."""

    phrase: int
    table: int
    row: int
    column: int
    on: Literal["cell", "header", "wording"]
    weight: float
    terms: Terms
    exact: bool = False
    """The phrase is the cell's whole value."""
    fits: bool = False
    """The text is the kind of thing that a which-term asks for."""
    word: int = 0
    """Stands for the word of the header or wording that is matched."""


class Join(NamedTuple):
    source: Cell
    target: Cell
    weight: float
    terms: Terms
    sideways: bool = False
    """Neither row is about the shared value, as two things of one kind are not about the kind."""


class Path(NamedTuple):
    """Rows that lead from a chunk of the stem to a piece of the option."""

    rows: tuple[int, ...]
    joins: tuple[int, ...]
    entry: Edge
    exit: Edge
    terms: Terms
    lead_terms: Terms
    """Paid only if this path leads the graph."""


class RowEvidence(NamedTuple):
    table: int
    terms: Terms
    end_terms: Terms = MappingProxyType({})
    """Paid only if the row reaches the option."""
    contents: Mapping[int, str] = MappingProxyType({})
    """Each column's stems, for telling rows apart."""
    open_columns: Sequence[int] | None = None
    """Those that neither stem nor option matches; None for a record, whose cells stand alone."""


class TableEvidence(NamedTuple):
    terms: Terms
    width: int
    keys: frozenset[int]


class RelationMatch(NamedTuple):
    """A table's relation, with the place where the question words it (or with none)."""

    table: int
    columns: tuple[int, int]
    terms: Terms
    misplaced_question_edges: tuple[int, ...] = ()
    misplaced_option_edges: tuple[int, ...] = ()


@dataclass(slots=True)
class Evidence:
    chunks: list[Phrase]
    pieces: list[Phrase]
    tables: dict[int, TableEvidence] = field(default_factory=dict)
    rows: dict[int, RowEvidence] = field(default_factory=dict)
    question_edges: list[Edge] = field(default_factory=list)
    option_edges: list[Edge] = field(default_factory=list)
    joins: list[Join] = field(default_factory=list)
    paths: list[Path] = field(default_factory=list)
    relations: list[RelationMatch] = field(default_factory=list)
    premises: Mapping[range, str] = field(default_factory=dict)
    """Sentences of the stem that a proof may rest on, by where they stand."""
    names: Sequence[int] = ()
    """The chunks that are names in the sentence that asks."""
    parts: Sequence[Sequence[int]] = ()
    """The pieces of each part of the option, if it has several."""
    part_terms: Terms = field(default_factory=dict)
    """What each part pays if no row holds it."""
    survey: Terms = field(default_factory=dict)
    """What all the candidate rows together say of the option."""
    short_options: bool = False
    """Every option has at most two words, so the which bonuses apply."""
