"""What a plan does that the question does not say. A word serves one step only."""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tableilp.arrays import Array
from tableilp.ask.conditions import Condition, Test
from tableilp.ask.naming import KNOWN, UNRELATED, WORDED, Naming
from tableilp.ask.plans import Plan, Route
from tableilp.ask.roles import Roles
from tableilp.ask.steps import assigned

MOSTLY_SAID = 0.3  # the share of a header that may go unsaid


class Step(NamedTuple):
    """The use of a column that states a relation."""

    column: int
    backwards: bool
    route: Route

    @property
    def given(self) -> bool:
        return self.column == self.route.columns[0]


def step_measures(
    roles: Roles, plan: Plan, free: Array, spare: Array, claimed: Condition | None
) -> dict[str, float]:
    """`free` marks the chunks that may word a step, and `spare` those that name nothing."""
    naming = roles.naming
    # A test's own words name its column, and so word that step.
    tested = {r.columns[0] for r in plan.routes if r.condition.test != Test.VALUE}
    tested |= {plan.answer} if claimed and claimed.test != Test.VALUE else set()
    steps = [
        Step(column, place % 2 == 0, route)
        for route in plan.routes
        for place, column in enumerate(plan.columns if route is plan.route else route.columns)
        if not naming.records.own[column] and column not in tested
    ]
    match = naming.relation[[step.column for step in steps]] * free
    (word,), (worded,) = assigned(match[None])
    named = [(step, chunk) for step, chunk, well in zip(steps, word, worded) if well > WORDED]
    unused = free * (match.max(axis=0, initial=0) > KNOWN)
    unused[word[worded > 0]] = 0
    return {
        **_unworded(naming, plan, steps, worded, free),
        **_paraphrased(naming, [s for s, well in zip(steps, worded) if well < WORDED], spare),
        "out-of-order": _inversions(roles, plan, named),
        "said-again": _repeats(roles, plan, [chunk for _, chunk in named]) @ unused,
        "predicates-left": min(max(roles.predicates - len(steps) - len(tested), 0), 2),
    }


def _unworded(
    naming: Naming, plan: Plan, steps: list[Step], worded: Array, free: Array
) -> dict[str, float]:
    records, measures = naming.records, defaultdict[str, float](float)
    for step, well in zip(steps, worded.tolist()):
        column = step.column
        # The kind of thing says nothing of which relation leads to it.
        telling = (naming.relation[column] * free * (naming.kind[column] < WORDED)).max()
        unsaid = naming.reading.labels.unnamed[records.index.column_label[column]]
        measures["twin-unworded"] += records.twin[column] * (1 - min(telling, well))
        measures["rival-unworded"] += records.rivalled[column] * (1 - telling)
        measures["header-half-said"] += well * unsaid * (1 - telling * (unsaid < MOSTLY_SAID))
        if not records.of_things[column]:
            measures["wording-unsaid"] += 1 - (naming.table[column] * free).max()
        onward = "back" if step.backwards else "on"
        place = "given" if step.given else "last" if column == plan.answer else onward
        measures[f"unworded-{place}"] += 1 - well
    return measures


def _paraphrased(naming: Naming, steps: list[Step], spare: Array) -> dict[str, float]:
    """Steps that no word names may still be put in other words."""
    ends = [naming.records.subject(s.column) if s.backwards else s.column for s in steps]
    near = np.array([naming.nearness(end) * spare for end in ends]).reshape(-1, len(spare))
    return {
        "paraphrase": assigned((near - UNRELATED).clip(0)[None])[1].sum(),
        "steps-beyond-words": max(sum(not step.given for step in steps) - spare.sum(), 0),
    }


def _inversions(roles: Roles, plan: Plan, named: list[tuple[Step, int]]) -> int:
    """The words nearest to a name come first: the boss of Ada's mentor, the mentor of her boss."""
    distances = [
        abs(roles.position[chunk] - roles.position[start])
        for start in plan.route.condition.chunks[:1]
        for step, chunk in named
        if step.route is plan.route
    ]
    return sum(one > other for one, other in combinations(distances, 2))


def _repeats(roles: Roles, plan: Plan, spent: list[int]) -> Array:
    """The chunks that say a step's word once more, and not as the name of a kind of thing."""
    keys = {roles.chunks[chunk].key for chunk in spent}
    again = [chunk.key in keys and chunk.asking for chunk in roles.chunks]
    return (roles.naming.kind[list(plan.columns)].max(axis=0) < WORDED) & again
