"""Families 25 to 39 of the published model: basic lookup. Each cap is tied to its indicator."""

from operator import itemgetter

from tableilp.ilp.algebra import at_least, at_most, both_need_one, exactly_one, needs_one
from tableilp.ilp.constraints.linking import Constraints
from tableilp.ilp.variables import Variables, grouped


def one_option(x: Variables) -> Constraints:
    """25 [27]: sum of x_m = 1. Each option has a program of its own, so this fixes it."""
    yield exactly_one([x.option])


def question_used(x: Variables) -> Constraints:
    """26 [30]: sum of x_i >= 1."""
    yield at_least(1, [x.token[token] for token in x.token_edges])


def token_degree(x: Variables) -> Constraints:
    """27 [46]: no token dominates. E(i) <= 2 x_i."""
    for token, edges in x.token_edges.items():
        yield at_most(x.limits.edges_per_token, edges, when=x.token[token])


def cell_degree(x: Variables) -> Constraints:
    """28 [prose]: no cell dominates. E(c) <= 2 x_c."""
    for cell, edges in x.edges_at.items():
        yield at_most(x.limits.edges_per_cell, edges, when=x.cell[cell])


def row_two_cells(x: Variables) -> Constraints:
    """29 [16, 52]: a row links two things. Sum of its cells >= 2 x_r."""
    for row in x.evidence.rows:
        yield at_least(x.limits.cells_per_row, x.cells_of_row.get(row, []), when=x.row[row])


def row_input(x: Variables) -> Constraints:
    """30 [53]: a row touches more than the option. x_r <= Q(r) + J(r)."""
    inputs = x.summed(itemgetter(0), x.question_at, x.joins_at)
    return (needs_one(x.row[row], inputs.get(row, [])) for row in x.evidence.rows)


def row_output(x: Variables) -> Constraints:
    """31 [54]: a row touches more than the question. x_r <= A(r) + J(r)."""
    outputs = x.summed(itemgetter(0), x.option_at, x.joins_at)
    return (needs_one(x.row[row], outputs.get(row, [])) for row in x.evidence.rows)


def key_used(x: Variables) -> Constraints:
    """32 [C]: a table with keys uses one. x_t <= sum of its key columns."""
    for number, table in x.evidence.tables.items():
        if table.keys:
            keys = sorted(table.keys.intersection(x.table_of_column))
            yield needs_one(x.table[number], [x.column[key] for key in keys])


def option_column_cap(x: Variables) -> Constraints:
    """33 [41]: the option uses two columns of a table. Sum of u_mk <= 2 u_mt."""
    for table, columns in x.option_columns.items():
        yield at_most(x.limits.option_columns, columns, when=x.option_table[table])


def option_table_cap(x: Variables) -> Constraints:
    """34 [38]: two answer tables. Sum of u_mt <= 2 x_m."""
    tables = [x.option_table[table] for table in x.option_columns]
    yield at_most(x.limits.option_tables, tables, when=x.option)


def answer_table_input(x: Variables) -> Constraints:
    """35 [37]: an answer table has other evidence. u_mt <= Q(t) + J(t).

    Implied by row-input, given the linking families.
    """
    inputs = x.summed(lambda cell: x.table_of(cell[0]), x.question_at, x.joins_at)
    return (needs_one(x.option_table[table], inputs.get(table, [])) for table in x.option_columns)


def piece_column_cap(x: Variables) -> Constraints:
    """36 [C]: a piece uses one column of a table. Sum of u_pk <= u_pt."""
    return (
        at_most(1, columns, when=x.piece_table[key]) for key, columns in x.piece_columns.items()
    )


def pieces_together(x: Variables) -> Constraints:
    """37 [C]: an answer table holds every active piece. u_mt + x_p - u_pt <= 1."""
    for table in x.option_columns:
        for piece in x.piece_edges:
            held = [x.piece_table[piece, table]] if (piece, table) in x.piece_columns else []
            yield both_need_one(x.option_table[table], x.piece[piece], held)


def far_tokens(x: Variables) -> Constraints:
    """38 [47]: distant tokens share no cell. Sum of e <= x_c, over tokens all far apart."""
    reach = x.limits.near_distance
    for cell, tokens in x.tokens_at.items():
        covered: set[tuple[tuple[int, int], ...]] = set()
        for i, first in enumerate(tokens):
            for j, second in enumerate(tokens[i + 1 :], i + 1):
                if second[0] - first[0] > reach and (first, second) not in covered:
                    apart = [first, second]
                    for token in tokens[j + 1 :]:
                        if token[0] - apart[-1][0] > reach:
                            apart.append(token)
                    covered.update((one, other) for one in apart for other in apart)
                    yield at_most(1, [edge for _, edge in apart], when=x.cell[cell])


def near_tokens(x: Variables) -> Constraints:
    """39 [48]: the bonus needs both edges. Sum over j of z_ijc <= e_ic, and sum of z <= x_c.

    That is the pairwise form tightened for a cell of two edges; with more, it scales.
    """
    degree = x.limits.edges_per_cell
    pairs = list(enumerate(x.near_pairs))
    for edge, bonuses in grouped((e, x.near[i]) for i, pair in pairs for e in pair[:2]).items():
        yield at_most(degree - 1, bonuses, when=edge)
    for cell, bonuses in grouped((pair.cell, x.near[i]) for i, pair in pairs).items():
        yield at_most(degree * (degree - 1) // 2, bonuses, when=x.cell[cell])
