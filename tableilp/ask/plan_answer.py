"""Whether the column that a plan ends in is the one that the question asks for."""

import numpy as np

from tableilp.arrays import Array
from tableilp.ask.naming import DERIVED, KNOWN, UNRELATED, WORDED
from tableilp.ask.plans import Plan
from tableilp.ask.roles import Roles
from tableilp.knowledge.joins import ID_WORDS

UNRELATED_NOUNS = 0.2  # their cosine


def answer_measures(roles: Roles, plan: Plan, free: Array) -> dict[str, float]:
    """`free` marks the chunks that may name a column."""
    naming, records = roles.naming, roles.naming.records
    *_, entered, answer = plan.columns
    joined = len(plan.columns) > 2
    # A row entered by its key only gives a name to the thing that the last column held.
    renames = joined and records.own[answer] and records.own[entered]
    names = [answer, plan.columns[-3]] if renames else [answer]
    header = naming.header[names].max(axis=0) * free
    own = np.maximum(header, naming.kind[names].max(axis=0) * free)
    near = np.max([naming.nearness(column) for column in names], axis=0)
    last = next((column for column in plan.columns[::-1] if not records.own[column]), answer)
    worded = np.maximum(naming.relation[last] * free, own)
    head, verb = [chunk for chunk in roles.head if free[chunk]], roles.verb
    fit = max(own[head].max(initial=0), naming.implied(answer))
    unknown = bool(head) and naming.known[head].max() < WORDED
    described = roles.thing | (roles.relating & (naming.wording.wh == "whose"))
    circles = joined and records.domain[answer] == records.domain[plan.columns[0]]
    others = np.log(len(records.beside(answer)) / 2)
    return _by_content(roles, answer, head) | {
        "head": fit,
        "head-all": own[head].min() if head else 0.0,
        "head-header": header[head].max(initial=0),
        "head-elsewhere": (naming.known - own)[head[-1:]].clip(0).sum(),
        "head-unknown": unknown * (1 - fit),
        "head-near": unknown * (near[head].max(initial=0) - UNRELATED_NOUNS),
        "head-unknown-noun": unknown * (1 - fit) * roles.relating[head].any(),
        "verb": worded[verb].sum(),
        "verb-near": ((near - UNRELATED).clip(0) * free * (naming.known < KNOWN))[verb].sum(),
        "verb-elsewhere": (naming.best * free - worded)[verb].clip(0).sum(),
        "answer-described": not head and (own * described).max(),
        "answer-is-given": not head and circles and not records.twin[last],
        "answer-among": (1 - (worded * roles.relevant).max()) * others,
        "answer-idle": (not (records.links[answer] or records.own[answer])) * (1 - worded.max()),
    }


def _by_content(roles: Roles, answer: int, head: list[int]) -> dict[str, float]:
    """Codes, numbers and yes or no are answers only to questions that ask for them."""
    naming, records = roles.naming, roles.naming.records
    cells, wh = records.cells, naming.wording.wh
    named = naming.header[answer, head[-1:]].sum() > DERIVED
    asks_code = named and not cells.is_id[answer]
    asks_code |= any(roles.chunks[chunk].words[-1] in ID_WORDS for chunk in head)
    asks_number = named or wh.startswith(("how", "when"))
    numeric = cells.is_numeric[answer]
    return {
        "question-word": naming.suits_question_word(answer),
        "answer-code": records.is_code[answer] and not asks_code,
        "answer-flag": cells.is_flag[answer],
        "answer-subject": records.own[answer] and bool(head),
        "answer-number": numeric and not (cells.is_id[answer] or asks_number),
        "number-asked": numeric and wh.startswith(("how ", "when")) and wh != "how many",
    }
