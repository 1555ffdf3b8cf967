"""The index: every row, cell, value and word of the chosen tables, as arrays.

Tables, rows, columns and cells are numbered across all tables, in the order of their content.
A *value* is one alternative of a cell, normalised; equal values have one number, which is how rows
join. A *label* is the words of a header, or of a table's wording.
"""

import json
from collections.abc import Sequence
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path

import numpy as np

from tableilp.arrays import Array, locate, text_hashes
from tableilp.knowledge.cache import Bundle, cached, code_digest
from tableilp.knowledge.lexicon import Lexicon
from tableilp.knowledge.passages import Passages, rarity
from tableilp.knowledge.store import Store, open_stores
from tableilp.knowledge.table import Column, Row, Schema

# Rarity is measured as if among at least this many rows. Otherwise, in a table of five rows, a
# name that stands in two of them would count as a common word.
MIN_ROWS = 30_000


class Index:
    def __init__(self, stores: list[Store]) -> None:
        def build() -> Bundle:
            from tableilp.knowledge.build import build_index

            return build_index(stores)

        self.digest = sha256("".join(store.digest for store in stores).encode()).hexdigest()
        bundle = cached("index", [code_digest(), self.digest], build)
        arrays, meta = bundle
        self.lexicon = Lexicon(**meta["lexicon"])
        self.morphology = self.lexicon.morphology
        self.passages = Passages(bundle)
        self.words: list[str] = meta["words"]
        self.schemas = [Schema.from_json(schema) for schema in meta["schemas"]]
        self.files = [stores[s].path(t.file) for s, t in zip(meta["sources"], self.schemas)]
        self.wordings: list[list[str]] = meta["wordings"]
        self.twins: list[list[tuple[int, int, bool]]] = meta["twins"]

        self.table_rows = arrays["table_rows"]
        self.table_columns = arrays["table_columns"]
        self.table_label = arrays["table_label"]
        self.column_table = np.arange(len(self.schemas)).repeat(np.diff(self.table_columns))
        self.column_plain = np.array([schema.plain for schema in self.schemas])[self.column_table]
        self.has_records = bool(self.column_plain.any())
        self.column_label = arrays["column_label"]
        self.column_joins = arrays["column_joins"]
        self.column_subject = arrays["column_subject"]
        self.column_attribute = self.column_plain & ~self.column_subject
        """Each use of such a column is a step that a question would be expected to name."""
        self._anchors = arrays["column_anchors"]
        self.column_exceeded = arrays["column_exceeded"]
        """It holds the Y of "X is longer than Y"."""
        self.column_steps = arrays["column_steps"]
        self.table_names_subject = arrays["table_names_subject"]
        """A table is named for its things (`cities`), not for a relation (`lives_in`)."""
        self.column_kind = arrays["column_kind"]
        self.declared_pairs = arrays["declared_pairs"]
        self._number_pairs = arrays["number_pairs"]
        self.label_words = bundle.ragged("label_words")

        self.size = int(self.table_rows[-1])
        self.row_cells = arrays["row_cells"]
        self.row_negative = arrays["row_negative"]
        self.row_sentence = bundle.ragged("row_sentence")
        self.row_hash = arrays["row_hash"]
        self._row_data = bundle.ragged("row_data")
        self.cell_row = arrays["cell_row"]
        self.cell_column = arrays["cell_column"]
        self.cell_values = bundle.ragged("cell_values")
        self.cell_fanout = arrays["cell_fanout"]
        """Beside `cell_values`: how many cells of the same column hold that value."""

        self.value_cells = bundle.ragged("value_cells")
        """The cells that hold a value, those of the lowest fanout first."""
        self.value_fanout = arrays["value_fanout"]
        self.value_words = bundle.ragged("value_words")
        self.value_equals = bundle.ragged("value_equals")
        """A value itself, then its synonyms."""
        self.value_name = arrays["value_name"]
        self.value_proper = arrays["value_proper"]
        """Some cell writes it with capitals."""
        self.value_number = arrays["value_number"]
        self.value_amount = arrays["value_amount"]
        self.value_blank = arrays["value_blank"]
        self._value_hash = arrays["value_hash"]
        self._value_by_hash = arrays["value_by_hash"]
        self.word_stem = arrays["word_stem"]
        """The hash of each word's stem."""
        self.word_sign = arrays["word_sign"]
        self.word_coded = arrays["word_coded"]
        self.row = lru_cache(maxsize=4096)(self._row)

    @classmethod
    def open(cls, sources: Sequence[str | Path]) -> "Index":
        return cls(open_stores(sources))

    def _row(self, row: int) -> Row:
        cells, *rest = json.loads(self._row_data.text(row))
        return Row(tuple(cells), *rest)

    def table_of(self, row: int) -> int:
        return int(self.table_rows.searchsorted(row, side="right")) - 1

    def place(self, column: int) -> int:
        """A column's position in its table."""
        return column - int(self.table_columns[self.column_table[column]])

    def column(self, column: int) -> Column:
        return self.schemas[self.column_table[column]].columns[self.place(column)]

    def find_values(self, keys: Sequence[str]) -> Array:
        """The number of each value, or -1."""
        places = locate(self._value_hash, text_hashes(keys))
        return np.where(places >= 0, self._value_by_hash[places], -1)

    def may_join(self, values: Array, cells: Array, other_cells: Array) -> Array:
        one, other = self.cell_column[cells].astype(np.int64), self.cell_column[other_cells]
        numbers_join = locate(self._number_pairs, one * len(self.column_table) + other) >= 0
        return self.column_joins[other] & (numbers_join | ~self.value_number[values])

    def is_amount(self, cells: Array) -> Array:
        return ~np.isnan(self.value_amount[self.cell_values.items[self.cell_values.starts[cells]]])

    def is_loose(self, cells: Array, other_cells: Array) -> Array:
        """Whether joins of records rest on a mere shared attribute, such as a status."""
        one, other = self.cell_column[cells], self.cell_column[other_cells]
        return (
            ~(self._anchors[one] | self._anchors[other]) | (one == other) & self.column_plain[one]
        )

    def rarities(self, stems: Sequence[str]) -> Array:
        """How much each stem tells, from 0 (it is in every row) to 1."""
        rows = max(self.size, MIN_ROWS)
        frequencies = np.maximum(self.passages.frequencies(stems), 1)
        return (rarity(frequencies, rows) / rarity(np.ones(1), rows)).astype("f4")

    def weighted(self, text: str) -> dict[str, float]:
        """A text's stems with their rarities, as a query for BM25."""
        stems = self.morphology.stems(text)
        return dict(zip(stems, self.rarities(stems).tolist()))

    @cached_property
    def word_rarity(self) -> Array:
        return self.rarities([self.morphology.stem(word) for word in self.words])
