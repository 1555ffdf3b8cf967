"""Holds a plan to account: each of its steps should be worded, and each word have its step."""

from itertools import combinations

import numpy as np

from tableilp.align.following import Follower, Hop, Placed
from tableilp.arrays import Array
from tableilp.ask.conditions import Condition, Test
from tableilp.ask.naming import DERIVED, WORDED, Naming
from tableilp.ask.plans import Plan, Route
from tableilp.ask.roles import Roles
from tableilp.ask.steps import assigned
from tableilp.knowledge.joins import ID_WORDS

UNRELATED = 0.2  # the cosine of two words that have nothing in common
Measures = dict[str, float]


class Accountant:
    def __init__(self, naming: Naming, conditions: list[Condition], follower: Follower) -> None:
        self.naming, self.conditions, self.follower = naming, conditions, follower
        self.records, self.stem = naming.records, naming.reading.query.stem
        self.roles = Roles(naming, conditions)

    def measures(self, plan: Plan, claimed: Condition | None = None) -> Measures:
        """`claimed` is what a claim puts in the answer's place."""
        used = [route.condition for route in plan.routes] + [claimed] * (claimed is not None)
        free = self.naming.content.copy()
        for condition in filter(None, used):
            free[list(condition.chunks)] = 0
        columns = [plan.answer, *(column for route in plan.routes for column in route.columns)]
        naming = self.naming
        cover = np.maximum.reduce([m[columns] for m in (naming.header, naming.table, naming.kind)])
        left = free * (1 - cover.max(axis=0))
        spare = (left > 1 - WORDED) * (naming.known < WORDED) * ~self.roles.stranger
        near = np.max([naming.nearness(column) for column in columns], axis=0)
        measures = self._words(free, cover.max(axis=0), spare, used)
        far = spare * self.roles.relevant * (1 - near)
        measures |= {"things-far": far @ self.roles.thing, "verbs-far": far @ ~self.roles.thing}
        measures |= self._steps(plan, free, spare, claimed)
        measures |= self._conditions(plan, free) | self._direction(plan, claimed)
        return measures | ({"claim": 1.0} if claimed else self._answer(plan, free))

    def _words(
        self, free: Array, cover: Array, spare: Array, used: list[Condition | None]
    ) -> Measures:
        """What the question says that the plan does not."""
        naming, chunks = self.naming, self.stem.chunks
        regret = free * (naming.best - cover).clip(0)
        known, quoted = naming.known > 0.7, np.zeros(len(free), dtype=bool)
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

    def _relations(self, plan: Plan) -> list[tuple[int, bool, Route]]:
        """Each column that states a relation, whether it is read backwards, and its route."""
        found = []
        for route in plan.routes:
            columns = plan.columns if route is plan.route else route.columns
            found += [
                (c, p % 2 == 0, route) for p, c in enumerate(columns) if not self.records.own[c]
            ]
        return found

    def _steps(self, plan: Plan, free: Array, spare: Array, claimed: Condition | None) -> Measures:
        """What the plan does that the question does not say. A word serves one step only."""
        naming, records = self.naming, self.records
        steps = self._relations(plan)
        # A test's own words name its column, and so word that step.
        tested = {r.columns[0] for r in plan.routes if r.condition.test != Test.VALUE}
        tested |= {plan.answer} if claimed and claimed.test != Test.VALUE else set()
        steps = [step for step in steps if step[0] not in tested]
        columns = [column for column, _, _ in steps]
        match = naming.relation[columns] * free
        (word,), (strength,) = assigned(match[None])
        unnamed = naming.reading.labels.unnamed[records.index.column_label]
        measures = dict.fromkeys(_STEP_MEASURES, 0.0)
        for (column, backwards, route), worded in zip(steps, strength.tolist()):
            given = column == route.columns[0]
            lack = 1 - worded
            # The kind of thing says nothing of which relation leads to it.
            telling = (naming.relation[column] * free * (naming.kind[column] < WORDED)).max()
            measures["twin-unworded"] += records.twin[column] * (1 - min(telling, worded))
            measures["rival-unworded"] += records.rivalled[column] * (1 - telling)
            measures["header-half-said"] += (
                worded * unnamed[column] * (1 - telling * (unnamed[column] < 0.3))
            )
            measures["wording-unsaid"] += ~records.of_things[column] * (
                1 - (naming.table[column] * free).max()
            )
            place = (
                "given"
                if given
                else "last"
                if column == plan.answer
                else "back"
                if backwards
                else "on"
            )
            measures[f"unworded-{place}"] += lack
        # A step that no word names may still be put in other words, each of which serves once.
        open_steps = [step for step, worded in zip(steps, strength) if worded < WORDED]
        ends = [records.subject(column) if back else column for column, back, _ in open_steps]
        near = np.array([naming.nearness(end) * spare for end in ends]).reshape(-1, len(free))
        measures["paraphrase"] = assigned((near - UNRELATED).clip(0)[None])[1].sum()
        onward = sum(column != route.columns[0] for column, _, route in open_steps)
        measures["steps-beyond-words"] = max(onward - spare.sum(), 0)
        said = [
            (
                abs(
                    self.roles.position[chunk] - self.roles.position[plan.route.condition.chunks[0]]
                ),
                place,
            )
            for place, (chunk, worded, step) in enumerate(zip(word, strength, steps))
            if worded > WORDED and step[2] is plan.route and plan.route.condition.chunks
        ]
        unused = free * (match.max(axis=0, initial=0) > 0.7)
        unused[word[strength > 0]] = 0
        kinds = naming.kind[[plan.answer, *plan.route.columns]].max(axis=0)
        stems = [self.stem.chunks[chunk].key for chunk in word[strength > WORDED]]
        again = [chunk.key in stems and chunk.asking for chunk in self.stem.chunks]
        return measures | {
            "out-of-order": sum(one[0] > other[0] for one, other in combinations(said, 2)),
            "said-again": unused @ ((kinds < WORDED) & again),
            "rows": sum(len(route.columns) // 2 for route in plan.routes) / 2,
            "turns-back": _turns(plan),
            "predicates-left": min(max(self.roles.predicates - len(steps) - len(tested), 0), 2),
            "merges": sum(
                r.columns[-1] not in plan.columns
                and len(r.columns) > 1
                and not records.own[r.columns[-1]]
                for _, r in plan.branches
            ),
            "joins-loose": sum(join in records.loose for join in plan.joins),
        }

    def _conditions(self, plan: Plan, free: Array) -> Measures:
        """How well each condition suits the column that it is put on."""
        naming, measures = self.naming, dict.fromkeys(_CONDITION_MEASURES, 0.0)
        for condition, (column, *_) in plan.routes:
            if condition.test != Test.VALUE:
                measures["test-unsuited"] += 1 - condition.columns[column]
                continue
            chunk = self.stem.chunks[condition.chunks[0]]
            beside = (abs(self.roles.position - chunk.first) == 1) | (
                self.roles.position == chunk.last + 1
            )
            beside = free * beside * (naming.known > 0.7)
            own = np.maximum(naming.header[column], naming.kind[column])
            measures["named-beside"] += (beside * own).max()
            measures["repaired"] += chunk.repaired
            measures["value-is-label"] += naming.known[condition.chunks[0]] * (not chunk.name)
            measures["value-is-asked"] += condition.chunks[0] in self.roles.head[:1]
        return measures

    def _answer(self, plan: Plan, free: Array) -> Measures:
        """Whether the answer's column is the one asked for."""
        naming, records, cells = self.naming, self.records, self.records.cells
        answer, entered = plan.columns[-1], plan.columns[-2]
        # A row entered by its key only gives a name to the thing that the last column held.
        renames = len(plan.columns) > 2 and records.own[answer] and records.own[entered]
        names = [answer, plan.columns[-3]] if renames else [answer]
        own = np.maximum(naming.header[names], naming.kind[names]).max(axis=0) * free
        last = [c for c in plan.columns[::-1] if not records.own[c]][:1] or [answer]
        worded = np.maximum(naming.relation[last[0]] * free, own)
        head = [c for c in self.roles.head if free[c]]
        fit = own[head].max(initial=0)
        near = np.max([naming.nearness(column) for column in names], axis=0)
        unknown = bool(head) and naming.known[head].max() < WORDED
        subject = records.own[answer]
        wh = naming.wording.wh
        described = self.roles.thing | (self.roles.relating & (wh == "whose"))
        asks_code = not cells.is_id[answer] and naming.header[answer, head[-1:]].sum() > DERIVED
        asks_code |= any(self.stem.chunks[c].words[-1] in ID_WORDS for c in head)
        if wh.startswith("how ") and cells.is_numeric[answer]:  # "how heavy" implies a weight
            fit = max(fit, naming.implied(answer))
        return {
            "head": fit,
            "head-all": own[head].min() if head else 0.0,
            "head-header": (naming.header[names] * free)[:, head].max(initial=0),
            "head-elsewhere": (naming.known[head[-1:]] - own[head[-1:]]).clip(0).sum(),
            "head-unknown": unknown * (1 - fit),
            "head-near": unknown * (near[head].max(initial=0) - 0.3),
            "head-unknown-noun": unknown * (1 - fit) * self.roles.relating[head].any(),
            "verb": worded[self.roles.verb].sum(),
            "verb-near": (near - UNRELATED).clip(0)[self.roles.verb]
            @ (free * (naming.known < 0.7))[self.roles.verb],
            "question-word": naming.suits_question_word(answer),
            "answer-code": records.is_code[answer] and not asks_code,
            "answer-described": not head and (own * described).max(),
            "answer-is-given": not head
            and len(plan.columns) > 2
            and records.domain[answer] == records.domain[plan.columns[0]]
            and not records.twin[last[0]],
            "answer-among": (1 - (worded * self.roles.relevant).max())
            * np.log(len(records.beside(answer)) / 2),
            "verb-elsewhere": (naming.best * free - worded)[self.roles.verb].clip(0).sum(),
            "answer-idle": (not (records.links[answer] or subject)) * (1 - worded.max()),
            "answer-flag": cells.is_flag[answer],
            "answer-subject": subject and bool(head),
            "answer-number": cells.is_numeric[answer]
            and not cells.is_id[answer]
            and not wh.startswith(("how", "when")),
            "number-asked": wh.startswith(("how ", "when"))
            and wh != "how many"
            and cells.is_numeric[answer],
        }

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


_STEP_MEASURES = """twin-unworded rival-unworded header-half-said wording-unsaid unworded-given
    unworded-last unworded-back unworded-on paraphrase steps-beyond-words""".split()  # noqa: SIM905
_CONDITION_MEASURES = """test-unsuited named-beside repaired value-is-label
    value-is-asked""".split()  # noqa: SIM905


def _turns(plan: Plan) -> int:
    """How often a join is undone again, which leads to a thing's fellows instead of to itself."""
    return sum(one == other[::-1] for one, other in combinations(plan.joins, 2))
