"""What open questions need to know of an index's cells and columns."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from tableilp.align.vectors import Vectors
from tableilp.arrays import Array, members, offsets
from tableilp.ilp.support import CitedRow
from tableilp.knowledge.index import Index
from tableilp.knowledge.joins import ID_WORDS, NO, YES
from tableilp.knowledge.passages import term
from tableilp.knowledge.table import same_name
from tableilp.text.words import header_words, words

SAMPLE = 16  # cells that stand for a column's type
TERM_WORDS = 3
FEW_GRADES = 0.1  # distinct values, as a share of the cells
NUMBER, NAME, TERM, CLAUSE = range(4)  # as in the types of answer


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)


class Cells:
    def __init__(self, index: Index, vectors: Vectors | None) -> None:
        self.index, self.vectors = index, vectors
        first = index.cell_values.starts[:-1]
        self.value = index.cell_values.items[first]
        """Each cell's first alternative."""
        fanout = index.cell_fanout[first]
        self.length = np.diff(index.value_words.starts)[self.value]
        amount = index.value_amount[self.value]
        self.kind = np.select(
            [~np.isnan(amount), index.value_proper[self.value], self.length <= TERM_WORDS],
            [NUMBER, NAME, TERM],
            CLAUSE,
        )
        self.yes, self.no = (np.isin(self.value, index.find_values(sorted(s))) for s in (YES, NO))
        columns = len(index.column_table)
        sizes = np.maximum(np.bincount(index.cell_column, minlength=columns), 1)
        self.is_flag = np.bincount(index.cell_column, self.yes | self.no, columns) > 0.6 * sizes
        self.is_numeric = np.bincount(index.cell_column, self.kind == NUMBER, columns) > 0.6 * sizes
        self.variety = np.bincount(index.cell_column, 1 / fanout, columns) / sizes
        """By column: its distinct values, as a share of its cells."""
        self.is_unique = self.variety > 0.999
        self.is_graded = self.variety < FEW_GRADES
        self.is_constant = self.variety * sizes < 1.5
        coded = index.word_coded[
            index.value_words.items[index.value_words.starts[self.value + 1] - 1]
        ]
        self.is_coded = np.bincount(index.cell_column, coded, columns) > 0.6 * sizes
        self.is_id = np.array(
            [ID_WORDS.issuperset(header_words(index.column(c).name)[-1:]) for c in range(columns)]
        )
        self.in_column = lru_cache(maxsize=256)(self._in_column)
        self.type_vector = lru_cache(maxsize=4096)(self._type_vector)
        self.neighbours = lru_cache(maxsize=16384)(self._neighbours)
        self.terms = lru_cache(maxsize=16384)(self._terms)

    def _in_column(self, column: int) -> Array:
        table = self.index.column_table[column]
        first, end = self.index.row_cells[self.index.table_rows[table : table + 2]]
        return first + (self.index.cell_column[first:end] == column).nonzero()[0]

    def of_row(self, row: int) -> range:
        return range(self.index.row_cells[row], self.index.row_cells[row + 1])

    def at(self, rows: Array, column: int) -> Array:
        """The cells of some rows in a column. An empty one is no cell."""
        cells = members(self.index.row_cells, rows)[0]
        return cells[self.index.cell_column[cells] == column]

    def alternatives(self, cell: int) -> list[str]:
        column = int(self.index.cell_column[cell])
        written = self.index.row(int(self.index.cell_row[cell])).cells[self.index.place(column)]
        return self.index.column(column).alternatives(written) or [written]

    def unit_of(self, cell: int) -> str:
        """What to write after a number whose row keeps its unit in a column of that name."""
        for other in self.of_row(self.index.cell_row[cell]) if self.kind[cell] == NUMBER else ():
            column = self.index.column(self.index.cell_column[other])
            if other == cell + 1 and same_name(column.name) in ("unit", "units"):
                return f" {self.alternatives(other)[0]}"
        return ""

    def written(self, cell: int, value: int) -> str:
        """The alternative of a cell that is the value."""
        texts = self.alternatives(cell)
        keys = [self.index.morphology.key(words(text)) for text in texts]
        return texts[int((self.index.find_values(keys) == value).argmax())]

    def _neighbours(self, cell: int) -> tuple[list[str], list[str], float]:
        """The stems before and after a cell in its row's sentence, and how far along it stands."""
        index, column = self.index, int(self.index.cell_column[cell])
        shown = list(index.row(int(index.cell_row[cell])).cells)
        shown[index.place(column)] = "\0"
        sentence = index.schemas[index.column_table[column]].sentence(shown)
        before, after = (
            [index.morphology.stem(word) for word in words(part)]
            for part in sentence.partition("\0")[::2]
        )
        return before, after, len(before) / max(len(before) + len(after), 1)

    def _terms(self, cell: int) -> set[int | None]:
        """The numbers of its words, as the index of sentences has them."""
        index, said = self.index, words(" ".join(self.alternatives(cell)))
        return {index.passages.terms.get(term(word, index.morphology)) for word in said}

    def _mean_words(self, starts: Array, items: Array, keys: Array) -> Array:
        assert self.vectors
        positions, owner = members(starts, keys)
        weighted = self.vectors.words(items[positions])
        weighted *= self.index.word_rarity[items[positions], None]
        return unit(np.add.reduceat(weighted, offsets(np.bincount(owner))[:-1]))

    def text_vectors(self, cells: Array) -> Array:
        """From the index's word vectors, so that no cell goes through the encoder."""
        return self._mean_words(*self.index.value_words, self.value[cells])

    def relation_vectors(self, columns: Array) -> Array:
        index = self.index
        labels = index.column_label[columns], index.table_label[index.column_table[columns]]
        header, wording = (self._mean_words(*index.label_words, each) for each in labels)
        return unit(header + 0.5 * wording)

    def _type_vector(self, column: int) -> Array:
        cells = self.in_column(column)
        return unit(self.text_vectors(cells[:: max(len(cells) // SAMPLE, 1)]).mean(axis=0))

    def cite(self, row: int, worded: Mapping[int, str] | None = None) -> CitedRow:
        """A row by its first alternatives, but for the places that are `worded` otherwise."""
        table = self.index.table_of(row)
        schema, found = self.index.schemas[table], self.index.row(row)
        firsts = [(c.alternatives(x) or [""])[0] for c, x in zip(schema.columns, found.cells)]
        sentence = schema.sentence([(worded or {}).get(p, text) for p, text in enumerate(firsts)])
        headers = tuple(column.name for column in schema.columns)
        file = self.index.files[table]
        return CitedRow(
            schema.name,
            found.line,
            sentence,
            file,
            headers,
            found.cells,
            found.id,
            found.unreviewed,
        )
