"""Questions about an invented world. Wrong options are near misses wherever there are any."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tableilp.evaluation.worlds.themes import PREAMBLES, Link
from tableilp.evaluation.worlds.world import World
from tableilp.exams import Question


class Draft(NamedTuple):
    stem: str
    right: str
    near_misses: Sequence[str]
    others: Sequence[str]


class Asker:
    def __init__(self, world: World) -> None:
        self.world, self.random, self.theme = world, world.random, world.theme
        self.pick = world.random.choice
        self.kind = world.kinds[0]

    def ask(self, count: int) -> list[Question]:
        makers = [self.chain] * 7 + [self.backwards, self.direction] * 2
        makers += [self.merge, self.parallel, self.change] * 2
        makers += [self.conditions, self.ability, self.exception, self.amount, self.sequence]
        questions = []
        for number in range(count):
            make = makers[number % len(makers)]
            stem, right, near_misses, others = make()
            wrong = [*near_misses, *self.random.sample(others, len(others))]
            options = [right, *[each for each in dict.fromkeys(wrong) if each != right][:3]]
            self.random.shuffle(options)
            if self.random.random() < 0.15:
                stem = f"{self.pick(PREAMBLES)} {stem}"
            name = f"{make.__name__}-{self.world.seed}-{number}"
            questions.append(Question.of(stem, options, name, "ABCD"[options.index(right)]))
        return questions

    def _follow(self, thing: str, links: Iterable[Link]) -> str:
        for link in links:
            thing = self.world.links[link][thing]
        return thing

    def _word(self, start: str, links: Sequence[Link]) -> str:
        phrase = start
        for link in links[:-1]:
            phrase = self.pick(link.phrases).format(phrase)
        return self.pick(links[-1].questions).format(phrase)

    def chain(self) -> Draft:
        *main, rival, within = self.theme.links
        # A database spends a row on turning the last id back into a name.
        length = min(self.pick((1, 2, 2, 3, 3, 4, 4)), 3 if self.world.layout == "database" else 4)
        links = self.pick((main, main, [rival, *main[1:]], [within, *main], main[1:]))[:length]
        things = self.world.things[links[0].source]
        start = self.pick(things)
        misses = [self._follow(t, links) for t in things if t != start and t[:-1] == start[:-1]][:1]
        if links[0] in (main[0], rival):
            misses.append(
                self._follow(start, [rival if links[0] == main[0] else main[0], *links[1:]])
            )
        elif links[0] == within:
            misses.append(self._follow(start, links[1:]))
        stem = self._word(start, links)
        if len(links) > 1 and links[0] in main[1:] and self.random.random() < 0.7:
            stem = self._word(start, links[-1:])  # the steps between go unsaid
        return Draft(stem, self._follow(start, links), misses, self.world.things[links[-1].target])

    def backwards(self) -> Draft:
        first = self.random.randrange(3)
        links = self.theme.links[first : first + self.pick((1, 2))]
        things = self.world.things[links[0].source]
        right = self.pick(things)
        end = self._follow(right, links)
        phrase = f"a {links[1].source} whose {links[1].target} is {end}" if links[1:] else end
        wrong = [thing for thing in things if self._follow(thing, links) != end]
        return Draft(self.pick(links[0].backwards).format(phrase), right, [], wrong)

    def direction(self) -> Draft:
        link, things = self.theme.links[-1], self.world.things[self.kind]
        ring = [self.pick(things)]
        for _ in range(4):
            ring.append(self._follow(ring[-1], [link]))
        far_back, back, middle, ahead, far_ahead = ring
        return self.pick(
            (
                Draft(self._word(middle, [link]), ahead, [back, far_ahead], things),
                Draft(self.pick(link.backwards).format(middle), back, [ahead, far_back], things),
                Draft(self._word(middle, [link, link]), far_ahead, [ahead, far_back], things),
            )
        )

    def merge(self) -> Draft:
        world = self.world
        village, zone = self.pick(list(world.zone_of.items()))
        festival, sign = self.pick(list(world.sign_of.items()))
        stem = self.pick(
            (
                f"In {village}, on which day is the festival with the symbol {sign} held?",
                f"When does {village} celebrate with {sign}?",
            )
        )
        misses = [day for (z, f), day in world.dates.items() if z == zone or f == festival]
        return Draft(stem, world.dates[zone, festival], [], misses)

    def parallel(self) -> Draft:
        groups = self.world.groups
        group, other = self.random.sample(list(groups), 2)
        (a, b, c), (x, y, z) = (self.random.sample(groups[g], 3) for g in (group, other))
        if self.random.random() < 0.5:
            return Draft(f"{a}, {b} and {c} are all forms of", group, [], list(groups))
        wrong = [f"{a}, {b} and {x}", f"{y}, {b} and {c}", f"{a}, {z} and {x}"]
        return Draft(f"Which list has only kinds of {group}?", f"{a}, {b} and {c}", wrong, [])

    def change(self) -> Draft:
        changes = self.world.changes
        (a, b), name = self.pick(list(changes.items()))
        if self.random.random() < 0.4:
            wrong = [f"{x} to {y}" for x, y in changes]
            return Draft(f"{name} is a change from", f"{a} to {b}", [f"{b} to {a}"], wrong)
        stem = self.pick(
            (
                f"Which change turns {a} into {b}?",
                f"What is the change from {a} to {b} called?",
                f"By which change do you get {b} from {a}?",
            )
        )
        return Draft(stem, name, [changes[b, a]], [n for k, n in changes.items() if a in k])

    def conditions(self) -> Draft:
        one, other = self.theme.links[0], self.theme.links[4]
        facts = {t: (self._follow(t, [one]), self._follow(t, [other])) for t in self.world.able}
        right, (a, b) = self.pick(list(facts.items()))
        first, second = (link.header.replace("_", " ") for link in (one, other))
        wrong = [thing for thing, pair in facts.items() if pair != (a, b)]
        misses = [thing for thing in wrong if {a, b} & set(facts[thing])]
        return Draft(f"Which {self.kind} has {first} {a} and {second} {b}?", right, misses, wrong)

    def ability(self) -> Draft:
        able = self.world.able
        right = self.pick([thing for thing in able if able[thing]])
        stem = f"Which {self.kind} {self.theme.ability[1]}?"
        return Draft(stem, right, [], [thing for thing in able if not able[thing]])

    def exception(self) -> Draft:
        group, other = self.random.sample(list(self.world.groups), 2)
        stem = self.pick((f"Which is NOT a kind of {group}?", f"All of these are {group} except"))
        return Draft(stem, self.pick(self.world.groups[other]), [], self.world.groups[group])

    def amount(self) -> Draft:
        header, most, least = self.theme.measure
        amounts = self.world.amounts
        low, *middle, high = sorted(self.random.sample(list(amounts), 4), key=amounts.__getitem__)
        bound = f"has {header.replace('_', ' ')} of more than {amounts[middle[1]]}"
        wording, right = self.pick(((most, high), (least, low), (bound, high)))
        return Draft(f"Which {self.kind} {wording}?", right, [], [low, *middle, high])

    def sequence(self) -> Draft:
        cycle, stages = self.pick(list(self.world.cycles.items()))
        step = self.random.randrange(1, 4)
        wording, right = self.pick(
            (
                (f"comes right after {stages[step]}", step + 1),
                (f"comes just before {stages[step]}", step - 1),
                ("is the first", 0),
            )
        )
        return Draft(f"In {cycle}, which stage {wording}?", stages[right], [], stages)
