"""Families 1 to 24 of the published model: "on" forces the parent, "support" demands a child.

Numbers in brackets are the paper's equations; [C] marks what only its authors' code has.
"""

from collections.abc import Iterator

from tableilp.ilp.algebra import Constraint, implies, needs_one
from tableilp.ilp.variables import Kind, Variables

Constraints = Iterator[Constraint]


def _on(children: dict, parents: Kind) -> Constraints:
    return (implies(child, parents[key]) for key, each in children.items() for child in each)


def _support(children: dict, parents: Kind) -> Constraints:
    return (needs_one(parents[key], each) for key, each in children.items())


def _rows(x: Variables) -> dict[int, list[int]]:
    return {t: [x.row[row] for row in x.rows_of_table.get(t, ())] for t in x.evidence.tables}


def cell_on(x: Variables) -> Constraints:
    """1 [31]: e <= x_c, for each edge at c."""
    return _on(x.edges_at, x.cell)


def cell_support(x: Variables) -> Constraints:
    """2 [31]: x_c <= E(c). Every edge weighs 0.1 or more, so this replaces the big-M form."""
    return _support(x.edges_at, x.cell)


def header_on(x: Variables) -> Constraints:
    """3 [17]: e <= x_h."""
    return _on(x.header_edges, x.header)


def header_support(x: Variables) -> Constraints:
    """4 [18, 32]: x_h <= E(h)."""
    return _support(x.header_edges, x.header)


def column_on(x: Variables) -> Constraints:
    """5 [19]: x_c <= x_k."""
    return _on(x.cells_of_column, x.column)


def column_support(x: Variables) -> Constraints:
    """6 [20, 33]: x_k <= sum of its cells."""
    return _support({k: x.cells_of_column.get(k, []) for k in x.table_of_column}, x.column)


def header_column_on(x: Variables) -> Constraints:
    """7 [19]: x_h <= x_k."""
    return (implies(x.header[column], x.column[column]) for column in x.header_edges)


def row_on(x: Variables) -> Constraints:
    """8 [15]: x_c <= x_r."""
    return _on(x.cells_of_row, x.row)


def table_on(x: Variables) -> Constraints:
    """9 [21, 35]: x_r <= x_t."""
    return _on(_rows(x), x.table)


def table_support(x: Variables) -> Constraints:
    """10 [22, 36]: x_t <= sum of its rows."""
    return _support(_rows(x), x.table)


def token_on(x: Variables) -> Constraints:
    """11 [25]: e <= x_i."""
    return _on(x.token_edges, x.token)


def token_support(x: Variables) -> Constraints:
    """12 [26]: x_i <= E(i)."""
    return _support(x.token_edges, x.token)


def option_on(x: Variables) -> Constraints:
    """13 [23]: e <= x_m."""
    return (implies(edge, x.option) for _, edge in x.option_edges)


def option_support(x: Variables) -> Constraints:
    """14 [24]: x_m <= E(m)."""
    yield needs_one(x.option, [edge for _, edge in x.option_edges])


def piece_on(x: Variables) -> Constraints:
    """15 [C]: e <= x_p."""
    return _on(x.piece_edges, x.piece)


def piece_support(x: Variables) -> Constraints:
    """16 [C]: x_p <= E(p)."""
    return _support(x.piece_edges, x.piece)


def option_column_on(x: Variables) -> Constraints:
    """17 [39]: e <= u_mk, for each edge from the option to k's cells or header."""
    return _on(x.option_column_edges, x.option_column)


def option_column_support(x: Variables) -> Constraints:
    """18 [40]: u_mk <= sum of those edges."""
    return _support(x.option_column_edges, x.option_column)


def option_table_on(x: Variables) -> Constraints:
    """19 [42]: u_mk <= u_mt."""
    return _on(x.option_columns, x.option_table)


def option_table_support(x: Variables) -> Constraints:
    """20 [43]: u_mt <= sum of u_mk over t's columns."""
    return _support(x.option_columns, x.option_table)


def piece_column_on(x: Variables) -> Constraints:
    """21 [C]: e <= u_pk, for each edge from p to k's cells or header."""
    return _on(x.piece_column_edges, x.piece_column)


def piece_column_support(x: Variables) -> Constraints:
    """22 [C]: u_pk <= sum of those edges."""
    return _support(x.piece_column_edges, x.piece_column)


def piece_table_on(x: Variables) -> Constraints:
    """23 [C]: u_pk <= u_pt."""
    return _on(x.piece_columns, x.piece_table)


def piece_table_support(x: Variables) -> Constraints:
    """24 [C]: u_pt <= sum of u_pk over t's columns."""
    return _support(x.piece_columns, x.piece_table)
