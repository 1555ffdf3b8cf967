"""A question with its known answers, and TabMCQ read as such questions."""

import csv
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from tableilp.evaluation.networks.tasks import practice_questions
from tableilp.knowledge.index import Index
from tableilp.text.stopwords import ARTICLES
from tableilp.text.words import words

SHORT_KEY = 3  # words


@dataclass(frozen=True)
class Lesson:
    text: str
    group: str
    """Its table, or its kind. Folds never split a table."""
    keyed: frozenset[str]
    """The answers that count, as written. There are none if the tables don't hold one."""
    true: frozenset[str]
    """These, and those of other rows that meet the question in just the same way."""
    entities: tuple[str, ...] = ()
    """The cells that the question speaks of."""
    rivals: int = 1
    """How many different cells are equally true answers."""

    @classmethod
    def of(cls, text: str, group: str, answers: Iterable[str], entity: str = "") -> "Lesson":
        keyed = frozenset(map(plainly, answers))
        return cls(text, group, keyed, keyed, (entity,) if entity else ())


def plainly(text: str) -> str:
    return " ".join(words(text))


def read_tabmcq(data: Path, index: Index) -> list[Lesson]:
    """Each question's keyed option and the alternatives of its cell are its answers."""
    tables = {schema.name: table for table, schema in enumerate(index.schemas)}
    lessons, grids = [], {}
    with (data / "aristo-tablestore" / "tabmcq.tsv").open(encoding="utf-8", newline="") as file:
        _, *records = csv.reader(file, delimiter="\t")
    for text, alignment, *options, key, name, line, place in records:
        table, answer = tables[name], int(place)
        if name not in grids:
            rows = map(index.row, range(*index.table_rows[table : table + 2]))
            grids[name] = {row.line: row.cells for row in rows}
        columns, cells = index.schemas[table].columns, grids[name].get(int(line) + 1)
        keyed, alike, aligned = [options[int(key) - 1]], [], []
        if cells and answer < len(cells):
            keyed += columns[answer].alternatives(cells[answer])
            named = [int(each) for each in alignment.split(",") if each.strip().isdigit()]
            aligned = [p for p in named if p != answer and p < len(cells) and not columns[p].filler]
            alike = [
                other[answer]
                for other in (grids[name].values() if aligned else ())
                if all(other[p] == cells[p] for p in aligned)
            ]
        true = [each for cell in alike for each in columns[answer].alternatives(cell)]
        lessons.append(
            Lesson(
                " ".join(text.split()),
                name,
                frozenset(map(plainly, keyed)),
                frozenset(map(plainly, keyed + true)),
                tuple(cells[p] for p in aligned) if cells else (),
                max(len(set(alike)), 1),
            )
        )
    return lessons


def from_practice(index: Index) -> list[Lesson]:
    """The practice questions that the encoder never met, and whose short key is some cell's."""
    lessons = []
    for question in practice_questions("matcher"):
        said = words(next(each.text for each in question.options if each.label == question.key))
        known = index.find_values([index.morphology.key(said)])[0] >= 0
        if known and len(said) <= SHORT_KEY:
            bare = said[1:] if said[0] in ARTICLES else said
            lessons.append(Lesson.of(question.stem, "practice", map(" ".join, (said, bare))))
    return lessons


def two_folds(lessons: list[Lesson]) -> dict[str, int]:
    """Tables are dealt out in turn, from that with the most questions down."""
    ranked = Counter(lesson.group for lesson in lessons).most_common()
    return {name: place % 2 for place, (name, _) in enumerate(ranked)}


def capped(lessons: list[Lesson], most: int) -> list[Lesson]:
    """At most so many of each group, evenly spaced, so that no large table sets the weights."""
    groups: dict[str, list[Lesson]] = {}
    for lesson in lessons:
        groups.setdefault(lesson.group, []).append(lesson)
    return [each for group in groups.values() for each in group[:: -(-len(group) // most)]]
