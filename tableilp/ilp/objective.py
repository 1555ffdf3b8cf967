"""Which variable carries which terms. A coefficient is the weighted sum of its terms."""

from collections.abc import Iterator, Mapping

from tableilp.align.evidence import Terms
from tableilp.ilp.variables import Variables

PRECISION = 10_000  # each weighted term is a whole number of ten-thousandths


def weighted(terms: Terms, weights: Mapping[str, float]) -> dict[str, int]:
    return {
        name: round(weights.get(name, 0.0) * value * PRECISION) for name, value in terms.items()
    }


def measured(x: Variables, weights: Mapping[str, float]) -> Iterator[tuple[int, Terms]]:
    """Terms that alignment measured, then those that a variable earns by being active."""
    evidence = x.evidence
    for number, row in evidence.rows.items():  # first, because engines branch on them first
        yield x.row[number], row.terms
    for edge, variable in x.question_edges + x.option_edges:
        yield variable, edge.terms
    for number in x.ends:
        yield x.end[number], evidence.rows[number].end_terms
    for number, path in enumerate(evidence.paths):
        yield x.lead[number], path.lead_terms
    for kind, parts in (
        (x.join, [join.terms for join in evidence.joins]),
        (x.path, [path.terms for path in evidence.paths]),
        (x.relation, [match.terms for match in evidence.relations]),
    ):
        yield from ((kind[number], terms) for number, terms in enumerate(parts))
    for number, table in evidence.tables.items():
        if table.terms:
            yield x.table[number], table.terms
    for kind, phrases, aligned in (
        (x.token, evidence.chunks, x.token_edges),
        (x.piece, evidence.pieces, x.piece_edges),
    ):
        yield from ((kind[i], phrases[i].terms) for i in aligned if phrases[i].terms)
    yield from _structure(x, weights)


def _structure(x: Variables, weights: Mapping[str, float]) -> Iterator[tuple[int, Terms]]:
    if "closed-proof" in weights and x.derivations:
        yield x.closed[()], {"closed-proof": 1.0}
    for part in range(len(x.evidence.parts)):
        yield x.unproved[part], x.evidence.part_terms
    if "column" in weights:
        for column, table in x.table_of_column.items():
            yield x.column[column], {"column": 1 / x.evidence.tables[table].width}
    if "header" in weights:
        yield from ((x.header[column], {"header": 1.0}) for column in x.header_edges)
    if "near-tokens" in weights:
        for number, pair in enumerate(x.near_pairs):
            yield x.near[number], {"near-tokens": 1 / (pair.distance + 1)}
    for bonus in ("used", "type"):
        if f"which-{bonus}" in weights and x.evidence.short_options:
            yield x.which[bonus], {f"which-{bonus}": 1.0}
