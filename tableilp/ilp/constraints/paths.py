"""The families that mend the published model: every row lies on a path, and nothing pays twice.

z_p is a path, x_r a row, j a join, t_r a row that reaches the option, l_p the lead path.
"""

from itertools import combinations

from tableilp.ilp.algebra import (
    at_most,
    both_need_one,
    exactly_one,
    implies,
    needs_one,
    weighs_at_least,
)
from tableilp.ilp.constraints.linking import Constraints
from tableilp.ilp.variables import Variables, grouped

CLOSED_ASKING, CLOSED_STEM, CLOSED_OPTION, PART_COVERAGE = 55, 50, 75, 50  # per cent


def path_on(x: Variables) -> Constraints:
    """A path uses its rows, joins and end. Sum of z_p from one start row that use u <= u."""
    uses = grouped(
        ((path.rows[0], part), x.path[number])
        for number, path in enumerate(x.evidence.paths)
        for part in (
            *[x.row[row] for row in path.rows[1:]],
            *[x.join[join] for join in path.joins],
            x.end[path.rows[-1]],
        )
    )
    return (at_most(1, paths, when=part) for (_, part), paths in uses.items())


def row_on_path(x: Variables) -> Constraints:
    """True connectivity: a row leads from question to option. x_r <= sum of z_p through r."""
    paths = enumerate(x.evidence.paths)
    through = grouped((row, x.path[number]) for number, path in paths for row in path.rows)
    return (needs_one(x.row[row], through.get(row, [])) for row in x.evidence.rows)


def one_successor(x: Variables) -> Constraints:
    """A row either reaches the option or joins one next row. t_r + sum of j from r = x_r."""
    onward = [(join.source[0], x.join[number]) for number, join in enumerate(x.evidence.joins)]
    for row, choices in grouped([*onward, *((row, x.end[row]) for row in x.ends)]).items():
        yield exactly_one(choices, when=x.row[row])


def one_lead(x: Variables) -> Constraints:
    """One path leads, and earns the terms that are paid once. Sum of l_p = x_m; l_p <= z_p."""
    paths = range(len(x.evidence.paths))
    yield exactly_one([x.lead[path] for path in paths], when=x.option)
    yield from (implies(x.lead[path], x.path[path]) for path in paths)


def graph_row_cap(x: Variables) -> Constraints:
    """Four rows in all. Sum of x_r <= 4 x_m."""
    yield at_most(x.limits.rows, [x.row[row] for row in x.evidence.rows], when=x.option)


def word_paid_once(x: Variables) -> Constraints:
    """A chunk or piece earns by one edge, however many rows hold it. E(i) <= 1; E(p) <= 1."""
    for edges in (*x.token_edges.values(), *x.piece_edges.values()):
        if len(edges) > 1:
            yield at_most(1, edges)


def question_edge_in_row(x: Variables) -> Constraints:
    """An edge needs its row, which takes a repeated word once. Sum of the word's e in r <= x_r."""
    chunks = x.evidence.chunks
    edges = grouped(((e.row, chunks[e.phrase].key), variable) for e, variable in x.question_edges)
    return (at_most(1, each, when=x.row[row]) for (row, _), each in edges.items())


def option_edge_at_end(x: Variables) -> Constraints:
    """Only a row that ends a path earns for the option. e <= t_r."""
    return (implies(variable, x.end[edge.row]) for edge, variable in x.option_edges)


def header_in_use(x: Variables) -> Constraints:
    """A header counts only above a cell in use. e <= the paths, joins and exact edges at it."""
    headers = [(edge, variable) for edge, variable in x.question_edges if edge.on == "header"]
    if not headers:
        return
    paths = enumerate(x.evidence.paths)
    uses = [((e.row, e.column), x.path[i]) for i, path in paths for e in (path.entry, path.exit)]
    uses += [((e.row, e.column), variable) for e, variable in x.question_edges if e.exact]
    at = grouped(uses)
    for edge, variable in headers:
        cell = edge.row, edge.column
        yield needs_one(variable, at.get(cell, []) + x.joins_at.get(cell, []))


def header_word_once(x: Variables) -> Constraints:
    """A header word answers one chunk, so "boss of the boss" takes two rows. Sum of e <= x_r."""
    edges = grouped(
        ((e.row, e.word), variable) for e, variable in x.question_edges if e.on != "cell"
    )
    return (at_most(1, each, when=x.row[row]) for (row, _), each in edges.items() if len(each) > 1)


def name_starts_once(x: Variables) -> Constraints:
    """A name starts one path for each part of the option. Sum of the named z_p from it <= parts."""
    paths = enumerate(x.evidence.paths)
    named = grouped((p.entry.phrase, x.path[i]) for i, p in paths if "named-path" in p.terms)
    parts = max(len(x.evidence.parts), 1)
    return (at_most(parts, each) for each in named.values() if len(each) > parts)


def every_part(x: Variables) -> Constraints:
    """Each part of an option is matched by rows that the question leads to, or is marked unproved.

    The mean weight of the edges to a part's pieces + u_k / 2 >= x_m / 2.
    """
    for number, part in enumerate(x.evidence.parts):
        shares = [
            (variable, round(100 * edge.weight / len(part)))
            for edge, variable in x.option_edges
            if edge.phrase in part
        ]
        shares.append((x.unproved[number], PART_COVERAGE))
        yield weighs_at_least(PART_COVERAGE, shares, when=x.option)


def closed_proof(x: Variables) -> Constraints:
    """A closed proof starts from a name, has one end, and joins each cell that no word matches.

    c <= sum of those z_p;  c + t_r + t_r' <= 2;  c + x_r - 1 <= the joins at each open cell of r;
    its edges cover half of the stem and of the sentence that asks, its names, and the option;
    c + u <= 1 for each sideways join and each row that denies or contradicts.
    """
    if not x.derivations:
        return
    closed = x.closed[()]
    yield needs_one(closed, [x.path[number] for number in x.derivations])
    for coverage, least in (("asking-coverage", CLOSED_ASKING), ("question-coverage", CLOSED_STEM)):
        shares = [(e, round(100 * edge.terms.get(coverage, 0))) for edge, e in x.question_edges]
        yield weighs_at_least(least, shares, when=closed)
    yield from (needs_one(closed, x.token_edges.get(name, [])) for name in x.evidence.names)
    pieces = len({piece.key for piece in x.evidence.pieces})
    shares = [(e, round(100 * edge.weight / pieces)) for edge, e in x.option_edges]
    yield weighs_at_least(CLOSED_OPTION, shares, when=closed)
    unsound = [x.join[number] for number, join in enumerate(x.evidence.joins) if join.sideways]
    rows = x.evidence.rows.items()
    unsound += [x.row[number] for number, row in rows if {"denial", "wrong-trend"} & {*row.terms}]
    yield from (at_most(1, [closed, part]) for part in unsound)
    yield from (at_most(2, [closed, x.end[a], x.end[b]]) for a, b in combinations(x.ends, 2))
    for number, row in rows:
        for column in row.open_columns or ():
            yield both_need_one(closed, x.row[number], x.joins_at.get((number, column), []))
