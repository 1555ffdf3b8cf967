"""An invented database: its things and facts, and the ways in which people lay such tables out."""

import csv
import io
from collections.abc import Collection
from random import Random

from tableilp.ask.training.domains import DOMAINS, VALUES, Kind, Relation
from tableilp.evaluation.worlds.world import Rows, World, plural
from tableilp.knowledge.store import Store

LAYOUTS = ("records", "ids", "pairs", "records", "codes", "ids", "mixed")
_NOISE = ("status", "created", "note", "updated_by", "level", "tag", "total", "is_deleted", "stage")
_STATES = ("open", "closed", "new", "checked")


def as_csv(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


class Database:
    def __init__(self, seed: int) -> None:
        self.seed, self.random = seed, (random := Random(f"database {seed}"))
        self.domain, self.layout = DOMAINS[seed % len(DOMAINS)], LAYOUTS[seed % len(LAYOUTS)]
        self.names = World(seed, random, set()).names
        self.first = self.domain.relations[0].source
        kinds = dict.fromkeys(k for r in self.domain.relations for k in (r.source, r.target))
        self.things = {
            kind: VALUES.get(kind.noun, "").split()
            or self.names(36 if kind == self.first else random.randint(8, 20))
            for kind in kinds
        }
        self.facts = {relation: self._facts(relation) for relation in self.domain.relations}
        subjects = self.things[self.first]
        self.flagged = {thing: random.random() < 0.5 for thing in subjects}
        self.amounts = dict(zip(subjects, random.sample(range(41, 900), len(subjects))))

    def _facts(self, relation: Relation) -> dict[str, str]:
        targets = self.things[relation.target]
        return {
            thing: self.random.choice([each for each in targets if each != thing])
            for thing in self.things[relation.source]
        }

    def store(self, struck: Collection[tuple[Relation, str]] = ()) -> Store:
        """The tables, without the facts that are `struck`."""
        random, files = Random(self.seed), {}
        keys = self._keys(random)
        for kind, things in self.things.items():
            columns = self._own_columns(kind, keys, random)
            subject = dict(list(columns.items())[:1])
            for relation in (each for each in self.facts if each.source == kind):
                targets = [self.facts[relation][thing] for thing in things]
                cells = [
                    "" if (relation, thing) in struck else keys.get(target, target)
                    for thing, target in zip(things, targets)
                ]
                header = relation.header + f"_{self._key_word}" * (targets[0] in keys)
                if self.layout == "pairs" or (self.layout == "mixed" and random.random() < 0.4):
                    name = random.choice((plural(relation.header), relation.predicates[0]))
                    name = name.lstrip("~").removeprefix("is ").removeprefix("was ")
                    name = name.replace(" ", "_")
                    taken = f"{name}.csv" in files or name in [plural(k.noun) for k in self.things]
                    files[f"{kind.noun}_{name}.csv" if taken else f"{name}.csv"] = subject | {
                        header: cells
                    }
                elif not all((relation, thing) in struck for thing in things):
                    columns[header] = cells
            if len(columns) > 1:
                files[f"{plural(kind.noun)}.csv"] = columns
        tables = {name: self._rows(columns, random) for name, columns in files.items()}
        return Store("invented", {name: as_csv(rows) for name, rows in tables.items() if rows[1:]})

    @property
    def _key_word(self) -> str:
        return "code" if self.layout == "codes" else "id"

    def _keys(self, random: Random) -> dict[str, str]:
        """What stands for a thing in other tables, where that is not its name."""
        sources = {relation.source for relation in self.facts}
        return {
            thing: f"{kind.noun[:4].upper()}-{500 + n}" if self.layout == "codes" else str(n)
            for kind, things in self.things.items()
            if self.layout in ("ids", "codes") and (random.random() < 0.5 or kind in sources)
            for n, thing in enumerate(things, 1)
        }

    def _own_columns(
        self, kind: Kind, keys: dict[str, str], random: Random
    ) -> dict[str, list[str]]:
        things = self.things[kind]
        columns = {kind.noun: things}
        if things[0] in keys:
            key = random.choice(("", f"{kind.noun}_")) + self._key_word
            name = random.choice(("name", f"{kind.noun}_name"))
            columns = {key: [keys[thing] for thing in things], name: things}
            for header in random.sample(_NOISE, 5):
                choices = ("true", "false") if header.startswith("is_") else _STATES
                columns[header] = [
                    f"{random.random() * 99:.2f}" if header == "total" else random.choice(choices)
                    for _ in things
                ]
        if kind == self.first:
            columns[self.domain.flag[0]] = ["yes" if self.flagged[t] else "no" for t in things]
            columns[self.domain.measure[0]] = [str(self.amounts[thing]) for thing in things]
        return columns

    def _rows(self, columns: dict[str, list[str]], random: Random) -> Rows:
        headers = list(columns)
        if self.layout in ("records", "mixed") and random.random() < 0.4:
            random.shuffle(headers)
        rows = [list(row) for row in zip(*map(columns.__getitem__, headers))]
        return [headers, *(row for row in rows if sum(map(bool, row)) > 1)]
