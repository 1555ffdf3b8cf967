"""Evidence built by hand, and the slow twin of the engines: enumeration.

Rows and columns from 0 belong to table 0, those from 10 to table 1, and so on. A chunk's number is
its position in the stem.
"""

from tableilp.align.evidence import (
    ANY,
    Edge,
    Evidence,
    Join,
    Path,
    Phrase,
    RowEvidence,
    TableEvidence,
)


def edge(phrase, row, column, on="cell", **traits):
    return Edge(phrase, column // 10, row, column, on, 1.0, {"edge": 1.0}, **traits)


def header(phrase, column, row=ANY):
    return edge(phrase, row, column, "header")


def join(source, target):
    return Join(source, target, 1.0, {"join": 1.0})


def path(rows, joins, entry, leave, **terms):
    return Path(tuple(rows), tuple(joins), entry, leave, terms, {"lead": 1.0})


def evidence(question=(), option=(), joins=(), contents=None, keys=(), **rest):
    """The rows and tables that the edges touch. Chunk 0 is a which-term, and chunk 9 repeats it."""
    cells = [(e.row, e.column) for e in (*question, *option) if e.row != ANY]
    cells += [cell for each in joins for cell in each[:2]]
    rows = {
        row: RowEvidence(row // 10, {"row": 1.0}, {"end": 1.0}, (contents or {}).get(row, {}))
        for row, _ in sorted(cells)
    }
    tables = {
        row.table: TableEvidence({}, 3, frozenset(k for k in keys if k // 10 == row.table))
        for row in rows.values()
    }
    chunks = [
        Phrase(f"word{i % 9}", f"word{i % 9}", 6 * i, i, {"token": 1}, i == 0) for i in range(10)
    ]
    pieces = [Phrase(f"piece{i}", f"piece{i}", 7 * i, i, {}) for i in range(2)]
    return Evidence(chunks, pieces, tables, rows, list(question), list(option), list(joins), **rest)


def solutions(size, constraints):
    """Every set of active variables that meets the constraints, each checked once it is decided."""
    decided_by = {last: [] for last in range(-1, size)}
    for constraint in constraints:
        decided_by[max(constraint.variables, default=-1)].append(constraint)
    found = [frozenset()]
    for variable, due in decided_by.items():
        if variable >= 0:
            found += [active | {variable} for active in found]
        found = [active for active in found if all(each.holds(active) for each in due)]
    return set(found)
