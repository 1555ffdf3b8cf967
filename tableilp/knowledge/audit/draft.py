"""Writes down what was inferred about plain tables, as a `tables.toml` to edit."""

import json
from collections import Counter
from collections.abc import Iterator

from tableilp.knowledge.audit.linkage import ColumnJoin, Linkage
from tableilp.knowledge.audit.shelf import Shelf
from tableilp.knowledge.index import Index
from tableilp.knowledge.spec import FORMAT, SPEC_FILE
from tableilp.knowledge.store import Store
from tableilp.knowledge.table import WIDE, same_name


def draft_spec(shelf: Shelf) -> Iterator[str]:
    """The lines of an entry for each plain table that has none."""
    index = Index(shelf.stores)
    joins = [join for join in Linkage(index).plain_joins() if not join.loose]
    numbers = {(f, s.name): table for table, (f, s) in enumerate(zip(index.files, index.schemas))}
    current: Store | None = None
    for source in shelf.chosen:
        schema, store = source.table.schema, source.store
        if source.entry or source.in_lexicon or not schema.plain:
            continue
        if store is not current:
            current = store
            yield f"# For {_toml(store.path(SPEC_FILE))}"
            if not store.files.get(SPEC_FILE):
                yield f"format = {FORMAT}"
        yield ""
        yield from _entry(index, numbers[store.path(schema.file), schema.name], joins)


def _entry(index: Index, table: int, joins: list[ColumnJoin]) -> Iterator[str]:
    schema = index.schemas[table]
    name = schema.name
    yield f"[{name if name.isascii() and name.isidentifier() else _toml(name)}]"
    own = _nameable(index, table)
    if 1 < len(own) == len(schema.columns) <= WIDE:
        # Left as a comment: a template turns records into sentences, which are read differently.
        first, *rest = own.values()
        said = " and ".join(f"{same_name(header)} {{{header}}}" for header in rest)
        yield f"# reads = {_toml(f'{{{first}}} has {said}')}"
    links = []
    for one, other, *_ in joins:
        target = index.column_table[other]
        if one in own and index.column_subject[other] and other in _nameable(index, target):
            links.append([own[one], index.schemas[target].name, index.column(other).name])
    settings = {
        "key": [header for column, header in own.items() if index.column_subject[column]],
        "no_join": [header for column, header in own.items() if not index.column_joins[column]],
        "joins": links,
    }
    yield from (f"{setting} = {_toml(value)}" for setting, value in settings.items() if value)


def _nameable(index: Index, table: int) -> dict[int, str]:
    """The columns whose header no other column of the table has."""
    headers = [column.name for column in index.schemas[table].columns]
    uses = Counter(map(same_name, headers))
    numbered = enumerate(headers, int(index.table_columns[table]))
    return {column: header for column, header in numbered if uses[same_name(header)] == 1}


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)  # strings and lists are written alike in both
