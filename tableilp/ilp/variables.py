"""The binary variables of one option's program, and the groupings that families sum over.

A variable comes into being when a family or a weighted term first asks for it, so a solver pays
only for what it uses. Names follow the paper's: token i, piece p, option m, cell c, header h,
column k, row r, table t, edge e.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from tableilp.align.evidence import ANY, Cell, Edge, Evidence
from tableilp.ilp.settings import Limits

K = TypeVar("K")
Name = tuple[str, Hashable]


class Kind(dict[Any, int]):
    """The variables of one kind, by key."""

    def __init__(self, kind: str, names: list[Name]) -> None:
        self.kind, self.names = kind, names

    def __missing__(self, key: Hashable) -> int:
        self[key] = variable = len(self.names)
        self.names.append((self.kind, key))
        return variable


class Near(NamedTuple):
    """Two question edges from neighbouring tokens into one cell."""

    first: int
    second: int
    cell: Cell
    distance: int


def grouped(pairs: Iterable[tuple[K, int]]) -> dict[K, list[int]]:
    groups = defaultdict(list)
    for key, variable in pairs:
        groups[key].append(variable)
    return dict(groups)


class Variables:
    def __init__(self, evidence: Evidence, limits: Limits) -> None:
        self.evidence, self.limits = evidence, limits
        self.names: list[Name] = []
        self.option = Kind("option", self.names)[()]
        self.row = Kind("row", self.names)
        self.end = Kind("end", self.names)
        """The row reaches the option."""
        self.lead = Kind("lead", self.names)
        self.closed = Kind("closed", self.names)
        """The graph is a derivation from a name, with no cell left open."""
        self.unproved = Kind("unproved", self.names)
        """No row holds this part of the option."""
        self.path = Kind("path", self.names)
        self.join = Kind("join", self.names)
        self.question_edge = Kind("question_edge", self.names)
        self.option_edge = Kind("option_edge", self.names)
        self.token = Kind("token", self.names)
        self.piece = Kind("piece", self.names)
        self.cell = Kind("cell", self.names)
        self.header = Kind("header", self.names)
        self.column = Kind("column", self.names)
        self.table = Kind("table", self.names)
        self.option_column = Kind("option_column", self.names)
        self.option_table = Kind("option_table", self.names)
        self.piece_column = Kind("piece_column", self.names)
        self.piece_table = Kind("piece_table", self.names)
        self.near = Kind("near", self.names)
        self.which = Kind("which", self.names)
        self.relation = Kind("relation", self.names)

    @cached_property
    def question_edges(self) -> list[tuple[Edge, int]]:
        return [(e, self.question_edge[i]) for i, e in enumerate(self.evidence.question_edges)]

    @cached_property
    def option_edges(self) -> list[tuple[Edge, int]]:
        return [(e, self.option_edge[i]) for i, e in enumerate(self.evidence.option_edges)]

    def _cell_edges(self, edges: list[tuple[Edge, int]]) -> Iterator[tuple[Cell, int]]:
        return (((e.row, e.column), variable) for e, variable in edges if e.on == "cell")

    @cached_property
    def question_at(self) -> dict[Cell, list[int]]:
        return grouped(self._cell_edges(self.question_edges))

    @cached_property
    def option_at(self) -> dict[Cell, list[int]]:
        return grouped(self._cell_edges(self.option_edges))

    @cached_property
    def joins_at(self) -> dict[Cell, list[int]]:
        joins = enumerate(self.evidence.joins)
        return grouped((cell, self.join[i]) for i, join in joins for cell in join[:2])

    @cached_property
    def edges_at(self) -> dict[Cell, list[int]]:
        """E(c): every edge and join at each cell."""
        return self.summed(lambda cell: cell, self.question_at, self.option_at, self.joins_at)

    def summed(self, owner: Any, *sums: dict[Cell, list[int]]) -> dict[Any, list[int]]:
        """The variables at cells, gathered by each cell's owner, each once."""
        pairs = ((owner(c), v) for each in sums for c, variables in each.items() for v in variables)
        return grouped(dict.fromkeys(pairs))

    @cached_property
    def header_edges(self) -> dict[int, list[int]]:
        edges = self.question_edges + self.option_edges
        return grouped((edge.column, variable) for edge, variable in edges if edge.on == "header")

    @cached_property
    def token_edges(self) -> dict[int, list[int]]:
        return grouped((edge.phrase, variable) for edge, variable in self.question_edges)

    @cached_property
    def piece_edges(self) -> dict[int, list[int]]:
        return grouped((edge.phrase, variable) for edge, variable in self.option_edges)

    @cached_property
    def table_of_column(self) -> dict[int, int]:
        edges = self.evidence.question_edges + self.evidence.option_edges
        tables = {edge.column: edge.table for edge in edges if edge.column != ANY}
        return tables | {column: self.table_of(row) for row, column in self.edges_at}

    def table_of(self, row: int) -> int:
        return self.evidence.rows[row].table

    @cached_property
    def rows_of_table(self) -> dict[int, list[int]]:
        return grouped((row.table, number) for number, row in self.evidence.rows.items())

    @cached_property
    def cells_of_row(self) -> dict[int, list[int]]:
        return grouped((cell[0], self.cell[cell]) for cell in self.edges_at)

    @cached_property
    def cells_of_column(self) -> dict[int, list[int]]:
        return grouped((cell[1], self.cell[cell]) for cell in self.edges_at)

    @cached_property
    def columns_of_table(self) -> dict[int, list[int]]:
        return grouped((table, column) for column, table in self.table_of_column.items())

    @cached_property
    def option_column_edges(self) -> dict[int, list[int]]:
        return grouped((edge.column, variable) for edge, variable in self.option_edges)

    @cached_property
    def option_columns(self) -> dict[int, list[int]]:
        """By table: the u_mk of its columns."""
        columns = self.option_column_edges
        return grouped((self.table_of_column[k], self.option_column[k]) for k in columns)

    @cached_property
    def piece_column_edges(self) -> dict[tuple[int, int], list[int]]:
        return grouped(((e.phrase, e.column), variable) for e, variable in self.option_edges)

    @cached_property
    def piece_columns(self) -> dict[tuple[int, int], list[int]]:
        """By piece and table: the u_pk of its columns."""
        return grouped(
            ((piece, self.table_of_column[column]), self.piece_column[piece, column])
            for piece, column in self.piece_column_edges
        )

    @cached_property
    def tokens_at(self) -> dict[Cell, list[tuple[int, int]]]:
        """For each cell, the position and edge of each token aligned with it, in order."""
        found = defaultdict(list)
        for edge, variable in self.question_edges:
            if edge.on == "cell":
                position = self.evidence.chunks[edge.phrase].position
                found[edge.row, edge.column].append((position, variable))
        return {cell: sorted(tokens) for cell, tokens in found.items()}

    @cached_property
    def near_pairs(self) -> list[Near]:
        return [
            Near(first, second, cell, later - earlier)
            for cell, tokens in self.tokens_at.items()
            for (earlier, first), (later, second) in combinations(tokens, 2)
            if later - earlier <= self.limits.near_distance
        ]

    @cached_property
    def derivations(self) -> list[int]:
        """The paths of sentences that lead from a name to a whole value, the right way round."""
        return [
            number
            for number, path in enumerate(self.evidence.paths)
            if "named-path" in path.terms and "wrong-way" not in path.terms
            if all(self.evidence.rows[row].open_columns is not None for row in path.rows)
        ]

    @cached_property
    def ends(self) -> list[int]:
        """The rows at which some path ends."""
        return sorted({path.rows[-1] for path in self.evidence.paths})
