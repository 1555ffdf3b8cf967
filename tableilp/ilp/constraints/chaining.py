"""Families 44 and 45 of the published model: evidence chaining."""

from tableilp.ilp.algebra import at_most, both_need_one
from tableilp.ilp.constraints.linking import Constraints
from tableilp.ilp.variables import Variables, grouped


def table_cap(x: Variables) -> Constraints:
    """44 [28]: four tables. Sum of x_t <= 4."""
    yield at_most(x.limits.tables, [x.table[table] for table in x.evidence.tables])


def tables_join(x: Variables) -> Constraints:
    """45 [57]: two active tables that could join, do. x_t + x_t' - 1 <= sum of their joins."""
    between = grouped(
        (tuple(sorted({x.table_of(join.source[0]), x.table_of(join.target[0])})), x.join[number])
        for number, join in enumerate(x.evidence.joins)
    )
    for tables, joins in between.items():
        if len(tables) == 2:
            yield both_need_one(x.table[tables[0]], x.table[tables[1]], joins)
