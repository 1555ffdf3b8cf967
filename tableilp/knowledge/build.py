"""Builds the index of a set of tablestores from their extracts. `index.py` says what it holds."""

from dataclasses import asdict
from itertools import pairwise
from typing import Any

import numpy as np

from tableilp.arrays import Array, Ragged, locate, offsets, text_hashes
from tableilp.errors import TableILPError
from tableilp.knowledge import joins
from tableilp.knowledge.cache import Bundle, pack
from tableilp.knowledge.extracts import extracts
from tableilp.knowledge.lexicon import Lexicon, build_lexicon
from tableilp.knowledge.passages import Numbering, index_words
from tableilp.knowledge.readers import read_tables
from tableilp.knowledge.store import Store, is_lexicon
from tableilp.knowledge.table import Schema
from tableilp.text.stopwords import STOPWORDS
from tableilp.text.words import has_digit, header_words, keywords

NARROW = 4  # columns
PROPER_SHARE = 0.3  # of a word's uses that must be capitalised or coded, for it to be a name


class _Extracts(list[Bundle]):
    """Lays the tables' arrays end to end."""

    def array(self, name: str) -> Array:
        return np.concatenate([each.arrays[name] for each in self])

    def sizes(self, name: str) -> list[int]:
        return [len(each.arrays[name]) for each in self]

    def ragged(self, name: str, numbers: list[Array] | None = None) -> Ragged:
        """`numbers` turn each table's own numbering into the common one."""
        parts = [each.ragged(name) for each in self]
        items = [part.items for part in parts]
        if numbers:
            items = [common[own] for common, own in zip(numbers, items)]
        lengths = np.concatenate([np.diff(part.starts) for part in parts])
        return Ragged(offsets(lengths), np.concatenate(items))


def build_index(stores: list[Store]) -> Bundle:
    found = [(source, table) for source, store in enumerate(stores) for table in read_tables(store)]
    lexicon = build_lexicon([table for _, table in found if is_lexicon(table.schema.file)])
    found = [(source, table) for source, table in found if not is_lexicon(table.schema.file)]
    files = [(table, stores[source].files[table.schema.file]) for source, table in found]
    extracted = extracts(files, lexicon.morphology)
    if not any(len(each.arrays["value_hash"]) for each in extracted):
        raise TableILPError("the tables have no rows. A table is a header line and rows below it.")
    order = sorted(
        range(len(found)),
        key=lambda n: (found[n][1].schema.name, extracted[n].arrays["row_hash"].tobytes()),
    )
    schemas = [found[n][1].schema for n in order]
    tables = _Extracts(extracted[n] for n in order)

    every_word = Numbering()
    word_numbers = [
        np.array([every_word[word] for word in each.meta["words"]], dtype=np.int32)
        for each in tables
    ]
    row_words = tables.ragged("row_words", word_numbers)
    passages = index_words(row_words, list(every_word), lexicon.morphology)
    column_starts = offsets([len(schema.columns) for schema in schemas])
    cell_column = tables.array("cell_place") + column_starts[:-1].repeat(tables.sizes("cell_place"))
    wordings = [each.meta["wording"] for each in tables]
    parts = _values(tables, word_numbers, cell_column, lexicon)
    parts |= _labels(schemas, wordings, every_word)
    vocabulary = _renumber_words(parts, list(every_word))
    columns, twins = _columns(tables, schemas, column_starts)
    meta: dict[str, Any] = {
        "lexicon": {name: getattr(lexicon, name) for name in Lexicon.__dataclass_fields__},
        "schemas": [asdict(schema) for schema in schemas],
        "sources": [found[n][0] for n in order],
        "wordings": wordings,
        "twins": twins,
        "words": vocabulary,
        **passages.meta,
    }
    row_sizes = tables.array("row_size")
    return pack(
        meta,
        table_rows=offsets(tables.sizes("row_hash")),
        table_columns=column_starts,
        row_data=tables.ragged("row_data"),
        row_sentence=tables.ragged("row_sentence"),
        row_hash=tables.array("row_hash"),
        row_negative=tables.array("row_negative"),
        row_cells=offsets(row_sizes),
        cell_row=np.arange(len(row_sizes), dtype=np.int32).repeat(row_sizes),
        cell_column=cell_column.astype(np.int32),
        word_stem=text_hashes(map(lexicon.morphology.stem, vocabulary)),
        word_sign=np.array([lexicon.sign(word) for word in vocabulary], dtype=np.int8),
        word_coded=np.array([has_digit(word) or not word for word in vocabulary]),
        **columns,
        **parts,
        **passages.arrays,
    )


def _columns(
    tables: _Extracts, schemas: list[Schema], starts: Array
) -> tuple[dict[str, Array], list[list[tuple[int, int, bool]]]]:
    """The arrays by column, and each table's twin columns."""
    columns = [
        joins.Summary(schema, place, *summary)
        for schema, each in zip(schemas, tables)
        for place, summary in enumerate(each.meta["columns"])
    ]
    numbers_join, kinds = joins.number_pairs(columns), Numbering()
    twins = [
        [
            (one, other, subject)
            for one, other, subject, by_numbers in each.meta["twins"]
            if not by_numbers or (start + one, start + other) in numbers_join
        ]
        for start, each in zip(starts.tolist(), tables)
    ]
    arrays = {
        "column_joins": [each.joins for each in columns],
        "column_subject": [each.subject for each in columns],
        "column_anchors": [_anchors(each) for each in columns],
        "column_exceeded": [_exceeded(each) for each in columns],
        "column_steps": [each.counts_steps for each in columns],
        "column_kind": [kinds[each.kind] for each in columns],
        "table_names_subject": np.logical_or.reduceat(
            [each.names_table for each in columns], starts[:-1]
        ),
        "number_pairs": np.array(sorted(a * len(columns) + b for a, b in numbers_join), "i8"),
        "declared_pairs": np.array(sorted(joins.declared_pairs(columns)), "i8").reshape(-1, 2),
    }
    return {name: np.asarray(each) for name, each in arrays.items()}, twins


def _anchors(column: joins.Summary) -> bool:
    """Whether a column may be what its rows are looked up by, alone or with another."""
    narrow = len(column.schema.columns) <= NARROW
    return column.subject or column.unique or narrow or not column.schema.plain


def _exceeded(column: joins.Summary) -> bool:
    return any(r.name == "exceeds" and r.right == column.place for r in column.schema.relations)


def _labels(schemas: list[Schema], wordings: list[list[str]], words: Numbering) -> dict[str, Any]:
    labels = Numbering()

    def label(phrase: list[str]) -> int:
        return labels[" ".join(word for word in phrase if word not in STOPWORDS)]

    headers = [label(header_words(column.name)) for each in schemas for column in each.columns]
    return {
        "column_label": np.array(headers),
        "table_label": np.array([label(wording) for wording in wordings]),
        "label_words": Ragged.of(
            [[words[word] for word in keywords(text.split() or [""])] for text in labels]
        ),
    }


def _renumber_words(parts: dict[str, Any], every_word: list[str]) -> list[str]:
    """Number only the words of values and labels, for these are embedded. Gives those words."""
    names, used = ("value_words", "label_words"), np.zeros(len(every_word), dtype=bool)
    for name in names:
        used[parts[name].items] = True
    numbers = used.cumsum(dtype=np.int32) - 1
    for name in names:
        parts[name] = parts[name]._replace(items=numbers[parts[name].items])
    return [every_word[number] for number in np.flatnonzero(used).tolist()]


def _values(
    tables: _Extracts, word_numbers: list[Array], cell_column: Array, lexicon: Lexicon
) -> dict[str, Any]:
    """Equal values get one number, in the order in which they first stand."""
    hashes, first, place = np.unique(
        tables.array("value_hash"), return_index=True, return_inverse=True
    )
    by_hash = first.argsort().argsort().astype(np.int32)
    first, numbers, size = np.sort(first), by_hash[place], len(first)
    bounds = pairwise(offsets(tables.sizes("value_hash")).tolist())
    cell_values = tables.ragged("cell_values", [numbers[start:end] for start, end in bounds])
    value, cell = cell_values.items, cell_values.owners()
    pair = value.astype(np.int64) * (int(cell_column.max()) + 1) + cell_column[cell]
    _, group, counts = np.unique(pair, return_inverse=True, return_counts=True)
    fanout = counts[group].astype(np.int32)
    order = np.lexsort((fanout, value))
    value_words = tables.ragged("value_words", word_numbers).select(first)
    same = [key for one, others in lexicon.same_values.items() for o in others for key in (one, o)]
    places = locate(hashes, text_hashes(same)).reshape(-1, 2)
    synonyms = by_hash[places[(places >= 0).all(axis=1)]]
    everything = np.arange(size, dtype=np.int32)
    uses = np.bincount(value, minlength=size)
    proper = np.bincount(numbers, tables.array("value_proper")) > 0
    return {
        "cell_values": cell_values,
        "cell_fanout": fanout,
        "value_cells": Ragged(offsets(uses), cell[order]),
        "value_fanout": fanout[order],
        "value_words": value_words,
        "value_hash": hashes,
        "value_by_hash": by_hash,
        "value_equals": Ragged.grouped(
            np.append(everything, synonyms[:, 0]), np.append(everything, synonyms[:, 1]), size
        ),
        "value_proper": proper,
        "value_name": _names(value_words, uses, proper, tables.array("value_length")[first]),
    } | {
        name: tables.array(name)[first] for name in ("value_number", "value_amount", "value_blank")
    }


def _names(value_words: Ragged, uses: Array, proper: Array, length: Array) -> Array:
    """A name is a short value with a word that is mostly capitalised, or is never used in prose."""
    word, value = value_words.items, value_words.owners()
    total = np.bincount(word, uses[value])
    in_proper = np.bincount(word, (uses * proper)[value])
    in_prose = np.bincount(word, (uses * (length > 2))[value])
    naming = (in_proper >= PROPER_SHARE * total) | (in_prose == 0)
    return (np.bincount(value, naming[word]) > 0) & ((length <= 2) | proper)
