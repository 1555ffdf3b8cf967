"""The paper's choice of tables and rows, and the joins between their columns."""

import re
from collections import Counter, defaultdict
from itertools import permutations

import numpy as np

from tableilp.align.settings import Search
from tableilp.arrays import Array, best, text_hashes
from tableilp.knowledge.index import Index
from tableilp.knowledge.table import same_name

CONNECTING_TABLES = 2
_TITLE = re.compile(r"[A-Z][A-Z ]*[A-Z]\b")


def _title(header: str) -> str:
    """Aristo's headers are a name in capitals, then a description."""
    return same_name(found[0] if (found := _TITLE.match(header)) else header)


class Selector:
    def __init__(self, index: Index, search: Search) -> None:
        self.index, self.search = index, search
        word, value = index.value_words.gather(index.cell_values.items)
        self.token_row = index.cell_row[index.cell_values.owners()[value]]
        self.row_size = np.maximum(np.bincount(self.token_row, minlength=index.size), 1)
        header_word, column = index.label_words.gather(index.column_label)
        row_table = np.arange(len(index.schemas)).repeat(np.diff(index.table_rows))
        self.token_stem = index.word_stem[np.concatenate([word, header_word])]
        self.token_table = np.concatenate([row_table[self.token_row], index.column_table[column]])
        self.table_size = np.maximum(np.bincount(self.token_table, minlength=len(index.schemas)), 1)
        self.joined_columns = self._joined_columns()

    def _joined_columns(self) -> dict[int, list[int]]:
        """The paper lists its joins. Here they are the declared ones, and same-named columns."""
        index, by_title = self.index, defaultdict(list)
        for column in np.flatnonzero(index.column_joins).tolist():
            if not index.column(column).filler:
                by_title[_title(index.column(column).name)].append(column)
        joined = defaultdict(list)
        pairs = {pair for columns in by_title.values() for pair in permutations(columns, 2)}
        for one, other in sorted(pairs.union(map(tuple, index.declared_pairs.tolist()))):
            if index.column_table[one] != index.column_table[other]:
                joined[one].append(other)
        return dict(joined)

    def select(self, stems: list[str]) -> dict[int, tuple[float, list[int]]]:
        """Each chosen table's score and rows."""
        index = self.index
        query, asked = np.unique(text_hashes(stems), return_counts=True)
        hits = np.flatnonzero(np.isin(self.token_stem, query))
        stem = query.searchsorted(self.token_stem[hits])
        counts = np.zeros((len(index.schemas), len(query)))
        np.add.at(counts, (self.token_table[hits], stem), 1)
        scores = table_scores(counts, asked, self.table_size)
        in_rows = hits < len(self.token_row)
        pairs, times = np.unique(
            self.token_row[hits[in_rows]].astype(np.int64) * len(query) + stem[in_rows],
            return_counts=True,
        )
        shared = np.minimum(times, asked[pairs % len(query)])
        overlap = np.bincount(pairs // len(query), shared, index.size) / self.row_size

        def rows(table: int, merit: Array) -> list[int]:
            first, end = index.table_rows[table : table + 2]
            return sorted((first + best(merit[first:end], self.search.rows)).tolist())

        chosen = {t: rows(t, overlap) for t in best(scores, self.search.tables).tolist()}
        if self.search.chain_length > 1:
            chosen |= {
                t: rows(t, overlap + 1 * joins) for t, joins in self._connecting(chosen, scores)
            }
        return {table: (float(scores[table]), found) for table, found in sorted(chosen.items())}

    def _connecting(self, chosen: dict[int, list[int]], scores: Array) -> list[tuple[int, Array]]:
        """Other tables that join two of the chosen ones, and which rows share a value with them."""
        index = self.index
        neighbours = Counter(
            other
            for table in chosen
            for other in {
                int(index.column_table[joined])
                for column in range(*index.table_columns[table : table + 2])
                for joined in self.joined_columns.get(column, ())
            }
        )
        found = [table for table, count in neighbours.items() if count >= 2 and table not in chosen]
        cells = np.isin(index.cell_row, [row for rows in chosen.values() for row in rows])
        values = np.unique(index.cell_values.gather(np.flatnonzero(cells))[0])
        joins = np.bincount(index.cell_row[index.value_cells.gather(values)[0]], None, index.size)
        found.sort(key=lambda table: (-scores[table], table))
        return [(table, joins) for table in found[:CONNECTING_TABLES]]


def table_scores(counts: Array, asked: Array, sizes: Array) -> Array:
    """Tf-idf, times the shares of the query's and of the table's tokens that are in common."""
    shared = counts > 0
    rarity = np.log10(len(counts) / np.maximum(shared.sum(axis=0), 1))
    relevance = (shared * (1 + np.log10(np.maximum(counts, 1)))) @ rarity
    return relevance * (shared @ asked / asked.sum()) * (counts.sum(axis=1) / sizes)
