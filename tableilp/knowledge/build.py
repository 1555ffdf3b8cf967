"""Builds the index of a set of tablestores. `index.py` says what each array holds."""

import json
from collections import Counter
from dataclasses import asdict
from typing import Any

import numpy as np

from tableilp.arrays import Array, Ragged, offsets, text_hashes
from tableilp.errors import TableILPError
from tableilp.knowledge import joins
from tableilp.knowledge.cache import Bundle, pack
from tableilp.knowledge.lexicon import Lexicon, build_lexicon
from tableilp.knowledge.passages import Numbering, build_passages
from tableilp.knowledge.readers import read_tables
from tableilp.knowledge.store import Store, is_lexicon
from tableilp.knowledge.table import PLACEHOLDER, Row, Table
from tableilp.text.numbers import amount, number
from tableilp.text.stopwords import NEGATIONS, STOPWORDS
from tableilp.text.words import has_digit, header_words, keywords, words

MAX_NAME_WORDS = 4
NARROW = 4  # columns
PROPER_SHARE = 0.3  # of a word's uses that must be capitalised or coded, for it to be a name
FILLER_SHARE = 0.3  # of a table's rows whose filler must hold a word, for it to be the wording


class _Values:
    """Numbers the distinct alternatives, and the words in them."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.key = lexicon.morphology.key
        self.vocabulary = Numbering()
        self.by_key: dict[str, int] = {}
        self.by_text: dict[str, int] = {}
        self.keys: list[str] = []
        self.words: list[list[int]] = []
        self.proper: set[int] = set()

    def word_numbers(self, phrase: list[str]) -> list[int]:
        return [self.vocabulary[word] for word in keywords(phrase)]

    def number(self, text: str) -> int:
        if (value := self.by_text.get(text)) is None:
            phrase = words(text) or [text]
            key = self.key(phrase)
            value = self.by_text[text] = self.by_key.setdefault(key, len(self.keys))
            if value == len(self.keys):
                self.keys.append(key)
                self.words.append(self.word_numbers(phrase))
            if len(phrase) <= MAX_NAME_WORDS and _looks_proper(text):
                self.proper.add(value)
        return value


def _looks_proper(text: str) -> bool:
    parts = text.split()
    return (parts[0][0].isupper() and parts[-1][0].isupper()) or has_digit(parts[-1])


def _distinct(table: Table) -> list[Row]:
    """Rows in the order of their content, so that their order in the file changes nothing."""
    return sorted({row.cells: row for row in reversed(table.rows)}.values())


def _wording(table: Table) -> list[str]:
    """The words that hold between a row's cells: its template, its filler or its file name."""
    schema = table.schema
    if schema.plain:
        return header_words(schema.name.rpartition("/")[2])
    fillers = [place for place, column in enumerate(schema.columns) if column.filler]
    counts = Counter(
        word for row in table.rows for place in fillers for word in set(words(row.cells[place]))
    )
    usual = sorted(w for w, count in counts.items() if count >= FILLER_SHARE * len(table.rows))
    return words(PLACEHOLDER.sub(" ", schema.reads)) + usual


def build_index(stores: list[Store]) -> Bundle:
    found = [(source, table) for source, store in enumerate(stores) for table in read_tables(store)]
    lexicon = build_lexicon([table for _, table in found if is_lexicon(table.schema.file)])
    found = [(source, table) for source, table in found if not is_lexicon(table.schema.file)]
    for _, table in found:
        table.rows = _distinct(table)
    found.sort(key=lambda pair: (pair[1].schema.name, [row.cells for row in pair[1].rows]))
    tables = [table for _, table in found]
    values = _Values(lexicon)
    profiles, parts = _cells(tables, values)
    if not values.keys:
        raise TableILPError("the tables have no rows. A table is a header line and rows below it.")
    numbers_join = joins.number_pairs(profiles)
    column_starts = offsets([len(table.schema.columns) for table in tables])
    wordings = [_wording(table) for table in tables]
    sentences = [table.schema.full_sentence(row.cells) for table in tables for row in table.rows]
    passages = build_passages(sentences, lexicon.morphology)
    parts |= _labels(profiles, wordings, values)
    parts |= _value_arrays(parts["cell_values"], parts["cell_column"], values, lexicon)
    parts |= _word_arrays(list(values.vocabulary), lexicon)
    negative = [_negative(table, row) for table in tables for row in table.rows]
    meta: dict[str, Any] = {
        "lexicon": {name: getattr(lexicon, name) for name in Lexicon.__dataclass_fields__},
        "schemas": [asdict(table.schema) for table in tables],
        "sources": [source for source, _ in found],
        "wordings": wordings,
        "twins": [
            joins.twins({c: profiles[c] for c in range(start, end)}, numbers_join)
            for start, end in zip(column_starts.tolist(), column_starts[1:].tolist())
        ],
        "words": list(values.vocabulary),
        **passages.meta,
    }
    kinds = Numbering()
    return pack(
        meta,
        table_rows=offsets([len(table.rows) for table in tables]),
        table_columns=column_starts,
        row_data=Ragged.of_texts(json.dumps(row) for table in tables for row in table.rows),
        row_sentence=Ragged.of_texts(sentences),
        row_hash=text_hashes(sentences),
        row_negative=np.array(negative, dtype=bool),
        column_joins=np.array([each.joins for each in profiles]),
        column_subject=np.array([each.subject for each in profiles]),
        column_anchors=np.array([_anchors(each) for each in profiles]),
        column_exceeded=np.array([_exceeded(each) for each in profiles]),
        column_steps=np.array([each.counts_steps for each in profiles]),
        table_names_subject=np.logical_or.reduceat(
            [each.kind == each.table_kind for each in profiles], column_starts[:-1]
        ),
        column_kind=np.array([kinds[each.kind] for each in profiles]),
        number_pairs=np.array(sorted(a * len(profiles) + b for a, b in numbers_join), dtype="i8"),
        declared_pairs=np.array(sorted(joins.declared_pairs(profiles)), dtype="i8").reshape(-1, 2),
        **parts,
        **passages.arrays,
    )


def _anchors(column: joins.Profile) -> bool:
    """Whether a column may be what its rows are looked up by, alone or with another."""
    narrow = len(column.schema.columns) <= NARROW
    return column.subject or column.unique or narrow or not column.schema.plain


def _exceeded(column: joins.Profile) -> bool:
    return any(r.name == "exceeds" and r.right == column.place for r in column.schema.relations)


def _negative(table: Table, row: Row) -> bool:
    # Under a plain header, "no" answers that header alone, and denies nothing else in the row.
    cells = [cell for cell in row.cells if not table.schema.plain or " " in cell]
    return not NEGATIONS.isdisjoint(" ".join([table.schema.reads, *cells]).lower().split())


def _cells(tables: list[Table], values: _Values) -> tuple[list[joins.Profile], dict[str, Any]]:
    profiles: list[joins.Profile] = []
    cell_values, cell_column, row_sizes = [], [], []
    for table in tables:
        first, columns = len(profiles), []
        for place, column in enumerate(table.schema.columns):
            texts = [row.cells[place] for row in table.rows]
            held = {
                text: [] if column.filler else list(map(values.number, column.alternatives(text)))
                for text in dict.fromkeys(texts)
            }
            cells = [held[text] for text in texts]
            keys = {values.keys[value] for cell in held.values() for value in cell}
            profiles.append(joins.Profile(table.schema, place, keys, sum(map(len, cells))))
            if profiles[-1].yes_no:
                # A "yes" claims what its header says; a "no" claims nothing.
                claim = [values.number(" ".join(header_words(column.name)) or column.name)]
                cells = [c + claim if c and values.keys[c[0]] in joins.YES else c for c in cells]
            columns.append(cells)
        joins.mark_subjects(profiles[first:])
        for row in zip(*columns):
            filled = [place for place, cell in enumerate(row) if cell]
            cell_values += [row[place] for place in filled]
            cell_column += [first + place for place in filled]
            row_sizes.append(len(filled))
    return profiles, {
        "row_cells": offsets(row_sizes),
        "cell_row": np.arange(len(row_sizes), dtype=np.int32).repeat(row_sizes),
        "cell_column": np.array(cell_column, dtype=np.int32),
        "cell_values": Ragged.of(cell_values),
    }


def _labels(
    profiles: list[joins.Profile], wordings: list[list[str]], values: _Values
) -> dict[str, Any]:
    labels = Numbering()

    def label(phrase: list[str]) -> int:
        return labels[" ".join(word for word in phrase if word not in STOPWORDS)]

    headers = [label(header_words(each.schema.columns[each.place].name)) for each in profiles]
    return {
        "column_label": np.array(headers),
        "table_label": np.array([label(wording) for wording in wordings]),
        "label_words": Ragged.of([values.word_numbers(text.split() or [""]) for text in labels]),
    }


def _value_arrays(
    cell_values: Ragged, cell_column: Array, values: _Values, lexicon: Lexicon
) -> dict[str, Any]:
    size = len(values.keys)
    value, cell = cell_values.items, cell_values.owners()
    pair = value.astype(np.int64) * (int(cell_column.max()) + 1) + cell_column[cell]
    _, group, counts = np.unique(pair, return_inverse=True, return_counts=True)
    fanout = counts[group].astype(np.int32)
    order = np.lexsort((fanout, value))
    hashes = text_hashes(values.keys)
    by_hash = hashes.argsort()
    value_words = Ragged.of(values.words)
    synonyms = np.array(
        [
            (values.by_key[key], values.by_key[other])
            for key, others in lexicon.same_values.items()
            for other in others
            if key in values.by_key and other in values.by_key
        ],
        dtype=np.int32,
    ).reshape(-1, 2)
    everything = np.arange(size, dtype=np.int32)
    uses = np.bincount(value, minlength=size)
    proper = np.isin(everything, list(values.proper))
    return {
        "cell_fanout": fanout,
        "value_cells": Ragged(offsets(uses), cell[order]),
        "value_fanout": fanout[order],
        "value_words": value_words,
        "value_hash": hashes[by_hash],
        "value_by_hash": by_hash,
        "value_equals": Ragged.grouped(
            np.append(everything, synonyms[:, 0]), np.append(everything, synonyms[:, 1]), size
        ),
        "value_number": np.array([number(key) is not None for key in values.keys]),
        "value_amount": np.array([amount(key.split(" ")) for key in values.keys]),
        "value_blank": np.array([joins.is_blank(key) for key in values.keys]),
        "value_proper": proper,
        "value_name": _names(value_words, uses, proper, values),
    }


def _names(value_words: Ragged, uses: Array, proper: Array, values: _Values) -> Array:
    """A name is a short value with a word that is mostly capitalised, or is never used in prose."""
    word, value = value_words.items, value_words.owners()
    length = np.array([key.count(" ") + 1 for key in values.keys])
    total = np.bincount(word, uses[value])
    in_proper = np.bincount(word, (uses * proper)[value])
    in_prose = np.bincount(word, (uses * (length > 2))[value])
    naming = (in_proper >= PROPER_SHARE * total) | (in_prose == 0)
    return (np.bincount(value, naming[word]) > 0) & ((length <= 2) | proper)


def _word_arrays(vocabulary: list[str], lexicon: Lexicon) -> dict[str, Any]:
    return {
        "word_stem": text_hashes(map(lexicon.morphology.stem, vocabulary)),
        "word_sign": np.array([lexicon.sign(word) for word in vocabulary], dtype=np.int8),
        "word_coded": np.array([has_digit(word) or not word for word in vocabulary]),
    }
