"""By enumeration: which families others imply, and that tight forms lose no integer solution."""

from itertools import combinations, permutations

import pytest
from handmade import edge, evidence, header, join, solutions

from tableilp.ilp.algebra import Constraint
from tableilp.ilp.constraints import FAMILIES
from tableilp.ilp.settings import Limits
from tableilp.ilp.variables import Variables

# Row 0 joins row 10. Table 1 can also answer by its header alone.
CHAIN = evidence([edge(0, 0, 0)], [edge(0, 10, 11), header(1, 11)], [join((0, 1), (10, 10))])
TWO_TABLES = evidence(option=[edge(0, 0, 0), edge(1, 0, 0), edge(0, 10, 10)])
IMPLIED_BY = {
    "cell-on": (CHAIN, "cell-degree"),
    "token-on": (CHAIN, "token-degree"),
    "table-on": (CHAIN, "row-cap"),
    "option-on": (CHAIN, "one-option"),
    "option-table-on": (TWO_TABLES, "option-column-cap"),
    "piece-table-on": (TWO_TABLES, "piece-column-cap"),
    "answer-table-input": (
        CHAIN,
        """row-input cell-on row-on header-on header-column-on column-support
        option-column-support option-table-support""",
    ),
    "option-table-support": (
        TWO_TABLES,
        """pieces-together one-option option-support piece-on piece-table-support
        piece-column-support option-column-on""",
    ),
    "piece-support": (
        TWO_TABLES,
        """pieces-together one-option option-support option-column-on option-table-on
        piece-table-support piece-column-support""",
    ),
}


def build(x, families):
    return [constraint for family in families.split() for constraint in FAMILIES[family](x)]


@pytest.mark.parametrize("family", IMPLIED_BY)
def test_family_is_implied_by_these_and_no_fewer(family):
    found, premises = IMPLIED_BY[family]

    def follows(given):
        x = Variables(found, Limits())
        known, claimed = build(x, given), build(x, family)
        admitted = solutions(len(x.names), known)
        assert len(admitted) > 1
        return all(constraint.holds(active) for active in admitted for constraint in claimed)

    assert follows(premises)
    for premise in premises.split():
        assert not follows(" ".join(set(premises.split()) - {premise})), premise


def assert_same_solutions(x, given, family, published):
    known, tight = build(x, given), build(x, family)
    expected = solutions(len(x.names), known + published)
    assert solutions(len(x.names), known + tight) == expected
    assert expected < solutions(len(x.names), known)


def crowded_cell(positions):
    """The tokens and the option at one cell, and the outer two tokens at another."""
    question = [edge(token, 0, 0) for token in positions]
    return evidence(
        [*question, edge(positions[0], 0, 1), edge(positions[-1], 0, 1)], [edge(0, 0, 0)]
    )


POSITIONS = pytest.mark.parametrize(
    "positions", [(0, 3, 4), (0, 1, 4, 8), (0, 4, 5, 8, 9), (0, 1, 2, 3, 7)], ids=str
)
DEGREES = pytest.mark.parametrize("degree", [2, 3])


@POSITIONS
@DEGREES
def test_far_tokens_equals_its_pairwise_form(positions, degree):
    x = Variables(crowded_cell(positions), Limits(edges_per_cell=degree))
    published = [
        Constraint((first, second), (1, 1), 1)
        for (one, first), (other, second) in combinations(x.question_edges, 2)
        if one.column == other.column and abs(one.phrase - other.phrase) >= 4
    ]
    assert_same_solutions(x, "cell-on cell-support cell-degree", "far-tokens", published)


@POSITIONS
@pytest.mark.parametrize("degree", [1, 2, 3])
def test_near_tokens_equals_its_pairwise_form(positions, degree):
    x = Variables(crowded_cell(positions), Limits(edges_per_cell=degree))
    bonus = {(pair.first, pair.second): x.near[i] for i, pair in enumerate(x.near_pairs)}
    published = [
        Constraint((bonus[first, second], each), (1, -1), 0)
        for (one, first), (other, second) in combinations(x.question_edges, 2)
        if one.column == other.column and abs(one.phrase - other.phrase) <= 3
        for each in (first, second)
    ]
    assert len(published) == 2 * len(bonus)
    assert_same_solutions(x, "cell-on cell-support cell-degree", "near-tokens", published)


@pytest.mark.parametrize(
    "cells",
    [
        [(0, 0), (0, 1), (1, 0), (1, 1)],
        [(0, 0), (0, 1), (1, 0), (1, 2), (2, 0), (2, 1)],
        [(0, 0), (0, 1), (1, 1), (10, 10), (11, 10)],
    ],
    ids=["full", "with gaps", "two tables"],
)
def test_same_columns_equals_its_pairwise_form(cells):
    x = Variables(evidence([*(edge(0, *cell) for cell in cells), header(1, 0)]), Limits())
    published = []
    for one, other in permutations(x.evidence.rows, 2):
        for row, column in cells:
            if row == one and one // 10 == other // 10:
                both = [x.row[one], x.row[other], x.cell[one, column]]
                twin = [x.cell[other, column]] if (other, column) in cells else []
                published.append(Constraint(both + twin, [1, 1, 1] + [-1] * len(twin), 2))
    linking = "cell-on cell-support column-on column-support row-on header-on header-column-on"
    assert_same_solutions(x, linking, "same-columns", published)
