"""Superlatives, thresholds and sequences: what a question asks of a column of numbers.

Each comes down to ordinary evidence. "Heaviest" aligns with the cell that holds the highest number
among the options' rows, "over 50" with each cell that is, and "after" joins step 2 to step 3.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from tableilp.align.chains import Chain
from tableilp.align.pool import Pool
from tableilp.align.reading import Reading
from tableilp.align.retrieval import rows_holding
from tableilp.arrays import Array
from tableilp.text.numbers import bounds
from tableilp.text.words import header_words

_ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1, "final": -1}
_ORDINALS |= {"begin": 0, "begins": 0, "start": 0, "starts": 0, "end": -1, "ends": -1}
_EXTREMES = {"maximum": True, "minimum": False, "top": True}
_LATER = frozenset({"after", "next", "follows", "follow", "following", "followed", "succeeds"})
_EARLIER = frozenset(
    {"before", "precedes", "precede", "preceding", "preceded", "prior", "previous"}
)
NAMED = 0.3  # how well a header must match for the question to be about its column
STEP_ROWS = 20


class Entry(NamedTuple):
    """A number in a row that holds an option."""

    row: int
    place: int
    option: int
    amount: float


def _cell_amounts(reading: Reading, cells: Array) -> Array:
    values = reading.index.cell_values
    return reading.index.value_amount[values.items[values.starts[cells]]]


class Comparisons:
    def __init__(self, pool: Pool) -> None:
        self.pool, self.reading = pool, pool.reading
        self.index, self.stem = pool.reading.index, pool.reading.query.stem

    def align(self) -> None:
        """Add to the pool the edges that comparisons license."""
        scales, said = self.index.lexicon.scales, [token.word for token in self.stem.tokens]
        means_more = {word: senses[0][1] for word, senses in scales.items()} | _EXTREMES
        degrees = [
            (place, word)
            for place, chunk in enumerate(self.stem.chunks)
            for word in chunk.words
            if chunk.asking and (word in means_more or word in _ORDINALS)
        ]
        limits = bounds(said, means_more)
        if not (degrees or limits) or not (groups := self._groups()):
            return
        quantities = [q for _, word in degrees for q, _ in scales.get(word, ())]
        for bound in limits:
            for chunk, phrase in enumerate(self.stem.chunks):
                if phrase.first <= bound.place <= phrase.last:
                    self.pool.unalign(chunk)
                    for entries in self._about(groups, quantities, phrase.first):
                        for entry in entries:
                            if bound.low <= entry.amount <= bound.high:
                                self.pool.align(entry.row, entry.place, chunk)
        for chunk, word in degrees if not limits else ():
            if word in _ORDINALS:
                self._ordinal(groups, chunk, _ORDINALS[word])
            elif "than" not in said and said[self.stem.chunks[chunk].last + 1 :][:1] != ["likely"]:
                for entries in self._about(groups, quantities, self.stem.chunks[chunk].first):
                    self._extreme(entries, chunk, means_more[word])

    def _groups(self) -> dict[tuple[object, ...], list[Entry]]:
        """Comparable numbers: one column and, where rows are sentences, the same other cells."""
        pool, groups = self.pool, defaultdict(list)
        amounts = np.where(pool.present, _cell_amounts(self.reading, pool.cell), np.nan)
        subject = pool.is_option * self.index.column_subject[pool.column][:, :, None]
        # "Which book is longest?" compares the books' own rows, not the rows that mention them.
        listed = np.isin(pool.table, pool.table[subject.any(axis=(1, 2))]) & pool.plain
        holders = np.where(listed[:, None, None], subject, pool.is_option)
        for row, held, option in np.argwhere(holders).tolist():
            for place in np.flatnonzero(~np.isnan(amounts[row])).tolist():
                column = pool.column.item(row, place)
                own = {self.index.place(pool.column.item(row, each)) for each in (held, place)}
                cells = self.index.row(pool.rows.item(row)).cells
                rest = [cell for i, cell in enumerate(cells) if i not in own]
                unit = "".join(filter(str.isalpha, cells[self.index.place(column)])).rstrip("s")
                if place != held:
                    group = (column, unit, *(() if pool.plain[row] else rest))
                    groups[group].append(Entry(row, place, option, amounts.item(row, place)))
        return groups

    def _about(
        self, groups: dict[tuple[object, ...], list[Entry]], quantities: list[str], near: int
    ) -> Iterator[list[Entry]]:
        """The groups whose header, or whose row, best names the quantity in question."""
        pool, stems = self.pool, self.index.morphology.stems
        implied = {stem for quantity in quantities for stem in stems(quantity)}
        nearness = np.array([1 / (1 + 0.05 * abs(c.first - near)) for c in self.stem.chunks])
        named = self.reading.labels.overall * nearness

        def merit(group: tuple[object, ...]) -> float:
            row, place = groups[group][0][:2]
            column = pool.column.item(row, place)
            header = " ".join(header_words(self.index.column(column).name))
            suggested = not implied.isdisjoint(stems(" ".join([header, *map(str, group[1:])])))
            if not pool.plain[row]:
                stated = (pool.stem_share[row, :, 0] * ~pool.is_option[row].any(axis=1)).max()
                return max(float(stated > 0.9), 0.6 * suggested)
            sole = len({each[0] for each in groups}) == 1
            return max(named[self.index.column_label[column]].max() + 0.6 * suggested, NAMED * sole)

        merits = {group: merit(group) for group in groups}
        return (groups[g] for g in groups if merits[g] >= max(NAMED, *merits.values()))

    def _meeting_most(self, entries: list[Entry]) -> list[Entry]:
        """Only the rows that meet most of the stem's other conditions compete."""
        met = self.pool.whole[:, :, self.reading.chunks].max(axis=1).sum(axis=1)
        most = max(met[entry.row] for entry in entries)
        return [entry for entry in entries if met[entry.row] == most]

    def _extreme(self, entries: list[Entry], chunk: int, more: bool) -> None:
        if len({entry.option for entry in entries}) > 1:
            entries = self._meeting_most(entries)
            extreme = (max if more else min)(entry.amount for entry in entries)
            for entry in entries:
                if entry.amount == extreme:
                    self.pool.align(entry.row, entry.place, chunk)

    def _ordinal(
        self, groups: dict[tuple[object, ...], list[Entry]], chunk: int, rank: int
    ) -> None:
        for entries in groups.values():
            if self.index.column_steps[self.pool.column.item(*entries[0][:2])]:
                if rank <= 0:
                    self._extreme(entries, chunk, more=rank < 0)
                for entry in self._meeting_most(entries) if rank > 0 else ():
                    if entry.amount == rank + 1:
                        self.pool.align(entry.row, entry.place, chunk)


def successions(reading: Reading) -> list[list[Chain]]:
    """For "what comes after X?": chains from X's step to the next, where that is an option's."""
    stem, index = reading.query.stem, reading.index
    found: list[list[Chain]] = [[] for _ in reading.pieces]
    for place, token in enumerate(stem.tokens):
        if (
            token.word not in _LATER | _EARLIER
            or stem.tokens[place - 1].word == "the"
            and token.word == "following"
        ):
            continue
        named = [
            chunk
            for chunk in stem.chunks
            if chunk.values and not chunk.first <= place <= chunk.last
        ]
        passive = [each.word for each in stem.tokens[place + 1 : place + 2]] == ["by"]
        named.sort(key=lambda chunk: abs(chunk.first - place - 0.6))
        numbered = (chunk for chunk in named[:3] if any(_steps(reading, chunk.values)))
        for chunk in islice(numbered, 1):
            # "X comes after what?" asks for the earlier one; "after X" and "X, then what next?" don't.
            turned = (chunk.first < place and token.word not in ("next", "previous")) != passive
            step = 1 if (token.word in _LATER) != turned else -1
            for cell, amount, others in _steps(reading, chunk.values):
                for option, chains in zip(reading.query.options, found):
                    chains += [
                        Chain((cell, target), named=True, steps=True)
                        for target, later, its_others in _steps(reading, option.values)
                        if index.cell_column[target] == index.cell_column[cell]
                        and later == amount + step
                        and _same_sequence(others, its_others)
                    ]
    return found


def _steps(reading: Reading, values: list[int]) -> Iterator[tuple[int, float, dict[int, int]]]:
    """The step cells of the rows that hold a value, each with its row's other, shared values."""
    index = reading.index
    for row in rows_holding(reading, values, STEP_ROWS).tolist():
        cells = np.arange(*index.row_cells[row : row + 2])
        firsts = index.cell_values.starts[cells]
        held, amounts = index.cell_values.items[firsts], _cell_amounts(reading, cells)
        for place in np.flatnonzero(~np.isnan(amounts)).tolist():
            if index.column_steps[index.cell_column[cells[place]]]:
                shared = (
                    (index.cell_fanout[firsts] > 1) & np.isnan(amounts) & ~np.isin(held, values)
                )
                several = index.cell_fanout[firsts[place]] > 1
                others = dict(zip(index.cell_column[cells[shared]].tolist(), held[shared].tolist()))
                yield int(cells[place]), float(amounts[place]), others if several else {}


def _same_sequence(one: dict[int, int], other: dict[int, int]) -> bool:
    """Where a table holds several sequences, its first repeated column says which."""
    return not one or not other or one[min(one)] == other.get(min(one))
