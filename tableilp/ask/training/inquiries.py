"""Questions about an invented database, with their answers. Some have none."""

from collections.abc import Callable, Collection, Iterator

from tableilp.ask.result import NO, NOT_STATED, YES
from tableilp.ask.training.databases import Database
from tableilp.ask.training.domains import (
    ABSENT,
    ASIDES,
    CHATTER,
    OPENINGS,
    PREAMBLES,
    Kind,
    Relation,
)
from tableilp.ask.training.lessons import Lesson
from tableilp.ask.training.phrasing import Phraser, Step
from tableilp.evaluation.worlds.world import plural
from tableilp.knowledge.store import Store

Struck = Collection[tuple[Relation, str]]


class Inquirer:
    def __init__(self, seed: int) -> None:
        self.data = Database(seed)
        self.random, self.pick = self.data.random, self.data.random.choice
        self.say = Phraser(self.random)
        self.steps = [Step(each, way) for each in self.data.facts for way in (True, True, False)]

    def _follow(self, start: str, steps: list[Step], struck: Struck = ()) -> set[str]:
        things = {start}
        for relation, forwards in steps:
            facts = [f for f in self.data.facts[relation].items() if (relation, f[0]) not in struck]
            things = {fact[forwards] for fact in facts if fact[not forwards] in things}
        return things

    def _chain(self, length: int) -> tuple[str, list[Step]]:
        """A thing, and steps that lead somewhere from it."""
        while True:
            steps = [self.pick(self.steps)]
            for _ in range(length - 1):
                onward = [s for s in self.steps if s.start == steps[-1].end]
                onward = [s for s in onward if s != (steps[-1].relation, not steps[-1].forwards)]
                steps += [self.pick(onward)] if onward else []
            start = self.pick(self.data.things[steps[0].start])
            if len(steps) == length and self._follow(start, steps):
                return start, steps

    def _goes_unsaid(self, step: Step) -> bool:
        """Only a step that has no rival can be left for the reader to supply."""
        ends = {step.start, step.end}
        alone = sum({r.source, r.target} <= ends and r.source != r.target for r in self.data.facts)
        return step.forwards and len(ends) == 2 and alone == 1 and self.random.random() < 0.15

    def _known(self, start: str, steps: list[Step], bare: bool = False) -> str:
        """A phrase for the thing that the last step starts from."""
        known = start if bare else self.say.name(steps[0].start, start)
        for step in steps[:-1]:
            known = known if self._goes_unsaid(step) else self.say.phrase(step, known)
        return known

    def _worded(self, start: str, steps: list[Step]) -> str:
        if len(steps) > 1 and self.random.random() < 0.15:
            first, *rest = steps
            noun = self.say.noun(first.end)
            told = self.say.statement(first, start, f"a {noun}")
            known = f"that {noun}"
            for step in rest[:-1]:
                known = self.say.phrase(step, known)
            asked = self.say.question(steps[-1], known)
            return f"{told}. {asked[0].upper()}{asked[1:]}"
        if self.random.random() < 0.08:
            told = self.pick(CHATTER).format(self.say.name(steps[0].start, start))
            asked = self.say.question(steps[-1], self._known("it", steps, bare=True))
            return f"{told} {asked[0].upper()}{asked[1:]}"
        return self.say.question(steps[-1], self._known(start, steps))

    def _lesson(self, text: str, kind: str, answers: Collection[str] = ()) -> Lesson:
        if text.startswith(("which ", "what ", "who ")) and self.random.random() < 0.1:
            bystander = self.pick(list(self.data.things)).noun
            text = f"{self.pick(OPENINGS).format(bystander)} {text}"
        text = text[0].upper() + text[1:]
        if self.random.random() < 0.08:
            text = f"{self.pick(PREAMBLES)} {text}"
        return Lesson.of(text, kind, answers)

    def hops(self) -> Lesson:
        start, steps = self._chain(self.pick((1, 1, 2, 2, 2, 3)))
        return self._lesson(
            self._worded(start, steps), f"{len(steps)}-hop", self._follow(start, steps)
        )

    def several(self) -> Lesson:
        start, steps = self._chain(self.pick((1, 1, 2)))
        if steps[-1].forwards:
            return self.several()
        form = self.pick(("list", "count"))
        clause = self.say.clause(steps[-1], self._known(start, steps))
        text = self.say.several(steps[-1].end, clause, form == "count")
        return self._lesson(text, form, self._follow(start, steps))

    def _condition(self, thing: str, relation: Relation) -> tuple[str, set[str]]:
        """A clause that is true of a thing, by one step or by two, and all of which it is true."""
        steps, end = [Step(relation, False)], self.data.facts[relation][thing]
        onward = [each for each in self.data.facts if each.source == relation.target]
        if onward and self.random.random() < 0.3:
            steps.insert(0, Step(self.pick(onward), False))
            end = self.data.facts[steps[0].relation][end]
        return self.say.clause(steps[-1], self._known(end, steps)), self._follow(end, steps)

    def both(self) -> Lesson:
        kind = self.data.first
        thing, own = (
            self.pick(self.data.things[kind]),
            [r for r in self.data.facts if r.source == kind],
        )
        one, other = self.random.sample(own, 2)
        (first, these), (second, those) = (self._condition(thing, r) for r in (one, other))
        noun, value = self.say.noun(kind), self.data.facts[other][thing]
        if self.random.random() < 0.15:
            second = self.say.clause(Step(other, False), self.data.names(1)[0].title())
            return self._lesson(f"name the {noun} {first} and {second}.", "unknown thing")
        if self.random.random() < 0.25 and other.target != kind:
            those = self._follow(value, [Step(other, False)])
            return self._lesson(f"which {value} {noun} is the one {first}?", "both", these & those)
        return self._lesson(f"which is the {noun} {first} and {second}?", "both", these & those)

    def tested(self) -> Lesson:
        """A yes/no column, a threshold or a superlative, alone or beside another condition."""
        data, kind, clause = self.data, self.data.first, ""
        things, (header, most, least) = set(data.things[kind]), data.domain.measure
        if self.random.random() < 0.5:
            own = [each for each in data.facts if each.source == kind]
            clause, things = self._condition(self.pick(sorted(things)), self.pick(own))
        choice, several = (
            self.random.random(),
            f"{self.pick(('which', 'how many'))} {plural(kind.noun)}",
        )
        if choice < 0.35:
            wanted = self.random.random() < 0.7
            said = f"are {'not ' * (not wanted)}{data.domain.flag[1]}"
            things = {thing for thing in things if data.flagged[thing] == wanted}
        elif choice < 0.6:
            bound = data.amounts[self.pick(sorted(things))] - 1
            said = self.pick((f"have {header} over", f"have {header} of more than", "come to over"))
            said, things = f"{said} {bound}", {t for t in things if data.amounts[t] > bound}
        else:
            word, plain, choose = self.pick(((most, "highest", max), (least, "lowest", min)))
            said = self.pick((f"is the {word}", f"has the {plain} {header}"))
            several, things = f"which {kind.noun}", {choose(things, key=data.amounts.__getitem__)}
        text = " ".join(f"{several} {clause} {said}?".split())
        group = "count" if several.startswith("how") else "tested"
        return self._lesson(text, group, things) if things else self.tested()

    def amount(self) -> Lesson:
        thing, header = self.pick(self.data.things[self.data.first]), self.data.domain.measure[0]
        text = self.pick((f"what is the {header} of {thing}?", f"how much is {thing}'s {header}?"))
        return self._lesson(text, "amount", [str(self.data.amounts[thing])])

    def claim(self) -> Lesson:
        start, steps = self._chain(self.pick((1, 1, 2)))
        if not all(step.forwards for step in steps):
            return self.claim()
        (right,), last, choice = self._follow(start, steps), steps[-1], self.random.random()
        if choice < 0.15 and last.end == self.data.first:
            text = (
                f"is {self.say.phrase(last, self._known(start, steps))} {self.data.domain.flag[1]}?"
            )
            return self._lesson(text, "yes-no", [YES if self.data.flagged[right] else NO])
        if choice > 0.85:
            text = f"is {right} the {self._absent_noun()} of {start}?"
            return self._lesson(text, "yes-no", [NOT_STATED])
        said = self.pick((right, self.pick(self.data.things[last.end])))
        text = self.say.claim(last, self._known(start, steps), said)
        return self._lesson(text, "yes-no", [YES if said == right else NO])

    def _absent_noun(self) -> str:
        held = {kind.noun for kind in self.data.things} | {self.data.domain.measure[0]}
        return self.pick([noun for noun in ABSENT.split() if noun not in held])

    def absent(self) -> Lesson:
        """A property that no table has, of a thing or on the way from it."""
        start, steps = self._chain(self.pick((1, 1, 2)))
        noun = self._absent_noun()
        unknown = Step(Relation(steps[-1].start, noun, Kind(noun, "what", (noun,)), ("has",)), True)
        if self.random.random() < 0.25:
            text = self.say.question(steps[0], f"the {noun} of {start}")
        else:
            known = self._known(start, steps)
            text = self.pick(
                (f"what is {self.say.phrase(unknown, known)}?", f"which {noun} does {known} have?")
            )
        return self._lesson(text, "unknown property")

    def aside(self) -> Lesson:
        """A question that mentions things of the tables, but is about something else."""
        one, other = (self.pick(self.data.things[self.pick(self.steps).start]) for _ in range(2))
        noun = self.pick(list(self.data.things)).noun
        return self._lesson(self.pick(ASIDES).format(one, other, noun), "off the subject")

    def stranger(self) -> Lesson:
        start, steps = self._chain(self.pick((1, 2)))
        name = self.pick((self.data.names(1)[0], start[:-1] + "w"))
        return self._lesson(self._worded(name, steps), "unknown thing")

    def _cut(self, struck: Struck, kind: str, count: int) -> list[Lesson]:
        """Questions whose every way to an answer needs a fact that is struck out."""
        chains = (self._chain(self.pick((1, 2, 2))) for _ in range(40 * count))
        broken = [chain for chain in chains if not self._follow(*chain, struck)]
        return [self._lesson(self._worded(*chain), kind) for chain in broken[:count]]

    def exams(self, rounds: int) -> Iterator[tuple[Store, list[Lesson]]]:
        makers: list[Callable[[], Lesson]] = [self.hops] * 8 + [self.several, self.both] * 2
        makers += [self.tested, self.tested, self.claim, self.claim, self.absent, self.absent]
        yield (
            self.data.store(),
            [make() for make in makers * rounds + [self.amount, self.stranger, self.aside] * 2],
        )
        facts = [(relation, thing) for relation, own in self.data.facts.items() for thing in own]
        struck = set(self.random.sample(facts, len(facts) // 6))
        yield self.data.store(struck), self._cut(struck, "missing fact", 3 * rounds)
        dropped = self.pick(list(self.data.facts))
        struck = {fact for fact in facts if fact[0] == dropped}
        yield self.data.store(struck), self._cut(struck, "unknown relation", rounds)
