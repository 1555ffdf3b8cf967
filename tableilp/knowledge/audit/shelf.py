"""Reads the chosen tables as they are written, repeated rows and all."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from tableilp.errors import TableILPError
from tableilp.files import read_text
from tableilp.knowledge.readers import Problem, Report, read_tables, refuse
from tableilp.knowledge.spec import SPEC_FILE, is_spec
from tableilp.knowledge.store import Store, is_lexicon, open_stores
from tableilp.knowledge.table import Table

_ENTRY = re.compile(r"""\s*\[\s*["']?(.+?)["']?\s*\]\s*(#.*)?""")
_NAMED_ENTRY = re.compile(r"\[(.+?)\]")

Place = tuple[str, int | None]


@dataclass(frozen=True, eq=False)
class Stored:
    """A table, and where it is kept."""

    table: Table
    store: Store
    entry: Place | None
    """Its entry in a `tables.toml`."""

    @property
    def path(self) -> str:
        schema = self.table.schema
        sheet = schema.name.removeprefix(schema.file.rpartition(".")[0]).removeprefix("/")
        return self.store.path(schema.file) + (f", sheet {sheet}" if sheet else "")

    @property
    def in_lexicon(self) -> bool:
        return is_lexicon(self.table.schema.file)


class Shelf(NamedTuple):
    stores: list[Store]
    """As the index takes them: with the bundled lexicon."""
    chosen: list[Stored]
    lexicon: list[Stored]
    """The lexicon's tables, chosen or not."""


def open_shelf(sources: Sequence[str | Path], report: Report = refuse) -> Shelf:
    stores = open_stores(sources)
    (bundled_lexicon,) = open_stores([])
    in_order = sorted(stores, key=lambda store: store.label)
    tables = [each for store in in_order for each in _read(store, report)]
    return Shelf(
        stores,
        [each for each in tables if each.store.digest != bundled_lexicon.digest],
        [each for each in tables if each.in_lexicon],
    )


def _read(store: Store, report: Report) -> list[Stored]:
    entries = dict(_entries(store))
    problems: list[Problem] = []
    # Solving forgives the bundled folders an entry without a table. A check does not.
    strict = store.strict or (report is not refuse and any("/" in file for file in store.files))
    tables = list(read_tables(replace(store, strict=strict), problems.append))
    if problems:
        # A faulty entry costs its table. Read that without it, so that its rows are checked too.
        names = {table.schema.name for table in tables}
        faulty = {
            file: data
            for file, data in store.files.items()
            if not is_spec(file) and any(p.file.startswith(store.path(file)) for p in problems)
        }
        bare = read_tables(Store(store.label, faulty), lambda _: None)
        tables += [table for table in bare if table.schema.name not in names]
    found = [Stored(table, store, entries.get(table.schema.name)) for table in tables]
    entry_of = {each.path: each.entry for each in found}
    for problem in problems:
        place = None
        if is_spec(problem.file) and (named := _NAMED_ENTRY.search(problem.message)):
            folder = Path(problem.file).parent.relative_to(store.label)
            place = entries.get((folder / named[1]).as_posix())
        elif problem.line is None and SPEC_FILE in problem.message:
            place = entry_of.get(problem.file)
        report(Problem(*place, problem.message) if place else problem)
    return found


def _entries(store: Store) -> Iterator[tuple[str, Place]]:
    """The line of each [name], which tomllib does not keep."""
    for file in filter(is_spec, store.files):
        with suppress(TableILPError):  # the reader of the tables reports it
            for number, line in enumerate(read_text(store.files[file]).split("\n"), 1):
                if entry := _ENTRY.fullmatch(line):
                    yield file.removesuffix(SPEC_FILE) + entry[1], (store.path(file), number)
