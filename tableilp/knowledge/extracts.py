"""The part of indexing that needs only one table. It is cached, so an edit costs its own table."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from tableilp.arrays import Ragged, offsets, text_hashes
from tableilp.knowledge import joins
from tableilp.knowledge.cache import Bundle, cached, code_digest, earlier, pack
from tableilp.knowledge.passages import Numbering
from tableilp.knowledge.table import PLACEHOLDER, Row, Table
from tableilp.text.numbers import amount, number
from tableilp.text.stopwords import NEGATIONS
from tableilp.text.words import Morphology, has_digit, header_words, keywords, words

MAX_NAME_WORDS = 4
FILLER_SHARE = 0.3  # of a table's rows whose filler must hold a word, for it to be the wording


class _Alternative(NamedTuple):
    key: str
    words: list[str]
    proper: bool


def extracts(tables: Sequence[tuple[Table, bytes]], morphology: Morphology) -> list[Bundle]:
    """An extract for each table, which comes with the content of its file."""
    basis = code_digest() + repr(morphology.irregular)
    keys = [
        sha256(f"{basis}{table.schema}".encode(errors="replace") + content).hexdigest()
        for table, content in tables
    ]

    @cache
    def alternative(text: str) -> _Alternative:
        phrase = words(text) or [text]
        proper = len(phrase) <= MAX_NAME_WORDS and _looks_proper(text)
        return _Alternative(morphology.key(phrase), keywords(phrase), proper)

    def build() -> Bundle:
        known: dict[str, Bundle] = {}
        for bundle in earlier("extracts"):
            if not set(keys).isdisjoint(bundle.meta["keys"]):
                known = dict(zip(bundle.meta["keys"], _parts(bundle)))
                break
        found = [
            known.get(key) or _extract(table, alternative) for key, (table, _) in zip(keys, tables)
        ]
        whole = {
            name: Ragged(
                offsets([len(each.arrays[name]) for each in found]),
                np.concatenate([each.arrays[name] for each in found]),
            )
            for name in found[0].arrays
        }
        return pack({"keys": keys, "tables": [each.meta for each in found]}, **whole)

    return _parts(cached("extracts", keys, build)) if tables else []


def _parts(whole: Bundle) -> list[Bundle]:
    names = [name.removesuffix(".items") for name in whole.arrays if name.endswith(".items")]
    arrays = {name: whole.ragged(name) for name in names}
    return [
        Bundle({name: each.at(place) for name, each in arrays.items()}, meta)
        for place, meta in enumerate(whole.meta["tables"])
    ]


def _extract(table: Table, alternative: Callable[[str], _Alternative]) -> Bundle:
    """Its values and words are numbered within the table."""
    schema, rows = table.schema, _distinct(table)
    values: dict[str, int] = {}
    distinct: list[_Alternative] = []
    proper: set[int] = set()

    def value(text: str) -> int:
        found = alternative(text)
        if (place := values.setdefault(found.key, len(distinct))) == len(distinct):
            distinct.append(found)
        if found.proper:
            proper.add(place)
        return place

    profiles, columns = [], []
    for place, column in enumerate(schema.columns):
        texts = [row.cells[place] for row in rows]
        held = {
            text: [] if column.filler else list(map(value, column.alternatives(text)))
            for text in dict.fromkeys(texts)
        }
        cells = [held[text] for text in texts]
        keys = {distinct[each].key for cell in held.values() for each in cell}
        profiles.append(joins.Profile(schema, place, keys, sum(map(len, cells))))
        if profiles[-1].yes_no:
            # A "yes" claims what its header says; a "no" claims nothing.
            claim = [value(" ".join(header_words(column.name)) or column.name)]
            cells = [c + claim if c and distinct[c[0]].key in joins.YES else c for c in cells]
        columns.append(cells)
    joins.mark_subjects(profiles)
    filled = [(place, cell) for row in zip(*columns) for place, cell in enumerate(row) if cell]
    sentences = [schema.full_sentence(row.cells) for row in rows]
    vocabulary = Numbering()

    def numbered(phrases: Iterable[list[str]]) -> Ragged:
        return Ragged.of([[vocabulary[word] for word in phrase] for phrase in phrases])

    arrays = pack(
        {},
        row_data=Ragged.of_texts(map(json.dumps, rows)),
        row_sentence=Ragged.of_texts(sentences),
        row_words=numbered(map(words, sentences)),
        row_hash=text_hashes(sentences),
        row_negative=np.array([_negative(table, row) for row in rows], dtype=bool),
        row_size=np.array([sum(map(bool, row)) for row in zip(*columns)], dtype=np.int32),
        cell_place=np.array([place for place, _ in filled], dtype=np.int32),
        cell_values=Ragged.of([cell for _, cell in filled]),
        value_hash=text_hashes(values),
        value_words=numbered(each.words for each in distinct),
        value_length=np.array([key.count(" ") + 1 for key in values], dtype=np.int32),
        value_number=np.array([number(key) is not None for key in values], dtype=bool),
        value_amount=np.array([amount(key.split(" ")) for key in values], dtype=float),
        value_blank=np.array([joins.is_blank(key) for key in values], dtype=bool),
        value_proper=np.array([each in proper for each in range(len(values))], dtype=bool),
    ).arrays
    meta = {
        "words": list(vocabulary),
        "wording": _wording(table, rows),
        "columns": [each.summary() for each in profiles],
        "twins": joins.twins(profiles),
    }
    return Bundle(arrays, meta)


def _looks_proper(text: str) -> bool:
    parts = text.split()
    return (parts[0][0].isupper() and parts[-1][0].isupper()) or has_digit(parts[-1])


def _distinct(table: Table) -> list[Row]:
    """Rows in the order of their content, so that their order in the file changes nothing."""
    return sorted({row.cells: row for row in reversed(table.rows)}.values())


def _wording(table: Table, rows: list[Row]) -> list[str]:
    """The words that hold between a row's cells: its template, its filler or its file name."""
    schema = table.schema
    if schema.plain:
        return header_words(schema.name.rpartition("/")[2])
    fillers = [place for place, column in enumerate(schema.columns) if column.filler]
    counts = Counter(
        word for row in rows for place in fillers for word in set(words(row.cells[place]))
    )
    usual = sorted(word for word, count in counts.items() if count >= FILLER_SHARE * len(rows))
    return words(PLACEHOLDER.sub(" ", schema.reads)) + usual


def _negative(table: Table, row: Row) -> bool:
    # Under a plain header, "no" answers that header alone, and denies nothing else in the row.
    cells = [cell for cell in row.cells if not table.schema.plain or " " in cell]
    return not NEGATIONS.isdisjoint(" ".join([table.schema.reads, *cells]).lower().split())
