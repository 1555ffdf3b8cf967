"""Open questions on invented worlds: chains, lists, counts, claims, and some with no answer."""

import csv
import io
from collections.abc import Callable, Iterator
from random import Random

from tableilp.ask.training.databases import as_csv
from tableilp.ask.training.lessons import Lesson
from tableilp.evaluation.worlds import invent
from tableilp.evaluation.worlds.questions import Asker
from tableilp.evaluation.worlds.themes import Link
from tableilp.evaluation.worlds.world import World, plural
from tableilp.knowledge.store import Store

_ABSENT = ("salary", "colour", "founder", "nickname", "motto", "width", "religion", "smell")
_ABSENT_ASKS = ("What is the {0} of {1}?", "Which {0} does {1} have?", "What is {1}'s {0}?")
_LISTS = (
    "Which {kinds} have {what}?",
    "List the {kinds} with {what}.",
    "Name all {kinds} with {what}.",
)
_COUNTS = ("How many {kinds} have {what}?", "Count the {kinds} with {what}.")
HIDDEN = 5  # things of each kind whose link is struck from the damaged tables


def _spoken(link: Link) -> str:
    return link.header.replace("_", " ")


class OpenAsker(Asker):
    def __init__(self, seed: int) -> None:
        super().__init__(World(seed, Random(seed), set()))
        self.store, _ = invent(range(seed, seed + 1), 0)
        *self.main, self.rival, self.within = self.theme.links
        self.hidden = {link: self.world.things[link.source][:HIDDEN] for link in self.main[:2]}

    def _route(self, length: int) -> list[Link]:
        main = self.main
        routes = (main, main[1:], [self.rival, *main[1:]], [self.within, *main])
        return self.pick(routes)[:length]

    def hops(self, length: int) -> Lesson:
        links = self._route(length)
        start = self.pick(self.world.things[links[0].source])
        answers = [self._follow(start, links)]
        return Lesson.of(self._word(start, links), f"{length}-hop", answers, start)

    def reverse(self) -> Lesson:
        link = self.pick(self.theme.links)
        end = self.pick(self.world.things[link.target])
        answers = [thing for thing, own in self.world.links[link].items() if own == end]
        return Lesson.of(self.pick(link.backwards).format(end), "reverse", answers, end)

    def other(self) -> Lesson:
        """The multiple-choice questions that have one answer without their options."""
        draft = self.pick((self.direction, self.direction, self.merge, self.change))()
        return (
            self.other() if " to " in draft.right else Lesson.of(draft.stem, "other", [draft.right])
        )

    def extreme(self) -> Lesson:
        _, most, least = self.theme.measure
        wording, choose = self.pick(((most, max), (least, min)))
        answer = choose(self.world.amounts, key=self.world.amounts.__getitem__)
        return Lesson.of(f"Which {self.kind} {wording}?", "superlative", [answer])

    def _set(self) -> tuple[str, str, list[str], str]:
        """A kind of thing, a condition on it, the things that meet that, and the name in it."""
        world, choice = self.world, self.random.random()
        if choice < 0.15:
            bound = self.pick(sorted(world.amounts.values())[10:-2])
            what = f"{self.theme.measure[0].replace('_', ' ')} of more than {bound}"
            return self.kind, what, [t for t, x in world.amounts.items() if x > bound], ""
        links = self._route(1 if choice < 0.65 else 2)
        things = world.things[links[0].source]
        end = self._follow(self.pick(things), links)
        what = self.pick(
            (f"the {_spoken(links[-1])} {end}", f"{end} as their {_spoken(links[-1])}")
        )
        if len(links) > 1:
            what = f"a {_spoken(links[0])} whose {_spoken(links[1])} is {end}"
        return links[0].source, what, [t for t in things if self._follow(t, links) == end], end

    def several(self, form: str) -> Lesson:
        """The answers of a count are the things counted."""
        opening, choice = "Which" if form == "list" else "How many", self.random.random()
        if choice < 0.12:
            able = [thing for thing, can in self.world.able.items() if can]
            verb, rest = self.theme.ability[1].split(" ", 1)
            verb = {"is": "are", "has": "have"}.get(verb, verb)
            return Lesson.of(f"{opening} {plural(self.kind)} {verb} {rest}?", form, able)
        if choice < 0.2:
            group, things = self.pick(list(self.world.groups.items()))
            return Lesson.of(f"{opening} items are kinds of {group}?", form, things, group)
        kind, what, things, name = self._set()
        text = self.pick(_LISTS if form == "list" else _COUNTS)
        return Lesson.of(text.format(kinds=plural(kind), what=what), form, things, name)

    def claim(self) -> Lesson:
        world, links = self.world, self._route(self.pick((1, 1, 2)))
        start = self.pick(world.things[links[0].source])
        if links[0].source == self.kind and self.random.random() < 0.25:
            verb, rest = self.theme.ability[1].split(" ", 1)
            text = (
                f"Does {start} have {rest}?" if verb == "has" else f"{verb.title()} {start} {rest}?"
            )
            return Lesson.of(text, "yes-no", ["yes" if world.able[start] else "no"])
        right = self._follow(start, links)
        said = self.pick((right, self.pick(world.things[links[-1].target])))
        answer = "yes" if said == right else "no"
        if self.random.random() < 0.2:
            start, answer = world.names(1)[0], "not stated"
        for link in links[:-1]:
            start = self.pick(link.phrases).format(start)
        phrase = self.pick(links[-1].phrases).format(start)
        text = self.pick(
            (f"Is {said} {phrase}?", f"Does {start} have the {_spoken(links[-1])} {said}?")
        )
        return Lesson.of(text, "yes-no", [answer])

    def stranger(self) -> Lesson:
        """A thing that the tables lack, half the time a letter away from one that they hold."""
        links = self._route(self.pick((1, 2)))
        things = self.world.things[links[0].source]
        name = self.pick((self.world.names(1)[0], self.pick(things)[:-1] + "r"))
        return Lesson.of(self._word(name, links), "unknown thing", [])

    def absent(self) -> Lesson:
        thing = self.pick(self.world.things[self.pick(self.world.kinds)])
        text = self.pick(_ABSENT_ASKS).format(self.pick(_ABSENT), thing)
        return Lesson.of(text, "unknown property", [])

    def broken(self) -> Lesson:
        """A question that needs a fact which `damaged` strikes out."""
        first, second = self.main[:2]
        routes = [(t, [link]) for link, things in self.hidden.items() for t in things]
        routes += [
            (thing, [first, second])
            for thing, middle in self.world.links[first].items()
            if thing in self.hidden[first] or middle in self.hidden[second]
        ]
        return Lesson.of(self._word(*self.pick(routes)), "missing fact", [])

    def damaged(self) -> Store:
        files = dict(self.store.files)
        for link, things in self.hidden.items():
            for name in (link.file, plural(link.source)):
                if (path := f"world{self.world.seed}/{name}.csv") in files:
                    files[path] = _strike(files[path], link.header, things)
        return Store(self.store.label, files)

    def exams(self, rounds: int) -> Iterator[tuple[Store, list[Lesson]]]:
        makers: list[Callable[[], Lesson]] = [self.reverse, self.other, self.other, self.claim]
        makers += [self.stranger, self.absent]
        lessons = [make() for make in makers * rounds]
        lessons += [self.hops(length) for length in (1, 2, 2, 3) * rounds]
        lessons += [self.several(form) for form in ("list", "count") * rounds]
        yield self.store, [*lessons, self.extreme(), self.extreme()]
        yield self.damaged(), [self.broken() for _ in range(2 * rounds)]


def _strike(content: bytes, header: str, things: list[str]) -> bytes:
    head, *rows = csv.reader(io.StringIO(content.decode()))
    subject = head.index("name") if "name" in head else 0
    for place in (p for p, name in enumerate(head) if p and name in (header, f"{header}_id")):
        for row in rows:
            row[place] = "" if row[subject] in things else row[place]
    return as_csv([head, *(row for row in rows if sum(map(bool, row)) > 1)])
