"""A table: its schema, its rows, and how a row reads as a sentence."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
WIDE = 6  # columns; a wider row is cited by the cells in use


@dataclass(frozen=True)
class Column:
    name: str
    key: bool = False
    joins: bool = True
    splits: bool = True
    filler: bool = False
    """Part of the row's sentence, but never aligned."""

    def alternatives(self, cell: str) -> list[str]:
        """A cell's values. One wholly in [brackets] is a note, and is left out."""
        parts = [part.strip() for part in cell.split(";")] if self.splits else [cell]
        return [part for part in parts if part and not (part[0] == "[" and part[-1] == "]")]


class Relation(NamedTuple):
    left: int
    name: str
    right: int
    symmetric: bool = False
    transitive: bool = True


class DeclaredJoin(NamedTuple):
    column: int
    table: str
    other_column: str


@dataclass(frozen=True)
class Schema:
    name: str
    file: str
    """The path inside its tablestore."""
    columns: tuple[Column, ...]
    reads: str = ""
    relations: tuple[Relation, ...] = ()
    joins: tuple[DeclaredJoin, ...] = ()

    @cached_property
    def plain(self) -> bool:
        """Whether rows are records under headers, rather than the parts of a sentence."""
        return not self.reads and not any(column.filler for column in self.columns)

    @cached_property
    def _template(self) -> list[str | int]:
        places = {same_name(column.name): place for place, column in enumerate(self.columns)}
        parts = PLACEHOLDER.split(self.reads)
        return [places[same_name(part)] if odd % 2 else part for odd, part in enumerate(parts)]

    def sentence(self, cells: Sequence[str], used: Collection[int] | None = None) -> str:
        """A row in words, given the text to show for each cell."""
        if self.reads:
            text = "".join(p if isinstance(p, str) else cells[p] for p in self._template)
        elif not self.plain:
            text = " ".join(cell for cell in cells if cell)
        else:
            shown = range(len(cells)) if used is None or len(cells) <= WIDE else sorted(used)
            text = ", ".join(
                f"{self.columns[place].name.replace('_', ' ')}: {cells[place]}"
                for place in shown
                if cells[place]
            )
        return " ".join(text.split())

    def full_sentence(self, cells: Sequence[str]) -> str:
        """A row in words, with all its alternatives."""
        return self.sentence(
            [", ".join(column.alternatives(cell)) for column, cell in zip(self.columns, cells)]
        )

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Schema":
        return cls(
            data["name"],
            data["file"],
            tuple(Column(**column) for column in data["columns"]),
            data["reads"],
            tuple(Relation(*relation) for relation in data["relations"]),
            tuple(DeclaredJoin(*join) for join in data["joins"]),
        )


class Row(NamedTuple):
    cells: tuple[str, ...]
    line: int
    id: str = ""
    """The row's own identifier, where its table has a skipped UID column."""
    unreviewed: bool = False
    """`tableilp grow` proposed it, and nobody has accepted it yet."""


@dataclass
class Table:
    schema: Schema
    rows: list[Row] = field(default_factory=list)


def same_name(header: str) -> str:
    """A header without the case and spacing that people vary."""
    return " ".join(header.replace("_", " ").casefold().split())
