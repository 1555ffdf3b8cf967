"""The tables as an ontology: columns are categories, and column pairs are relations."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import product
from statistics import median
from typing import NamedTuple

from tableilp.grow.english import MEMBERS_LEAD, NAMING_LEADS, SEED_WORDINGS
from tableilp.grow.mentions import GAP, wording_of
from tableilp.grow.phrases import MAX_NAME, Shape
from tableilp.grow.tagging import tag
from tableilp.knowledge.lexicon import Lexicon
from tableilp.knowledge.table import Schema, Table, same_name
from tableilp.text.words import header_words, words

SHAPE_SAMPLE = 40  # cells
REPEATS = 5  # times each value, in a column that takes no others
TELLING = 10  # values; fewer may be alike by chance
Pair = tuple[str, str]


class Pattern(NamedTuple):
    wording: str
    reverse: bool = False

    def __str__(self) -> str:
        lead, _, between = self.wording.rpartition(GAP)
        one, other = "YX" if self.reverse else "XY"
        return f"{lead} {one} {between} {other}".strip()


@dataclass(eq=False)
class Family:
    """Tables of one name and header, such as each topic's `kind`. They are learned as one."""

    tables: list[Table]
    lexicon: Lexicon
    rejected: list[tuple[str, ...]] = field(default_factory=list)

    @property
    def schema(self) -> Schema:
        return self.tables[0].schema

    @property
    def name(self) -> str:
        return self.schema.name.rpartition("/")[2]

    @cached_property
    def places(self) -> list[int]:
        return [place for place, column in enumerate(self.schema.columns) if not column.filler]

    def key(self, text: str) -> str:
        return self.lexicon.morphology.key(words(text))

    def cells(self, place: int) -> list[str]:
        return [row.cells[place] for table in self.tables for row in table.rows]

    def values(self, cell: str, place: int) -> list[str]:
        return self.schema.columns[place].alternatives(cell)

    @cached_property
    def blank_row(self) -> list[str]:
        """Empty cells, between the usual words of the filler columns."""
        return [
            max(Counter(self.cells(place)).items(), key=lambda each: each[1], default=("", 0))[0]
            if column.filler
            else ""
            for place, column in enumerate(self.schema.columns)
        ]

    def row(self, filled: dict[int, str]) -> tuple[str, ...]:
        return tuple(filled.get(place, blank) for place, blank in enumerate(self.blank_row))

    @cached_property
    def columns(self) -> dict[int, "Category"]:
        return {place: Category(self, place) for place in self.places}

    @cached_property
    def template(self) -> list[str | int]:
        """How a row reads: wordings, and between them the places of the cells."""
        text = self.schema.sentence(self.row({place: f"\1{place}\1" for place in self.places}))
        parts = enumerate(text.split("\1"))
        return [int(part) if odd % 2 else part.strip() for odd, part in parts]

    @cached_property
    def known_rows(self) -> set[tuple[str, ...]]:
        return {
            keys for table in self.tables for row in table.rows for keys in self.keys(row.cells)
        }

    def keys(self, cells: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        """A row's keys, for each combination of its alternatives."""
        values = product(*(self.values(cells[place], place) for place in self.places))
        return (tuple(map(self.key, each)) for each in values)

    @cached_property
    def rejected_rows(self) -> set[tuple[str, ...]]:
        return {keys for cells in self.rejected for keys in self.keys(cells)}

    @cached_property
    def _vocabularies(self) -> list[set[str]]:
        stems = self.lexicon.morphology.stems
        return [{s for row in t.rows for s in stems(" ".join(row.cells))} for t in self.tables]

    def home(self, cells: tuple[str, ...], source: str) -> Schema:
        """The table that shares the most words with a new row, and then with its source."""
        if len(self.tables) == 1:
            return self.schema
        said = [set(self.lexicon.morphology.stems(text)) for text in (" ".join(cells), source)]
        shared = [[len(stems & known) for stems in said] for known in self._vocabularies]
        return self.tables[shared.index(max(shared))].schema


@dataclass(eq=False)
class Category:
    family: Family
    place: int

    @property
    def header(self) -> str:
        return same_name(self.family.schema.columns[self.place].name)

    @cached_property
    def seeds(self) -> dict[str, str]:
        """Each value's key, with the way that it is written."""
        family = self.family
        values = (v for cell in family.cells(self.place) for v in family.values(cell, self.place))
        return {family.key(value): value for value in values}

    @cached_property
    def common_nouns(self) -> bool:
        """Whether the column says something of a row's subject, and never by a proper name."""
        names = self.shape == Shape.NAME and self.place != self.family.places[0]
        return names and len(self.seeds) >= TELLING and all(map(str.islower, self.seeds.values()))

    @cached_property
    def closed(self) -> bool:
        """Whether the column keeps to a few values, such as solid, liquid and gas."""
        return len(self.family.cells(self.place)) >= max(TELLING, REPEATS * len(self.seeds))

    @cached_property
    def shape(self) -> Shape:
        values = sorted(self.seeds.values())
        values = values[:: max(1, len(values) // SHAPE_SAMPLE)]
        schema = self.family.schema
        lead = schema.reads.partition(f"{{{schema.columns[self.place].name}}}")[0].split()[-1:]
        if not values:
            return Shape.NAME

        def mostly(frame: str, tags: tuple[str, ...], share: float) -> bool:
            place = len(frame.split())
            found = [w.tag for v in values for w in tag(f"{frame} {v} .")[place : place + 1]]
            return sum(each in tags for each in found) > share * len(values)

        length = median(len(value.split()) for value in values)
        # After "to", a single word may as well be a noun: "travels to {place}".
        if lead == ["to"] and mostly("It is used to", ("VVI",), 0.6 if length > 1 else 0.8):
            return Shape.ACTION
        if lead == ["is"] and mostly("It is", ("AJ0", "AJC", "VVN", "AV0"), 0.4):
            return Shape.QUALITY
        return Shape.DESCRIPTION if length > MAX_NAME else Shape.NAME


@dataclass(eq=False)
class Relation:
    left: Category
    right: Category
    name: str
    symmetric: bool = False
    general: bool = False
    """Of the tables that state one relation, the largest takes the lexicon's wordings."""
    taken: set[Pattern] = field(default_factory=set)
    """The general table's own wordings, which this one must earn by its seeds."""

    @property
    def family(self) -> Family:
        return self.left.family

    def __str__(self) -> str:
        wide = len(self.family.places) > 2
        return f"{self.family.name}.{self.right.header}" if wide else self.family.name

    def pairs_in(self, cells: tuple[str, ...]) -> Iterator[Pair]:
        sides = (self.family.values(cells[c.place], c.place) for c in (self.left, self.right))
        return ((self.family.key(a), self.family.key(b)) for a, b in product(*sides))

    @cached_property
    def seeds(self) -> set[Pair]:
        rows = (row for table in self.family.tables for row in table.rows)
        pairs = {pair for row in rows for pair in self.pairs_in(row.cells)}
        return pairs | {(b, a) for a, b in pairs if self.symmetric}

    @cached_property
    def rejected(self) -> set[Pair]:
        """A rejected row of a wide table may also hold pairs that are known to be right."""
        return {pair for row in self.family.rejected for pair in self.pairs_in(row)} - self.seeds

    @cached_property
    def subjects(self) -> set[str]:
        return {left for left, _ in self.seeds}

    @cached_property
    def meaning(self) -> str:
        """The lexicon's name for it: a plain table `lives_in` states `located-in`."""
        name, wordings = " ".join(header_words(self.name)), self.family.lexicon.wordings
        said = (name, f"is {name}", f"is a {name} of") if self.family.schema.plain else ()
        meant = {relation for each in said for relation in wordings.get(each, ())}
        return meant.pop() if len(meant) == 1 else self.name

    @cached_property
    def _stated(self) -> set[Pattern]:
        """The wordings that the table itself gives: how a row reads, or else what it is named."""
        family = self.family
        if family.schema.plain:
            name = " ".join(header_words(self.name))
            return {_pattern(name), _pattern(f"is {name}")}
        match family.template:
            case ["", int(first), str(wording), int(), ""]:
                return {_pattern("~" * (first == self.right.place) + wording)}
        return set()

    @cached_property
    def _listed(self) -> dict[Pattern, int]:
        """The lexicon's wordings, each with the number of relations that it may state."""
        return {
            _pattern("~" * relation.startswith("~") + wording): len(relations)
            for wording, relations in self.family.lexicon.wordings.items()
            for relation in relations
            if relation.removeprefix("~") == self.meaning
        }

    @property
    def reads_generally(self) -> bool:
        """Whether it is the relation at large, not a narrow case such as "has the symptom"."""
        return self.family.schema.plain or not self._stated.isdisjoint(self._listed)

    @cached_property
    def own_patterns(self) -> set[Pattern]:
        if self.general:
            return self._stated | set(map(_pattern, SEED_WORDINGS.get(self.meaning, ())))
        return self._stated - self.taken

    @property
    def lexicon_patterns(self) -> dict[Pattern, int]:
        return self._listed if self.general else {}


def _pattern(written: str) -> Pattern:
    wording = written.removeprefix("~")
    if wording in ("is a", "is the"):
        return Pattern(wording.replace("is", "be"))
    kept = wording in (*NAMING_LEADS, MEMBERS_LEAD)
    return Pattern(wording if kept else normal_wording(wording), written.startswith("~"))


@cache
def normal_wording(written: str) -> str:
    """A table's wording, as it would be read in a sentence."""
    return wording_of(tag(f"It {written} them")[1:-1])


class Ontology:
    def __init__(self, tables: Iterable[Table], lexicon: Lexicon) -> None:
        alike = defaultdict(list)
        for table in sorted(tables, key=lambda table: table.schema.name):
            schema = table.schema
            header = tuple(same_name(column.name) for column in schema.columns)
            alike[schema.name.rpartition("/")[2], header, schema.reads].append(table)
        self.families = [Family(each, lexicon) for each in alike.values()]
        self.categories = [each for family in self.families for each in family.columns.values()]
        # Two cells of a longer sentence are no row.
        paired = [each for each in self.families if each.schema.plain or len(each.places) <= 2]
        self.relations = [relation for family in paired for relation in _relations(family)]
        general: dict[str, Relation] = {}
        for each in sorted(self.relations, key=lambda each: -len(each.seeds)):
            if each.meaning in general:
                each.taken = general[each.meaning].own_patterns
            elif each.reads_generally:
                each.general, general[each.meaning] = True, each


def _relations(family: Family) -> Iterator[Relation]:
    schema, columns = family.schema, family.columns
    declared = [r for r in schema.relations if r.left in columns and r.right in columns]
    for each in declared:
        yield Relation(columns[each.left], columns[each.right], each.name, each.symmetric)
    if declared or len(columns) < 2:
        return
    keys = [place for place in columns if schema.columns[place].key]
    subject = (keys if keys and len(columns) > 2 else family.places)[0]
    for place, column in columns.items():
        if place != subject:
            name = family.name if len(columns) == 2 else column.header
            yield Relation(columns[subject], column, name)
