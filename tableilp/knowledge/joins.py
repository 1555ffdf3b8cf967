"""Infers which columns may join, and which pairs within a table hold the same kind of thing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from tableilp.knowledge.table import Schema, same_name
from tableilp.text.numbers import number
from tableilp.text.words import header_words, singular

YES, NO = frozenset({"yes", "y", "true"}), frozenset({"no", "n", "false"})
_GRADES = frozenset(
    """low medium moderate high very none poor fair good excellent small large weak strong average
    bad neutral unknown na n a""".split()  # noqa: SIM905
)
_BLANKS = frozenset({"na", "n a", "none", "null", "unknown", "nan", "tbd"})
ID_WORDS = frozenset({"id", "code", "no", "num", "number", "key", "ref"})
_STEP_WORDS = frozenset({"step", "order", "position", "rank", "sequence", "stage", "phase"})
MIN_INCLUSION = 0.9
WELL_COVERED = 0.8


class Summary(NamedTuple):
    """What is kept of a column's profile, to set it beside the columns of other tables."""

    schema: Schema
    place: int
    header: list[str]
    kind: str
    names_table: bool
    numbers: list[str]
    size: int
    unique: bool
    subject: bool
    identifies: bool
    joins: bool
    counts_steps: bool


@dataclass
class Profile:
    """What one column holds."""

    schema: Schema
    place: int
    values: set[str] = field(default_factory=set)
    count: int = 0
    subject: bool = False
    """The column says what its row is about, rather than something about that."""

    @cached_property
    def header(self) -> list[str]:
        return [singular(word) for word in header_words(self.schema.columns[self.place].name)]

    @cached_property
    def table_kind(self) -> str:
        return " ".join(map(singular, header_words(self.schema.name.rpartition("/")[2])))

    @cached_property
    def kind(self) -> str:
        """What the column names: both `customer_id` and the `id` of customers name a customer."""
        said = [word for word in self.header if word not in ID_WORDS and word != "name"]
        return " ".join(said) or self.table_kind

    @cached_property
    def numbers(self) -> set[str]:
        return {v for v in self.values if not v[:1].isalpha() and number(v) is not None}

    @property
    def unique(self) -> bool:
        return len(self.values) == self.count

    @property
    def identifies(self) -> bool:
        return self.unique and (self.subject or (self.place == 0 and self.has_id_header))

    @property
    def has_id_header(self) -> bool:
        return not ID_WORDS.isdisjoint(self.header)

    @property
    def counts_steps(self) -> bool:
        """Whether the column numbers the steps of sequences."""
        if self.numbers != self.values or "id" in self.header:
            return False
        from_one = self.values == set(map(str, range(1, len(self.values) + 1)))
        return from_one or not _STEP_WORDS.isdisjoint(self.header)

    @cached_property
    def yes_no(self) -> bool:
        return bool(self.values - _BLANKS) and self.values <= YES | NO | _BLANKS

    @cached_property
    def joins(self) -> bool:
        graded = all(_GRADES.issuperset(value.split()) for value in self.values)
        return self.schema.columns[self.place].joins and not self.yes_no and not graded

    def summary(self) -> list[Any]:
        """A `Summary` less its schema and place, as plain data."""
        facts = [self.header, self.kind, self.kind == self.table_kind, sorted(self.numbers)]
        roles = [self.unique, self.subject, self.identifies, self.joins, self.counts_steps]
        return [*facts, self.count, *roles]


def mark_subjects(columns: Sequence[Profile]) -> None:
    """The keys; else what the table is named for; else the first column that tells rows apart."""
    names = [each for each in columns if each.values != each.numbers or each.has_id_header]
    for found in (
        [each for each in columns if each.schema.columns[each.place].key],
        [each for each in columns if each.kind == each.table_kind and len(each.values) > 1],
        [each for each in names if each.unique and len(columns) > 2][:1],
        (names or columns)[:1],
    ):
        for each in found:
            each.subject = True
        if found:
            return


def is_blank(value: str) -> bool:
    """A value that stands for "not given" stays text, but says nothing in common."""
    return value in _BLANKS


def declared_pairs(profiles: Sequence[Summary]) -> set[tuple[int, int]]:
    columns = {
        (each.schema.name, same_name(each.schema.columns[each.place].name)): column
        for column, each in enumerate(profiles)
    }
    pairs = set()
    for column, each in enumerate(profiles):
        for join in each.schema.joins:
            other = columns.get((join.table, same_name(join.other_column)))
            if join.column == each.place and other is not None:
                pairs |= {(column, other), (other, column)}
    return pairs


def number_pairs(profiles: Sequence[Summary]) -> set[tuple[int, int]]:
    """The columns between which bare numbers join: an age of 34 is not customer 34."""
    numeric = {column: each for column, each in enumerate(profiles) if each.numbers and each.joins}
    by_kind = defaultdict(list)
    for column, each in numeric.items():
        by_kind[each.kind].append(column)
    pairs = {(a, b) for columns in by_kind.values() for a in columns for b in columns}
    keys = {column: each for column, each in numeric.items() if each.identifies}
    held = {column: set(each.numbers) for column, each in keys.items()}
    identified = {each.kind for each in keys.values()}
    for column, each in numeric.items():
        if each.kind in identified or each.identifies:
            continue
        named = {c: key for c, key in keys.items() if key.kind in each.header}
        holding = {
            other: key
            for other, key in (named or keys).items()
            if len(held[other].intersection(each.numbers)) >= MIN_INCLUSION * len(each.numbers)
        }
        # Ids from 1 up fit many tables. The smallest that holds them all is the likely one.
        smallest = min((key.size for key in holding.values()), default=0)
        settled = len(each.numbers) >= WELL_COVERED * smallest
        for other, key in holding.items():
            if key.size == smallest or (key.schema is each.schema and not settled):
                pairs |= {(column, other), (other, column)}
    return pairs | declared_pairs(profiles)


def twins(columns: Sequence[Profile]) -> list[tuple[int, int, bool, bool]]:
    """Pairs of a table's columns that share values; whether one is the row's subject; and whether
    they share only numbers, which count only if numbers join between the two."""
    return [
        (one.place, other.place, one.subject or other.subject, shared <= one.numbers)
        for one, other in combinations(columns, 2)
        if one.joins and other.joins and (shared := (one.values & other.values) - _BLANKS)
    ]
