"""One invented world: its things, their links, and the tables that hold them."""

from itertools import permutations, product
from random import Random

from tableilp.evaluation.worlds.themes import THEMES, Link

_ONSETS = (
    "b",
    "br",
    "d",
    "dr",
    "f",
    "g",
    "gl",
    "k",
    "kr",
    "m",
    "n",
    "p",
    "qu",
    "sk",
    "t",
    "v",
    "z",
)
_CODAS = ("x", "t", "n", "k", "m", "p", "l", "sh")
_NOISE = ("status", "category", "note", "batch", "label", "zone", "source", "level")
Rows = list[list[str]]


def plural(noun: str) -> str:
    if noun.endswith(("s", "sh")):
        return noun + "es"
    return noun[:-1] + "ies" if noun.endswith("y") else noun + "s"


class World:
    def __init__(self, seed: int, random: Random, taken: set[str]) -> None:
        self.seed, self.random, self._taken = seed, random, taken
        self.theme = THEMES[seed % len(THEMES)]
        self.layout = ("pairs", "records", "database", "sentences")[seed % 4]
        self.kinds = [self.theme.links[0].source, *(link.target for link in self.theme.links[:4])]
        self.things = {
            kind: self.names(size) for kind, size in zip(self.kinds, (30, 22, 16, 12, 9))
        }
        self.links = {link: self._link(link) for link in self.theme.links}
        subjects = self.things[self.kinds[0]]
        self.able = {thing: random.random() < 0.5 for thing in subjects}
        self.amounts = dict(zip(subjects, random.sample(range(11, 900), len(subjects))))
        self.groups = {group: self.names(4) for group in self.names(6)}
        states, self.zones, events = self.names(4), self.names(3), self.names(3)
        self.changes = dict(zip(permutations(states, 2), self.names(12)))
        self.zone_of = {place: random.choice(self.zones) for place in self.names(12)}
        self.sign_of = dict(zip(events, self.names(3)))
        dates = self.names(5)
        self.dates = {
            (zone, event): dates[(z + 2 * e) % 5]
            for (z, zone), (e, event) in product(enumerate(self.zones), enumerate(events))
        }
        self.cycles = {cycle: self.names(5) for cycle in self.names(3)}

    def _word(self) -> str:
        choice = self.random.choice
        return "".join(choice(_ONSETS) + choice("aeiou") for _ in range(2)) + choice(_CODAS)

    def names(self, count: int) -> list[str]:
        """In one style, with look-alikes that differ in a letter or a digit."""
        style, names = (
            self.random.choice(("lower", "title", "title", "double", "code")),
            list[str](),
        )
        family, prefix = [self._word() for _ in range(4)], self._word()[:3].upper()
        while len(names) < count:
            name = f"{self.random.choice(family)} " * (style == "double") + self._word()
            if style == "code":
                name = f"{prefix}-{self.random.randrange(1000, 1060)}"
            elif names and self.random.random() < 0.3:
                name = names[-1][:-1] + self.random.choice("xtnkmpl")
            if name.lower() not in self._taken:
                self._taken.add(name.lower())
                names.append(name.title() if style in ("title", "double") else name)
        return names

    def _link(self, link: Link) -> dict[str, str]:
        sources, targets = self.things[link.source], self.things[link.target]
        if link.source == link.target:
            ring = self.random.sample(sources, len(sources))
            return dict(zip(ring, ring[1:] + ring[:1]))
        spread = targets + self.random.choices(targets, k=len(sources) - len(targets))
        return dict(zip(sources, self.random.sample(spread, len(spread))))

    def tables(self) -> dict[str, Rows]:
        flow = self.random.choice((["from", "to"], ["before", "after"], ["input", "output"]))
        return (self._records() if self.layout in ("records", "database") else self._pairs()) | {
            "kinds": [["item", "kind"]] + [[m, g] for g, each in self.groups.items() for m in each],
            "changes": [["change", *flow]] + [[name, *pair] for pair, name in self.changes.items()],
            "villages": [["village", "province"], *map(list, self.zone_of.items())],
            "festivals": [["festival", "symbol"], *map(list, self.sign_of.items())],
            "calendar": [["province", "festival", "day"]]
            + [[*k, v] for k, v in self.dates.items()],
            "cycles": [["cycle", "step", "stage"]]
            + [[c, str(i), s] for c, each in self.cycles.items() for i, s in enumerate(each, 1)],
        }

    def templates(self) -> dict[str, dict[str, str]]:
        """The `tables.toml` of a world whose rows read as sentences."""
        reads = {
            link.file: f"{link.phrases[0].format('{' + link.source + '}')} is {{{link.header}}}"
            for link in self.theme.links[:5]
        }
        reads |= {
            "kinds": "{item} is a kind of {kind}",
            "villages": "{village} lies in {province}",
            "festivals": "{festival} has the symbol {symbol}",
            "calendar": "in {province}, {festival} is held on {day}",
        }
        return {
            table: {"reads": text} for table, text in reads.items() if self.layout == "sentences"
        }

    def _traits(self, thing: str) -> list[str]:
        return ["yes" if self.able[thing] else "no", str(self.amounts[thing])]

    def _pairs(self) -> dict[str, Rows]:
        tables = {
            link.file: [[link.source, link.header], *map(list, pairs.items())]
            for link, pairs in self.links.items()
        }
        header = [self.kinds[0], self.theme.ability[0], self.theme.measure[0]]
        return tables | {"facts": [header, *([t, *self._traits(t)] for t in self.able)]}

    def _records(self) -> dict[str, Rows]:
        """A table for each kind. In a database they join by numeric ids, among columns of noise."""
        database, tables = self.layout == "database", {}
        noise = {header: self.names(4) for header in _NOISE} if database else {}
        ids = {
            thing: str(1000 * self.seed + number) if database else thing
            for things in self.things.values()
            for number, thing in enumerate(things, 1)
        }
        for kind, things in self.things.items():
            links = [link for link in self.links if link.source == kind]
            header = ["id", "name"] if database else [kind]
            header += [link.header + "_id" * database for link in links] + list(noise)
            header += [self.theme.ability[0], self.theme.measure[0]] * (kind == self.kinds[0])
            rows = [
                [ids[thing]] * database
                + [thing, *(ids[self.links[link][thing]] for link in links)]
                + [self.random.choice(values) for values in noise.values()]
                + (self._traits(thing) if thing in self.able else [])
                for thing in things
            ]
            if len(header) > 1:
                tables[plural(kind)] = [header, *rows]
        return tables
