"""Holds a plan to account: each of its steps should be worded, and each word have its step."""

from collections import defaultdict
from itertools import combinations

import numpy as np

from tableilp.align.following import Follower, Hop, Placed
from tableilp.arrays import Array
from tableilp.ask.conditions import Condition, Test
from tableilp.ask.naming import KNOWN, WORDED, Naming
from tableilp.ask.plan_answer import answer_measures
from tableilp.ask.plan_steps import step_measures
from tableilp.ask.plans import Plan
from tableilp.ask.roles import Roles

Measures = dict[str, float]


class Accountant:
    def __init__(self, naming: Naming, conditions: list[Condition], follower: Follower) -> None:
        self.naming, self.conditions, self.follower = naming, conditions, follower
        self.records, self.stem = naming.records, naming.reading.query.stem
        self.roles = Roles(naming, conditions)

    def measures(self, plan: Plan, claimed: Condition | None = None) -> Measures:
        """`claimed` is what a claim puts in the answer's place."""
        naming, roles = self.naming, self.roles
        used = [route.condition for route in plan.routes] + ([claimed] if claimed else [])
        free = naming.content.copy()
        free[[chunk for condition in used for chunk in condition.chunks]] = 0
        columns = [plan.answer, *(column for route in plan.routes for column in route.columns)]
        cover = naming.any[columns].max(axis=0)
        spare = (free * (1 - cover) > 1 - WORDED) & (naming.known < WORDED) & ~roles.stranger
        near = np.max([naming.nearness(column) for column in columns], axis=0)
        far = spare * roles.relevant * (1 - near)
        return {
            "things-far": far @ roles.thing,
            "verbs-far": far @ ~roles.thing,
            **self._words(free, cover, spare, used),
            **step_measures(roles, plan, free, spare, claimed),
            **self._shape(plan),
            **self._conditions(plan, free),
            **self._direction(plan, claimed),
            **({"claim": 1.0} if claimed else answer_measures(roles, plan, free)),
        }

    def _words(self, free: Array, cover: Array, spare: Array, used: list[Condition]) -> Measures:
        """What the question says that the plan does not."""
        naming, chunks = self.naming, self.stem.chunks
        regret = free * (naming.best - cover).clip(0)
        known, quoted = naming.known > KNOWN, np.zeros(len(free), dtype=bool)
        hinted = ~known & (naming.known >= naming.best)  # by the lexicon's loose links alone
        measures = {"conditions-left": 0.0, "values-left": 0.0}
        for each in (each for each in self.conditions if each not in used):
            first = each.chunks[0]
            quoted[list(each.chunks)] = True
            name = each.test == Test.VALUE and chunks[first].name and not chunks[first].repaired
            firm = name or each.test in (Test.BOUND, Test.EXTREME)
            measures["conditions-left" if firm else "values-left"] += 1 - cover[first]
        return measures | {
            "labels-left": regret @ (known & self.roles.relevant & ~self.roles.thing),
            "things-left": regret @ (known & self.roles.relevant & self.roles.thing),
            "likenesses-left": regret @ (~known & ~hinted & self.roles.relevant),
            "hints-left": regret @ (hinted & self.roles.relevant),
            "nouns-left": (free * (1 - cover) * self.roles.relating * ~quoted).max(),
            "strangers": min(
                (free * (1 - cover)) @ (self.roles.stranger & ~quoted & self.roles.relevant), 1
            ),
            "nothing-named": not (free * cover > WORDED).any(),
            "words-spare": np.log1p(spare @ self.roles.relevant),
        }

    def _shape(self, plan: Plan) -> Measures:
        ends = [route.columns[-1] for _, route in plan.branches if len(route.columns) > 1]
        return {
            "rows": len(plan.joins) / 2,
            "joins-loose": sum(join in self.records.loose for join in plan.joins),
            # A join that is undone again leads to a thing's fellows instead of to itself.
            "turns-back": sum(one == other[::-1] for one, other in combinations(plan.joins, 2)),
            "merges": sum(not (end in plan.columns or self.records.own[end]) for end in ends),
        }

    def _conditions(self, plan: Plan, free: Array) -> Measures:
        """How well each condition suits the column that it is put on."""
        naming, measures = self.naming, defaultdict[str, float](float)
        for condition, (column, *_) in plan.routes:
            if condition.test != Test.VALUE:
                measures["test-unsuited"] += 1 - condition.columns[column]
                continue
            chunk = self.stem.chunks[condition.chunks[0]]
            beside = np.isin(self.roles.position, [chunk.first - 1, chunk.last + 1])
            beside = free * beside * (naming.known > KNOWN)
            own = np.maximum(naming.header[column], naming.kind[column])
            measures["named-beside"] += (beside * own).max()
            measures["repaired"] += chunk.repaired
            measures["value-is-label"] += naming.known[condition.chunks[0]] * (not chunk.name)
            measures["value-is-asked"] += condition.chunks[0] in self.roles.head[:1]
        return measures

    def _direction(self, plan: Plan, claimed: Condition | None) -> Measures:
        table, chunks = self.records.index.column_table, self.stem.chunks
        wrong, skipped = 0, False
        placed: dict[int, list[Placed]] = {}
        ends = [(p, r.condition, r.columns[0]) for p, r in plan.branches if len(r.columns) == 1]
        if claimed:
            ends.append((len(plan.columns) // 2 - 1, claimed, plan.answer))
        for place, condition, column in ends:
            if condition.test == Test.VALUE:
                term = Placed(self.stem, chunks[condition.chunks[0]], column)
                placed.setdefault(place, []).append(term)
        walks = [(plan.route.condition, plan.columns, placed)]
        walks += [(r.condition, r.columns[:-1], {}) for _, r in plan.branches]
        for condition, columns, terms in walks:
            if condition.test == Test.VALUE:
                pairs = enumerate(zip(columns[::2], columns[1::2]))
                hops = [Hop(table[a], a, b, terms.get(p, ())) for p, (a, b) in pairs]
                faults = self.follower.faults(hops, chunks[condition.chunks[0]])
                wrong, skipped = wrong + faults[0], skipped or faults[1]
        return {"wrong-way": min(wrong, 2), "skipped-relation": skipped}
