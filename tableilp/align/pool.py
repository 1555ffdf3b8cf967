"""Aligns a pool of candidate rows with every phrase of a question at once."""

import numpy as np

from tableilp.align.reading import Reading
from tableilp.align.similarity import best_match
from tableilp.arrays import Array, members, offsets

REPAIRED = 0.8  # how far a repaired spelling is trusted
COLUMNS_COMPARED = 200


class Pool:
    """Arrays are by row, then by the row's cells (padded), then by phrase or option."""

    def __init__(self, reading: Reading, rows: Array) -> None:
        self.reading = reading
        self.rows = rows
        index = reading.index
        first = index.row_cells[rows]
        self.width = index.row_cells[rows + 1] - first
        places = np.arange(self.width.max())
        self.present = places < self.width[:, None]
        self.cell = np.where(self.present, first[:, None] + places, first[:, None])
        self.column = index.cell_column[self.cell]
        self.table = index.column_table[self.column[:, 0]]
        self.plain = index.column_plain[self.column[:, 0]]

        cells = self.cell[self.present]
        value, cell_of_value = index.cell_values.gather(cells)
        positions, value_of_word = members(index.value_words.starts, value)
        word = index.value_words.items[positions]
        self._cell_starts = offsets(np.bincount(cell_of_value))[:-1]
        value_starts = offsets(np.bincount(value_of_word))[:-1]
        distinct, spot = np.unique(word, return_inverse=True)
        matches = reading.words.against(distinct)

        # The stem's and the options' words share one pass over the values.
        stacked = np.hstack([matches.lexical, matches.overall, matches.opposite])[spot]
        lexical_words, overall_words, opposite_words = np.hsplit(
            np.maximum.reduceat(stacked, value_starts), 3
        )
        mix = reading.words.mix
        lexical, soft = lexical_words @ mix, (overall_words - lexical_words) @ mix
        rarity = index.word_rarity[word][:, None]
        mass = np.add.reduceat(rarity, value_starts)

        def share(matched: Array) -> Array:
            return np.add.reduceat(matched[spot] * rarity, value_starts) / mass

        whole = self._whole(value)
        contained = share(np.minimum(matches.lexical @ reading.words.member, 1)) > 0.99
        rival, other_name = self._look_alikes(value, index.cell_column[cells][cell_of_value])
        lexical[other_name & ~contained & (lexical < 0.99)] = 0
        lexical[other_name & contained & (lexical > 0.99)] = REPAIRED  # equal but for their stems
        soft[rival | other_name] = 0
        trust = np.array([REPAIRED if p.repaired else 1 for p in reading.phrases], dtype="f4")
        lexical = np.maximum(lexical, whole) * trust
        self.lexical = self._by_cell(lexical)
        self.soft = self._by_cell(np.maximum(lexical, np.minimum(lexical + soft, 1))) - self.lexical
        self.whole = self._by_cell(whole * trust)
        self.compared = np.zeros_like(self.whole)

        said = reading.said
        by_passage = best_match(matches.overall, said)
        jointly = np.maximum(by_passage[:, :1], by_passage[:, 1:])
        self.stem_share, self.option_share, self.joint_share = np.split(
            self._by_cell(share(np.hstack([by_passage, jointly]))), [1, said.shape[1]], axis=2
        )
        """How much of each cell's best alternative the stem, an option, or both account for."""
        self.is_option = self._by_cell(
            np.stack([np.isin(value, option.values) for option in reading.query.options], axis=1)
        )
        row_starts = self._cell_starts[offsets(self.width)[:-1]]
        self.has_word = np.maximum.reduceat(lexical_words, row_starts)
        self.has_opposite = np.maximum.reduceat(opposite_words, row_starts) * (self.has_word < 0.8)
        agreement = (self.has_word >= 0.8) * (1 - np.maximum.reduceat(opposite_words, row_starts))
        self.stance = agreement - self.has_opposite
        """Rows by words: 1 where the row has the word, -1 its opposite, 0 both or neither."""
        signs = np.sign(np.add.reduceat(index.word_sign[word], value_starts))
        self.sign, self.cell_size = np.zeros((2, *self.present.shape), dtype=int)
        """Of each cell's first value: whether it words a rise or a fall, and its keywords."""
        self.sign[self.present] = signs[self._cell_starts]
        self.cell_size[self.present] = np.bincount(value_of_word)[self._cell_starts]
        self.trend = np.zeros((len(rows), len(reading.pieces)))
        """Rows by options: its trend or comparison agrees with the claim's (1), or doesn't (-1)."""

    def align(self, row: int, place: int, chunk: int) -> None:
        """Record that a cell meets a comparison that a chunk makes."""
        for array in (self.lexical, self.whole, self.compared):
            array[row, place, chunk] = 1
        self.soft[row, place, chunk] = 0
        self.stem_share[row, place] = self.joint_share[row, place] = 1

    def unalign(self, chunk: int) -> None:
        for array in (self.lexical, self.whole, self.soft):
            array[:, :, chunk] = 0

    def _by_cell(self, by_value: Array) -> Array:
        padded = np.zeros((*self.present.shape, by_value.shape[1]), dtype="f4")
        padded[self.present] = np.maximum.reduceat(by_value, self._cell_starts)
        return padded

    def _whole(self, value: Array) -> Array:
        """Values by phrases: whether the phrase, or the option that it is part of, is the value."""
        whole = np.zeros((len(value), len(self.reading.phrases)), dtype="f4")
        exact_only = self.reading.thesaurus.exact_only
        for place, phrase in enumerate(self.reading.phrases):
            for each in phrase.values[: 1 if exact_only else None]:
                whole[value == each, place] = 1
        for option, pieces in zip(self.reading.query.options, self.reading.pieces):
            for each in option.values:
                whole[value == each, pieces] = 1
        return whole

    def _look_alikes(self, value: Array, column: Array) -> tuple[Array, Array]:
        """Values by phrases: another value of a column that holds the phrase; another name."""
        index, phrases = self.reading.index, self.reading.phrases
        holds = np.zeros((len(index.column_table), len(phrases)), dtype=bool)
        for place, phrase in enumerate(phrases):
            if phrase.values:
                cells = index.value_cells.at(phrase.value)[:COLUMNS_COMPARED]
                holds[index.cell_column[cells], place] = True
        differs = value[:, None] != [phrase.value for phrase in phrases]
        names = index.value_name[value][:, None] & np.array([p.name for p in phrases], dtype=bool)
        return holds[column] & differs & index.column_plain[column][:, None], names & differs
