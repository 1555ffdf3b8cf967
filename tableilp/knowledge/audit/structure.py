"""Checks each table against its header and its entry in `tables.toml`."""

from collections.abc import Iterator
from difflib import get_close_matches

from tableilp.knowledge.audit.findings import Finding
from tableilp.knowledge.audit.shelf import Stored
from tableilp.knowledge.lexicon import Lexicon
from tableilp.knowledge.readers import Problem
from tableilp.knowledge.table import PLACEHOLDER, Schema, same_name
from tableilp.text.words import words


def _in_template(schema: Schema) -> list[bool]:
    said = set(map(same_name, PLACEHOLDER.findall(schema.reads)))
    return [same_name(column.name) in said for column in schema.columns]


def _at_entry(source: Stored, rule: str, message: str) -> Finding:
    return Finding(rule, Problem(*(source.entry or (source.path, None)), message))


def empty_parts(source: Stored) -> Iterator[Finding]:
    """A record may leave cells empty. A sentence may not."""
    schema, rows = source.table.schema, source.table.rows
    if not rows:
        message = "the table has no rows. Add some below the header, or remove it."
        yield Finding("empty table", Problem(source.path, None, message), is_error=False)
    needed = _in_template(schema)
    for row in rows:
        filled = [
            not c.filler and bool(c.alternatives(t)) for c, t in zip(schema.columns, row.cells)
        ]
        if not any(filled):
            message = "the row holds no value. Fill it in, or remove it."
            yield Finding("empty row", Problem(source.path, row.line, message))
        elif gaps := [c.name for c, need, has in zip(schema.columns, needed, filled) if need > has]:
            message = (
                f"empty cell under {', '.join(gaps)}, which leaves a gap in the row's sentence. "
                "Fill it in, or remove the row."
            )
            yield Finding("empty cell", Problem(source.path, row.line, message))


def unused_columns(source: Stored) -> Iterator[Finding]:
    schema = source.table.schema
    for column, used in zip(schema.columns, _in_template(schema)):
        if schema.reads and not used and not column.filler:
            yield _at_entry(
                source,
                "template",
                f"the template of {schema.name} leaves out the column {column.name!r}. "
                f'Add {{{column.name}}} to reads, or set skip = ["{column.name}"].',
            )


def idle_joins(source: Stored, tables: list[Stored], lexicon: Lexicon) -> Iterator[Finding]:
    schema = source.table.schema
    for place, name, header in schema.joins:
        targets = [each for each in tables if each.table.schema.name == name]
        columns = [
            (each, other)
            for each in targets
            for other, column in enumerate(each.table.schema.columns)
            if same_name(column.name) == same_name(header)
        ]
        if not targets:
            near = get_close_matches(name, [each.table.schema.name for each in tables], n=1)
            cure = f"Did you mean {near[0]}?" if near else "Check it together with that table."
            fault = f"there is no such table. {cure}"
        elif not columns:
            headers = ", ".join(column.name for column in targets[0].table.schema.columns)
            fault = f"there is no such column. Choose from: {headers}."
        else:
            ours = _keys(source, place, lexicon)
            ours |= {same for key in ours for same in lexicon.same_values.get(key, ())}
            if any(ours & _keys(*column, lexicon) for column in columns):
                continue
            fault = "the columns share no value. Spell the values alike, or remove the join."
        join = f"{schema.name}.{schema.columns[place].name} to {name}.{header}"
        yield _at_entry(source, "join", f"the join of {join} matches nothing: {fault}")


def _keys(source: Stored, place: int, lexicon: Lexicon) -> set[str]:
    column = source.table.schema.columns[place]
    texts = {text for row in source.table.rows for text in column.alternatives(row.cells[place])}
    return {lexicon.morphology.key(words(text) or [text]) for text in texts}
