"""Each constraint family by itself, from both sides.

An assignment lists its active variables as a listing names them, with q0 for question_edge_0 and
o0 for option_edge_0.
"""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pytest
from handmade import edge, evidence, header, join, path

from tableilp.align.evidence import Evidence, RelationMatch
from tableilp.ilp.constraints import FAMILIES
from tableilp.ilp.listing import variable_names
from tableilp.ilp.program import Program
from tableilp.ilp.settings import Limits


class Case(NamedTuple):
    evidence: Evidence
    accepts: str
    rejects: str
    """Several assignments stand apart by bars."""
    limits: Limits = Limits()


# One row: two tokens at its first cell, the option at its second, and an edge at each header.
ROW = evidence(
    [edge(0, 0, 0), edge(1, 0, 0), header(2, 0)],
    [edge(0, 0, 1, fits=True), header(0, 1)],
    keys=[0, 2],
)
# Row 0 joins row 10, and row 20 stands apart.
CHAIN = evidence(
    [edge(0, 0, 0), edge(1, 20, 20)],
    [edge(0, 10, 11), edge(0, 20, 21)],
    [join((0, 1), (10, 10))],
)
FIVE_ROWS = evidence([edge(0, row, 0) for row in range(5)], [edge(0, row, 1) for row in range(5)])
FIVE_TABLES = evidence(option=[edge(0, first, first) for first in range(0, 50, 10)])
THREE_COLUMNS = evidence(option=[edge(0, 0, column) for column in range(3)])
TWO_PIECES = evidence(option=[edge(0, 0, 0), edge(1, 0, 1), edge(0, 10, 10)])
ONE_CELL = evidence([edge(token, 0, 0) for token in (0, 3, 4)], [edge(0, 0, 0)])
TWO_ROWS = evidence(
    [edge(0, 0, 0), edge(0, 1, 0), edge(1, 0, 2)],
    [edge(0, 0, 1), edge(0, 1, 1)],
    contents={0: {0: "fox", 1: "fur"}, 1: {0: "bear", 1: "fur"}},
)
RELATIONS = evidence(
    [edge(0, 0, 0), edge(1, 0, 0)],
    [edge(0, 0, 1)],
    relations=[
        RelationMatch(0, (0, 1), {}, misplaced_question_edges=(1,)),
        RelationMatch(0, (0, 2), {}, misplaced_option_edges=(0,)),
    ],
)
# Paths 0 and 1 run from rows 0 and 1 into row 10. Path 2 is row 0 alone.
Q = [edge(0, 0, 0), edge(1, 1, 0), edge(0, 1, 0), edge(9, 0, 0)]
A = [edge(0, 10, 11), edge(0, 0, 2)]
PATHS = evidence(
    Q,
    A,
    [join((0, 1), (10, 10)), join((1, 1), (10, 10))],
    paths=[
        path([0, 10], [0], Q[0], A[0], **{"named-path": 1}),
        path([1, 10], [1], Q[1], A[0], **{"named-path": 1}),
        path([0], [], Q[0], A[1], **{"named-path": 1}),
    ],
)
# The same paths over sentences. Row 10's first cell is open, and the first edge covers most.
CLOSED = replace(
    PATHS,
    rows={n: row._replace(open_columns=[10] * (n == 10)) for n, row in PATHS.rows.items()},
    question_edges=[
        Q[0]._replace(terms={"asking-coverage": 0.6, "question-coverage": 0.5}),
        *Q[1:],
    ],
    pieces=PATHS.pieces[:1],
)
SAME_WORD = evidence([header(0, 1, 0)._replace(word=7), header(1, 2, 0)._replace(word=7), Q[0]])
# Headers above a path's entry, a join, a path's exit, an exact edge and a loose edge.
HEADERS = evidence(
    [
        *(header(1, column, row) for row, column in ((0, 0), (0, 1), (10, 11), (0, 2), (10, 12))),
        edge(2, 0, 2, exact=True),
        edge(3, 10, 12),
    ],
    joins=[join((0, 1), (10, 10))],
    paths=[path([0, 10], [0], Q[0], A[0])],
)
FOUR_ROWS = "row_0 row_1 row_2 row_3"

CASES = {
    "cell-on": Case(
        CHAIN,
        "q0 cell_0_0 | join_0 cell_0_1 cell_10_10 | o0 cell_10_11",
        "q0 cell_0_1 | join_0 cell_0_1 | join_0 cell_10_10 | o0",
    ),
    "cell-support": Case(CHAIN, "cell_0_0 q0 | cell_10_10 join_0", "cell_0_0 q1 | cell_10_10 o0"),
    "header-on": Case(ROW, "q2 header_0 | o1 header_1", "q2 header_1 | o1 header_0"),
    "header-support": Case(ROW, "header_0 q2 | header_1 o1", "header_0 o1"),
    "column-on": Case(ROW, "cell_0_0 column_0", "cell_0_0 column_1"),
    "column-support": Case(TWO_ROWS, "column_0 cell_1_0", "column_0 cell_1_1"),
    "header-column-on": Case(ROW, "header_0 column_0", "header_0 column_1"),
    "row-on": Case(TWO_ROWS, "cell_0_1 row_0", "cell_0_1 row_1"),
    "table-on": Case(CHAIN, "row_10 table_1", "row_10 table_0"),
    "table-support": Case(CHAIN, "table_1 row_10", "table_1 row_0"),
    "token-on": Case(ROW, "q1 token_1", "q1 token_0 | q2"),
    "token-support": Case(ROW, "token_1 q1 | token_2 q2", "token_1 q0"),
    "option-on": Case(ROW, "o0 o1 option", "o0 | o1"),
    "option-support": Case(ROW, "option o0 | option o1", "option"),
    "piece-on": Case(TWO_PIECES, "o1 piece_1", "o1 piece_0"),
    "piece-support": Case(TWO_PIECES, "piece_0 o2", "piece_0 o1"),
    "option-column-on": Case(ROW, "o0 o1 option_column_1", "o0 | o1"),
    "option-column-support": Case(TWO_PIECES, "option_column_1 o1", "option_column_1 o0"),
    "option-table-on": Case(
        TWO_PIECES, "option_column_10 option_table_1", "option_column_10 option_table_0"
    ),
    "option-table-support": Case(
        TWO_PIECES, "option_table_0 option_column_1", "option_table_0 option_column_10"
    ),
    "piece-column-on": Case(TWO_PIECES, "o1 piece_column_1_1", "o1 piece_column_0_0"),
    "piece-column-support": Case(TWO_PIECES, "piece_column_0_10 o2", "piece_column_0_10 o0"),
    "piece-table-on": Case(
        TWO_PIECES, "piece_column_1_1 piece_table_1_0", "piece_column_1_1 piece_table_0_0"
    ),
    "piece-table-support": Case(
        TWO_PIECES, "piece_table_0_1 piece_column_0_10", "piece_table_0_1 piece_column_0_0"
    ),
    "one-option": Case(ROW, "option", "o0"),
    "question-used": Case(ROW, "token_1", "option o0"),
    "token-degree": Case(FIVE_ROWS, "token_0 q0 q1", "token_0 q0 q1 q2 | q0"),
    "cell-degree": Case(ONE_CELL, "cell_0_0 q0 o0", "cell_0_0 q0 q1 o0 | q0"),
    "row-two-cells": Case(TWO_ROWS, "row_0 cell_0_0 cell_0_1", "row_0 cell_0_0 cell_1_1"),
    "row-input": Case(CHAIN, "row_0 q0 | row_10 join_0", "row_10 o0 q0"),
    "row-output": Case(CHAIN, "row_10 o0 | row_0 join_0", "row_0 q0 o0"),
    "key-used": Case(ROW, "table_0 column_0", "table_0 column_1"),
    "option-column-cap": Case(
        THREE_COLUMNS,
        "option_table_0 option_column_0 option_column_1",
        "option_table_0 option_column_0 option_column_1 option_column_2",
    ),
    "option-table-cap": Case(
        FIVE_TABLES,
        "option option_table_0 option_table_1",
        "option option_table_0 option_table_1 option_table_2",
    ),
    "answer-table-input": Case(
        CHAIN, "option_table_1 join_0 | option_table_2 q1", "option_table_1 o0 q0 q1"
    ),
    "piece-column-cap": Case(
        THREE_COLUMNS,
        "piece_table_0_0 piece_column_0_1",
        "piece_table_0_0 piece_column_0_1 piece_column_0_2",
    ),
    "pieces-together": Case(
        TWO_PIECES,
        "option_table_0 piece_0 piece_1 piece_table_0_0 piece_table_1_0",
        "option_table_0 piece_0 piece_1 piece_table_0_0 | option_table_1 piece_1",
    ),
    "far-tokens": Case(ONE_CELL, "cell_0_0 q0 q1 | cell_0_0 q1 q2", "cell_0_0 q0 q2"),
    "near-tokens": Case(ROW, "near_0 cell_0_0 q0 q1", "near_0 cell_0_0 q0 | near_0 cell_0_0 q1"),
    "row-cap": Case(FIVE_ROWS, f"table_0 {FOUR_ROWS}", f"table_0 {FOUR_ROWS} row_4"),
    "same-columns": Case(
        TWO_ROWS,
        "row_0 row_1 column_0 cell_0_0 cell_1_0 | row_0 column_2 cell_0_2",
        "row_0 row_1 column_0 cell_0_0 | row_0 row_1 column_2 cell_0_2",
    ),
    "rows-differ": Case(TWO_ROWS, "row_0 row_1 column_0 | row_0 column_1", "row_0 row_1 column_1"),
    "single-row-answer": Case(ROW, "o0", "o0 o1", Limits(rows_per_table=1)),
    "table-cap": Case(
        FIVE_TABLES, "table_0 table_1 table_2 table_3", "table_0 table_1 table_2 table_3 table_4"
    ),
    "tables-join": Case(CHAIN, "table_0 table_1 join_0 | table_0", "table_0 table_1"),
    "which-used": Case(ROW, "which_used token_0", "which_used token_1"),
    "which-type": Case(ROW, "which_type o0", "which_type o1"),
    "relation-columns": Case(
        RELATIONS,
        "relation_0 column_0 column_1",
        "relation_0 column_0 | relation_0 column_1 | relation_1 column_0 column_1",
    ),
    "column-relation": Case(RELATIONS, "column_0 relation_1", "column_1 relation_1"),
    "relation-order": Case(
        RELATIONS, "relation_0 q0 o0 | relation_1 q1", "relation_0 q1 | relation_1 o0"
    ),
    "path-on": Case(
        PATHS,
        "path_0 row_10 join_0 end_10 | path_0 path_1 row_10 join_0 join_1 end_10",
        "path_0 join_0 end_10 | path_0 row_10 join_1 end_10 | path_0 row_10 join_0 end_0",
    ),
    "row-on-path": Case(PATHS, "row_0 row_10 path_0", "row_1 path_0 | row_10 path_2"),
    "one-successor": Case(
        PATHS, "row_0 join_0 | row_0 end_0", "row_0 | row_0 join_0 end_0 | join_0 | end_10"
    ),
    "one-lead": Case(
        PATHS,
        "option path_0 path_1 lead_0",
        "option path_0 | option path_0 lead_1 | option path_0 path_1 lead_0 lead_1",
    ),
    "graph-row-cap": Case(FIVE_ROWS, f"option {FOUR_ROWS}", f"option {FOUR_ROWS} row_4"),
    "word-paid-once": Case(PATHS, "q0 q1 o0", "q0 q2 | o0 o1"),
    "question-edge-in-row": Case(PATHS, "row_1 q1 q2 | row_0 q3", "row_1 q0 | row_0 q0 q3"),
    "option-edge-at-end": Case(PATHS, "o0 end_10", "o0 row_10 end_0"),
    "header-in-use": Case(
        HEADERS,
        "q0 q2 path_0 | q1 join_0 | q3 q5",
        "q0 join_0 | q2 join_0 | q3 path_0 | q4 q6",
    ),
    "name-starts-once": Case(PATHS, "path_0 path_1", "path_0 path_2"),
    "header-word-once": Case(SAME_WORD, "row_0 q0 q2", "row_0 q0 q1"),
    "every-part": Case(
        replace(TWO_PIECES, parts=[[0], [1]]),
        "option o0 o1 | option o2 unproved_1 | option unproved_0 unproved_1",
        "option o0 o2 | option o1 unproved_1",
    ),
    "closed-proof": Case(
        CLOSED,
        "closed path_0 q0 o0 row_0 row_10 join_0 end_10 | row_10",
        "closed q0 o0 | closed path_0 q1 o0 | closed path_0 q0 | closed path_2 q0 o0 row_10"
        " | closed path_0 q0 o0 end_0 end_10",
    ),
}


def allows(program, assignment):
    spelled = re.sub(r"\bo(?=\d)", "option_edge_", re.sub(r"\bq", "question_edge_", assignment))
    names = variable_names(program)
    active = {names.index(name) for name in spelled.split()}
    (constraints,) = program.constraints.values()
    holds = all(constraint.holds(active) for constraint in constraints)
    assert program.matrix.allows(np.isin(range(len(names)), list(active))) == holds
    return holds


def test_every_family_has_a_case():
    assert CASES.keys() == FAMILIES.keys()


@pytest.mark.parametrize("family", CASES)
def test_family_accepts_and_rejects(family):
    case = CASES[family]
    program = Program(case.evidence, [family], case.limits, {"column": 1})
    assert [each for each in case.accepts.split("|") if not allows(program, each)] == []
    assert [each for each in case.rejects.split("|") if allows(program, each)] == []


@pytest.mark.parametrize(
    ("family", "limits"),
    [
        ("token-degree", Limits(edges_per_token=3)),
        ("cell-degree", Limits(edges_per_cell=3)),
        ("row-two-cells", Limits(cells_per_row=1)),
        ("option-column-cap", Limits(option_columns=3)),
        ("option-table-cap", Limits(option_tables=3)),
        ("far-tokens", Limits(near_distance=4)),
        ("row-cap", Limits(rows_per_table=5)),
        ("single-row-answer", Limits(rows_per_table=2)),
        ("table-cap", Limits(tables=5)),
        ("graph-row-cap", Limits(rows=5)),
    ],
)
def test_a_looser_limit_admits_what_was_rejected(family, limits):
    case = CASES[family]
    program = Program(case.evidence, [family], limits, {})
    assignment = case.rejects.split("|")[0]
    assert allows(program, assignment if program.constraints[family] else "")


@pytest.mark.parametrize(
    "flaw",
    [
        {"names": [1]},
        {"joins": [CLOSED.joins[0]._replace(sideways=True), CLOSED.joins[1]]},
        {"rows": CLOSED.rows | {0: CLOSED.rows[0]._replace(terms={"denial": 1.0})}},
        {"pieces": PATHS.pieces},
        {"question_edges": [Q[0]._replace(terms={"asking-coverage": 1.0}), *Q[1:]]},
    ],
    ids=[
        "a name left out",
        "a sideways join",
        "a row that denies",
        "half the option",
        "a story left out",
    ],
)
def test_a_flaw_keeps_a_proof_from_being_closed(flaw):
    proof = "closed path_0 q0 o0 row_0 row_10 join_0 end_10"
    sound, flawed = (
        Program(each, ["closed-proof"], Limits(), {}) for each in (CLOSED, replace(CLOSED, **flaw))
    )
    assert (allows(sound, proof), allows(flawed, proof)) == (True, False)
