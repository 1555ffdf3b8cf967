"""Answers a question, or checks a claim, by the best plan over the records."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tableilp.ask.conditions import Condition, Test
from tableilp.ask.entities import about
from tableilp.ask.members import Member, answer_at, listed
from tableilp.ask.model import Model
from tableilp.ask.planner import Outcome, Planner, choose
from tableilp.ask.proving import matching, supports
from tableilp.ask.records import Records
from tableilp.ask.result import GUESSES, NO, YES, Answer, Reply
from tableilp.ask.understanding import Form
from tableilp.solvers.solver import Solver

TERMS_TRIED = 3


def answer(
    solver: Solver, model: Model, planner: Planner, reply: Reply, least: float
) -> tuple[Reply, float]:
    """The reply, and the confidence in its plan, which may be high though it finds no row."""
    if not (outcomes := planner.outcomes()):
        return reply, 0.0
    records, cells = planner.records, planner.records.cells
    top, confidence = choose(model, records, outcomes)
    top = planner.by_name(top)
    members, column = members_of(records, top), top.plan.answer
    naming, given = planner.naming, [route.condition for route in top.plan.routes]
    if entity := next((each.chunks for each in given if each.test == Test.VALUE), ()):
        reply = about(reply, naming.reading, naming.wording, list(entity))
    if (
        reply.form == Form.COUNT
        and cells.is_numeric[column]
        and not (records.own | cells.is_id)[column]
    ):
        reply = replace(reply, form=Form.SINGLE)  # a cell states how many
    if confidence < least:
        guesses = [answer_at(cells, each, confidence) for each in members[:GUESSES]]
        return replace(reply, guesses=guesses), confidence
    # Finding nothing is a count of 0 only where rows were measured and fell short.
    measured = all(route.condition.test in (Test.BOUND, Test.FLAG) for route in top.plan.routes)
    if members or (reply.form == Form.COUNT and measured):
        reply = listed(solver, cells, reply, members, confidence, {})
    return reply, confidence


def members_of(records: Records, outcome: Outcome) -> list[Member]:
    """Each value once; but two rows with ids of their own are two things, even of one name."""
    index, column = records.index, outcome.plan.answer
    by_row = records.own[column] and records.own_id[records.beside(column)[0]]
    reach = None if index.column_plain[column] else 1
    found: dict[tuple[int, int], Member] = {}
    for cell, rows in zip(outcome.cells.tolist(), outcome.ways.tolist()):
        for value in index.cell_values.at(cell)[:reach].tolist():
            if not index.value_blank[value]:
                found.setdefault((value, cell if by_row else 0), Member(value, cell, rows))
    return list(found.values())


def claimed_terms(planner: Planner) -> list[Condition]:
    """A claim is checked by leaving one of its terms out, and asking for that."""
    terms = [each for each in planner.conditions if each.test not in (Test.EXTREME, Test.ANY)]
    return terms[-TERMS_TRIED:] if len(planner.conditions) > 1 else []


def verdict_of(planner: Planner, outcome: Outcome, claimed: Condition) -> tuple[str, list[int]]:
    """Yes or no, with the rows that say so; or no text, if they say neither."""
    cells, plan = planner.records.cells, outcome.plan
    met = np.isin(outcome.ways[:, -1], planner.runner.meeting(claimed, plan.answer))
    if met.any():
        return YES, outcome.ways[met.argmax()].tolist()
    # One value rules out the others only if each thing has one value at every step.
    single = planner.records.identifies[list(plan.route.columns[::2])].all()
    single |= claimed.test != Test.VALUE or plan.route.condition.test == Test.EXTREME
    if len(met) == 1 and single and (claimed.test != Test.FLAG or cells.no[outcome.cells[0]]):
        return NO, outcome.ways[0].tolist()
    return "", []


def verdicts(solver: Solver, model: Model, planner: Planner) -> Iterator[Answer]:
    cells, stem = planner.records.cells, planner.naming.reading.query.stem
    for claimed in claimed_terms(planner):
        if outcomes := planner.outcomes(claimed):
            top, confidence = choose(model, planner.records, outcomes)
            text, rows = verdict_of(planner, top, claimed)
            if text:
                cited = tuple(map(cells.cite, dict.fromkeys(rows)))
                found = cells.alternatives(cells.at(np.array(rows[-1:]), top.plan.answer)[0])[0]
                start, end = (stem.chunks[c] for c in (claimed.chunks[0], claimed.chunks[-1]))
                opened = f"{stem.text[: start.start]}what{stem.text[end.end :]}"
                graph = supports(solver, opened, [found])[0] if claimed.test == Test.VALUE else None
                yield Answer(text, confidence, cited, graph and matching(graph, cited))
