"""Families 46 to 50 of the published model: semantic relation matching."""

from tableilp.ilp.algebra import at_most, implies, needs_one
from tableilp.ilp.constraints.linking import Constraints
from tableilp.ilp.variables import Variables, grouped


def which_used(x: Variables) -> Constraints:
    """46 [44]: the first bonus needs an active which-term. b_1 <= sum of their x_i."""
    terms = [x.token[token] for token in x.token_edges if x.evidence.chunks[token].which]
    yield needs_one(x.which["used"], terms)


def which_type(x: Variables) -> Constraints:
    """47 [45]: the second needs an answer of that kind. b_2 <= sum of the piece edges that fit."""
    yield needs_one(x.which["type"], [variable for edge, variable in x.option_edges if edge.fits])


def relation_columns(x: Variables) -> Constraints:
    """48 [49]: a relation uses both its columns. rho <= x_X, rho <= x_Y."""
    for number, match in enumerate(x.evidence.relations):
        for column in match.columns:
            relation = x.relation[number]
            known = column in x.table_of_column
            yield implies(relation, x.column[column]) if known else at_most(0, [relation])


def column_relation(x: Variables) -> Constraints:
    """49 [50]: an active column of a table with relations is in one. x_k <= sum of rho on k."""
    matches = enumerate(x.evidence.relations)
    on_column = grouped((column, x.relation[i]) for i, match in matches for column in match.columns)
    for column, relations in on_column.items():
        if column in x.table_of_column:
            yield needs_one(x.column[column], relations)


def relation_order(x: Variables) -> Constraints:
    """50 [51]: arguments stand on the right side of the wording. rho + e <= 1 for any other."""
    for number, match in enumerate(x.evidence.relations):
        misplaced = [x.question_edge[edge] for edge in match.misplaced_question_edges]
        misplaced += [x.option_edge[edge] for edge in match.misplaced_option_edges]
        for edge in misplaced:
            yield at_most(1, [x.relation[number], edge])
