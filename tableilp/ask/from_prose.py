"""Answers a question by ranking the cells of rows that resemble it, and proving the best."""

from dataclasses import replace

import numpy as np

from tableilp.arrays import Array
from tableilp.ask import focus, proving
from tableilp.ask.alignment import MATCHED
from tableilp.ask.candidates import Candidates
from tableilp.ask.entities import about, linked_entity
from tableilp.ask.members import Member, answer_at, listed
from tableilp.ask.model import Model
from tableilp.ask.ranker import rank
from tableilp.ask.result import GUESSES, Answer, Reply
from tableilp.ask.selection import Selector
from tableilp.ask.understanding import Form
from tableilp.solvers.solver import Solver

ASIDE = 10.0  # puts a walk out of the running, unless all are such


def answer(
    solver: Solver, model: Model, candidates: Candidates, reply: Reply, least: float
) -> Reply:
    denied = focus.is_denied(candidates)
    aside = denied | focus.is_about_another(candidates) | focus.is_settled(candidates)
    scores = rank(model.ranker, candidates) - ASIDE * aside
    spelled = focus.spelled_numbers(candidates) if reply.form == Form.COUNT else []
    if spelled:
        scores = _led_by(scores, spelled)
    lines = proving.finalists(candidates, scores, [])
    weighed = proving.weigh(model, proving.prove(solver, candidates, scores, lines))
    top, top_score, confidence = weighed[0]
    entity = linked_entity(model, candidates, top.line)
    reply = about(reply, candidates.reading, candidates.understanding.wording, entity)
    if reply.form == Form.COUNT and (spelled or candidates.measures["number"][top.line]):
        reply = replace(reply, form=Form.SINGLE)  # a cell states how many
    proven = [_proven(candidates, proof, chance) for proof, _, chance in weighed]
    declined, countable = replace(reply, guesses=proven[:GUESSES]), _is_countable(candidates, top)
    if confidence < least or denied[top.line] or (reply.form == Form.COUNT and not countable):
        return declined
    near = [i for i, each in enumerate(weighed) if each.score > top_score - proving.MARGIN]
    if reply.form == Form.SINGLE and (spelled or not countable):
        return replace(reply, answers=[proven[i] for i in near])
    # One relation may be spread over the tables of several subjects.
    selector, members = Selector(candidates), dict[int, Member]()
    for place in near[: 1 if candidates.measures["joined"][top.line] else None]:
        members = selector.select(weighed[place].proof.line) | members
    graphs = {int(candidates.value[each.proof.line]): each.proof.support for each in weighed}
    if not members:
        return declined
    return listed(solver, candidates.cells, reply, list(members.values()), confidence, graphs)


def _led_by(scores: Array, lines: list[int]) -> Array:
    """These walks alone, in their own order, as if the best of them were the best of all."""
    led = np.full_like(scores, -np.inf)
    led[lines] = scores[lines] + scores.max() - scores[lines].max()
    return led


def _proven(candidates: Candidates, proof: proving.Proof, confidence: float) -> Answer:
    line, graph = proof.line, proof.support
    rows = candidates.aligned.rows[line].tolist()
    member = Member(int(candidates.value[line]), int(candidates.walks.answer[line]), rows)
    found = answer_at(candidates.cells, member, confidence, graph)
    # A complete proof may add rows, as where two names lead to the answer together.
    whole = graph.complete and proving.matching(graph, found.rows)
    return replace(found, rows=graph.rows) if whole else found


def _is_countable(candidates: Candidates, proof: proving.Proof) -> bool:
    """Whether other rows can be held to the same conditions. A loose match gives none."""
    whole_row = candidates.measures["side-worst"][proof.line] > MATCHED
    return bool(whole_row and not proof.features["inexact"])
