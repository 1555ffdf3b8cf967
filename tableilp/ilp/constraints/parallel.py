"""Families 40 to 43 of the published model: parallel evidence."""

from itertools import combinations

from tableilp.ilp.algebra import at_most, both_need_one
from tableilp.ilp.constraints.linking import Constraints
from tableilp.ilp.variables import Variables


def row_cap(x: Variables) -> Constraints:
    """40 [29]: four rows of a table. Sum of x_r <= 4 x_t."""
    for table, rows in x.rows_of_table.items():
        yield at_most(x.limits.rows_per_table, [x.row[row] for row in rows], when=x.table[table])


def same_columns(x: Variables) -> Constraints:
    """41 [55]: a table's active rows use the same columns. x_(r,k) >= x_r + x_k - 1."""
    for number, row in x.evidence.rows.items():
        for column in x.columns_of_table.get(row.table, ()):
            cell = [x.cell[number, column]] if (number, column) in x.edges_at else []
            yield both_need_one(x.row[number], x.column[column], cell)


def rows_differ(x: Variables) -> Constraints:
    """42 [56]: they differ in an active column. x_r + x_r' - 1 <= sum of x_k where they differ."""
    for table, rows in x.rows_of_table.items():
        columns = x.columns_of_table.get(table, [])
        for one, other in combinations(rows, 2):
            first, second = x.evidence.rows[one].contents, x.evidence.rows[other].contents
            differing = [x.column[k] for k in columns if first.get(k) != second.get(k)]
            yield both_need_one(x.row[one], x.row[other], differing)


def single_row_answer(x: Variables) -> Constraints:
    """43 [C]: with one row for each table, the option has one edge. E(m) <= 1."""
    if x.limits.rows_per_table == 1:
        yield at_most(1, [edge for _, edge in x.option_edges])
