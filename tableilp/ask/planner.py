"""Chooses the query that a question about records means, and says how sure that choice is."""

from dataclasses import dataclass, replace

from tableilp.align.direction import Directions
from tableilp.align.following import Follower
from tableilp.align.reading import Reading
from tableilp.arrays import Array
from tableilp.ask.accounting import Accountant
from tableilp.ask.conditions import Condition, Test, read_conditions
from tableilp.ask.linear import Features
from tableilp.ask.model import Model
from tableilp.ask.naming import Naming
from tableilp.ask.plans import Plan, Route, Search
from tableilp.ask.querying import Runner
from tableilp.ask.records import Records
from tableilp.ask.understanding import Wording

EMPTY_COST = 0.5  # enough to break a tie, too little to make a detour pay
OVERLOOKED = 0.25  # of the confidence remains for each name or comparison that a plan leaves out
CLEAR_LEAD = 4.0  # a greater lead over the next plan adds no confidence


@dataclass(frozen=True)
class Outcome:
    plan: Plan
    ways: Array
    """A line for each row that answers: the rows that lead to it, and last its own."""
    cells: Array
    """The answer's cell on each line."""
    features: Features


class Planner:
    def __init__(
        self, records: Records, directions: Directions, reading: Reading, wording: Wording
    ) -> None:
        follower = Follower(directions, reading.query.stem)
        self.records, self.naming = records, Naming(records, reading, wording, follower)
        self.conditions = read_conditions(self.naming)
        self.runner = Runner(self.naming)
        self._accountant = Accountant(self.naming, self.conditions, follower)

    def outcomes(self, claimed: Condition | None = None) -> list[Outcome]:
        """The likely plans, each run. With `claimed`, those that lead to where it would hold."""
        given = [each for each in self.conditions if each is not claimed]
        denied = sum(each.denied and each.test != Test.EXTREME for each in given)
        if not claimed and denied < len(self.naming.wording.denials):
            return []  # an answer that overlooked a "not" would be the opposite of the truth
        chunks = self.naming.reading.query.stem.chunks
        values = [each for each in self.conditions if each.test == Test.VALUE]
        quoted = [
            c for e in values for c in e.chunks if chunks[c].name and not self.naming.known[c]
        ]
        found = []
        for plan in Search(self.naming, given, quoted).plans(
            set(claimed.columns) if claimed else None
        ):
            ways = self.runner.run(plan)
            measures = self._accountant.measures(plan, claimed)
            cells = self.records.cells.at(ways[:, -1], plan.answer)
            found.append(Outcome(plan, ways, cells, {n: float(x) for n, x in measures.items()}))
        return found

    def by_name(self, outcome: Outcome) -> Outcome:
        """Ids that nobody asked for give way to the names that they stand for, if all have one."""
        records, ((condition, columns), code, branches) = self.records, outcome.plan
        if not outcome.features["answer-code"]:
            return outcome
        for key in (each for each in records.links[code] if records.own_id[each]):
            for name in (each for each in records.beside(key) if each != key and records.own[each]):
                plan = Plan(Route(condition, (*columns, code, key)), name, branches)
                ways = self.runner.run(plan)
                if len(ways) >= len(set(records.cells.value[outcome.cells].tolist())):
                    cells = records.cells.at(ways[:, -1], name)
                    return replace(outcome, plan=plan, ways=ways, cells=cells)
        return outcome


def leading(model: Model, records: Records, outcomes: list[Outcome]) -> tuple[Outcome, Features]:
    """The best plan, and the features of the confidence in it."""
    scores = model.plans.scores([each.features for each in outcomes]).round(6)
    scores -= [EMPTY_COST * (not len(each.ways)) for each in outcomes]
    order = (-scores).argsort(kind="stable").tolist()
    top = outcomes[order[0]]
    given = set(records.cells.value[top.cells].tolist())
    rivals = (i for i in order if set(records.cells.value[outcomes[i].cells].tolist()) != given)
    lead = next((scores[order[0]] - scores[i] for i in rivals), CLEAR_LEAD)
    shortfall = max(-float(scores[order[0]]), 0.0) / CLEAR_LEAD
    return top, {
        **top.features,
        "lead": min(float(lead), CLEAR_LEAD) / CLEAR_LEAD,
        "shortfall": shortfall,
        "bias": 1.0,
    }


def choose(model: Model, records: Records, outcomes: list[Outcome]) -> tuple[Outcome, float]:
    top, features = leading(model, records, outcomes)
    kept = OVERLOOKED ** features["conditions-left"]
    return top, kept * model.plan_confidence.probability(features)
