"""Counts rows, and how many of them join."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from tableilp.knowledge.audit.facts import facts_by_relation
from tableilp.knowledge.audit.linkage import Linkage
from tableilp.knowledge.audit.repeats import repeated
from tableilp.knowledge.audit.shelf import Stored, open_shelf
from tableilp.knowledge.index import Index


class Count(NamedTuple):
    tables: int = 0
    rows: int = 0
    distinct: int = 0
    """Rows that are no duplicate or near-duplicate of another."""
    joined: int = 0
    """Rows that join a row of another table."""

    @property
    def joined_share(self) -> float:
        return self.joined / max(self.rows, 1)


class Stats(NamedTuple):
    by_table: dict[str, Count]
    by_folder: dict[str, Count]
    total: Count
    lexicon_rows: int
    """Of the chosen folders. They are in no other count."""


def table_stats(sources: Sequence[str | Path]) -> Stats:
    shelf = open_shelf(sources)
    index = Index(shelf.stores)
    tables = [each for each in shelf.chosen if not each.in_lexicon]
    distinct = dict.fromkeys(tables, 0)
    for facts in facts_by_relation(tables, index.morphology):
        for fact in set(facts).difference(fact for fact, _ in repeated(facts)):
            distinct[fact.source] += 1
    joined = defaultdict(set)
    for row in Linkage(index).joined_rows().nonzero()[0].tolist():
        table = index.table_of(row)
        joined[index.files[table], index.schemas[table].name].add(index.row(row).cells)

    def count(source: Stored) -> Count:
        schema, rows = source.table.schema, source.table.rows
        joining = joined[source.store.path(schema.file), schema.name]
        return Count(1, len(rows), distinct[source], sum(row.cells in joining for row in rows))

    by_table = {source.path: count(source) for source in tables}
    folders = defaultdict(list)
    for source in tables:
        folder = Path(source.store.path(source.table.schema.file)).parent
        folders[folder.as_posix()].append(by_table[source.path])
    return Stats(
        by_table,
        {folder: _sum(counts) for folder, counts in sorted(folders.items())},
        _sum(by_table.values()),
        sum(len(each.table.rows) for each in shelf.chosen if each.in_lexicon),
    )


def _sum(counts: Iterable[Count]) -> Count:
    return Count(*map(sum, zip(*counts)))
