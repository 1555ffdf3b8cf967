"""How the chunks of a question align with the cells, headers and wordings along each walk."""

import numpy as np

from tableilp.align.chains import MAX_ROWS
from tableilp.align.pool import Pool
from tableilp.arrays import Array
from tableilp.ask.understanding import Understanding
from tableilp.ask.walks import Walks

MATCHED = 0.8


class Alignment:
    """Arrays are by walk, then by its rows (the last repeated), their cells, and the chunks."""

    def __init__(self, pool: Pool, walks: Walks, understanding: Understanding) -> None:
        reading, index = pool.reading, pool.reading.index
        self.hops = (walks.joins >= 0).sum(axis=1) // 2
        visited = np.where(walks.joins[:, ::2] >= 0, walks.joins[:, ::2], walks.answer[:, None])
        self.rows = index.cell_row[np.column_stack([visited, walks.answer])]
        self.at = at = pool.rows.searchsorted(self.rows)
        cell = pool.cell[at]
        real = pool.present[at] & (np.arange(MAX_ROWS) <= self.hops[:, None])[:, :, None]
        self.joined = real & (cell[..., None] == walks.joins[:, None, None]).any(axis=3)
        self.is_answer = real & (cell == walks.answer[:, None, None])
        self.side = real & ~self.joined & ~self.is_answer
        """The cells that the question may speak of."""

        def over(by_cell: Array, cells: Array) -> Array:
            return (by_cell[at][..., reading.chunks] * cells[..., None]).max(axis=(1, 2))

        self.whole, self.lexical = over(pool.whole, self.side), over(pool.lexical, self.side)
        self.overall = over(pool.lexical + pool.soft, self.side)
        self.own = over(pool.lexical + pool.soft, self.is_answer)
        self.share = pool.stem_share[at][..., 0]
        headers = np.minimum(reading.labels.overall[index.column_label[pool.column]], 1)
        self.own_header = over(headers, self.is_answer)
        self.join_header = over(headers, self.joined)
        self.side_header = over(headers, self.side & (self.share > MATCHED))
        self.idle_header = over(headers, self.side)
        wording = reading.labels.overall[index.table_label[pool.table[at]]]
        self.wording = np.minimum(wording, 1).max(axis=1)
        # In a table of cities, the column `name` names a city.
        column = index.cell_column[walks.answer]
        own_kind = (
            index.column_subject[column] & index.table_names_subject[index.column_table[column]]
        )
        self.own_header = np.maximum(
            self.own_header, wording[:, -1].clip(max=1) * own_kind[:, None]
        )
        labels = np.maximum.reduce([self.own_header, self.join_header, self.side_header])
        self.covered = np.maximum.reduce([self.overall, labels, self.wording])
        self.unnamed = (reading.unnamed[pool.column[at]] * self.joined).sum(axis=(1, 2))
        self.own_share = (self.share * self.is_answer).max(axis=(1, 2))
        weight = reading.words.mass[reading.chunks].copy()
        weight[understanding.wording.idle] *= 0.01
        weight[[chunk.repeat for chunk in reading.query.stem.chunks]] *= 0.3
        self.weight = weight / weight.sum()
        self.head = np.zeros(len(weight))
        self.head[understanding.wording.head] = 1
