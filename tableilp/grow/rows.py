"""Puts the pairs and names that were learned into rows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from tableilp.grow.bootstrap import Findings
from tableilp.grow.categories import Categories
from tableilp.grow.mentions import Reading
from tableilp.grow.ontology import Category, Family
from tableilp.grow.proposals import Proposal


class Fact(NamedTuple):
    """What a row says of its subject in one column."""

    subject: str
    place: int
    value: str
    confidence: float
    source: str


def proposal(family: Family, cells: dict[int, str], confidence: float, source: str) -> Proposal:
    row = family.row(cells)
    return Proposal(family.home(row, source), row, confidence, source)


def paired_rows(
    found: Findings, whole: Sequence[Proposal], framed: Mapping[Family, set[str]]
) -> Iterator[Proposal]:
    """The pairs as rows, less those that are part of a `whole` row of a wide table, or come from
    a sentence that is `framed` as one."""
    about: dict[Category, dict[str, list[Fact]]] = defaultdict(lambda: defaultdict(list))
    for relation, findings in found.items():
        left, right = relation.left, relation.right
        own = _rows_of(relation.family, whole)
        held = {pair for cells in own for pair in relation.pairs_in(cells)}
        used = framed.get(relation.family, ())
        for (a, b), finding in findings.items():
            mirrored = relation.symmetric and a > b and (b, a) in findings
            if not (mirrored or (a, b) in held or finding.source in used):
                texts = left.seeds.get(a, finding.left), right.seeds.get(b, finding.right)
                fact = Fact(texts[0], right.place, texts[1], finding.confidence, finding.source)
                about[left][a].append(fact)
    for subject, facts in about.items():
        if len(subject.family.places) > 2:
            yield from _wide_rows(subject, facts, whole)
        else:
            yield from (_row(subject, [fact], {}) for each in facts.values() for fact in each)


def _rows_of(family: Family, proposals: Sequence[Proposal]) -> list[tuple[str, ...]]:
    names = {table.schema.name for table in family.tables}
    return [each.cells for each in proposals if each.schema.name in names]


def _wide_rows(
    subject: Category, about: dict[str, list[Fact]], whole: Sequence[Proposal]
) -> Iterator[Proposal]:
    """A subject's facts make one row, unless its cells depend on each other. Then they must come
    from one sentence, as a stomach's input belongs with just one of its outputs."""
    family = subject.family
    known = _by_subject(subject, [row.cells for table in family.tables for row in table.rows])
    if all(_independent(family, rows) for rows in known.values()):
        grown = _by_subject(subject, _rows_of(family, whole))
        for key, facts in about.items():
            rest = dict(enumerate([*known.get(key, ()), *grown.get(key, ()), ()][0]))
            yield from (_row(subject, each, rest) for each in _joinable(family, facts))
        return
    for facts in about.values():
        for source in dict.fromkeys(fact.source for fact in facts):
            together = [fact for fact in facts if fact.source == source]
            if sorted([subject.place, *(fact.place for fact in together)]) == family.places:
                yield _row(subject, together, {})


def _by_subject(subject: Category, rows: list[tuple[str, ...]]) -> dict[str, list[tuple[str, ...]]]:
    grouped, family = defaultdict(list), subject.family
    for cells in rows:
        for value in family.values(cells[subject.place], subject.place):
            grouped[family.key(value)].append(cells)
    return grouped


def _independent(family: Family, rows: list[tuple[str, ...]]) -> bool:
    """Whether one subject's rows hold every combination of its values."""
    keys = {each for cells in rows for each in family.keys(cells)}
    return not keys or len(keys) == prod(len(set(column)) for column in zip(*keys))


def _joinable(family: Family, facts: list[Fact]) -> Iterator[list[Fact]]:
    """All the facts at once, unless a column that is not split at `;` has several values."""
    shared: list[Fact] = []
    apart: dict[int, list[Fact]] = defaultdict(list)
    for fact in facts:
        (shared if family.schema.columns[fact.place].splits else apart[fact.place]).append(fact)
    return ([*shared, *each] for each in product(*apart.values()))


def _row(subject: Category, facts: list[Fact], rest: dict[int, str]) -> Proposal:
    """A row is as sure as its weakest fact."""
    values = defaultdict(list)
    for fact in sorted(facts):
        values[fact.place].append(fact.value)
    cells = rest | {place: "; ".join(each) for place, each in values.items()}
    source = " | ".join(dict.fromkeys(fact.source for fact in sorted(facts)))
    confidence = min(fact.confidence for fact in facts)
    return proposal(subject.family, cells | {subject.place: facts[0].subject}, confidence, source)


def member_rows(categories: Categories, reading: Reading) -> Iterator[Proposal]:
    """The rows of tables that have one column."""
    for category in categories.typed:
        if len(category.family.places) == 1:
            seen = set(category.seeds)
            for mention in reading.mentions:
                for side, context in mention.contexts():
                    if side.key not in seen and categories.tells(category, context):
                        seen.add(side.key)
                        cells, source = {category.place: side.text}, mention.sentence.source
                        confidence = categories.confidence(category, side.key)
                        yield proposal(category.family, cells, confidence, source)
