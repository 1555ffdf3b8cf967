"""Superlatives, ordinals and thresholds: what a question asks of a column of numbers.

Each comes down to an ordinary edge. "Heaviest" aligns with the cell that holds the highest number
among the options' rows, and "over 50" with each cell that is.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from tableilp.align.pool import Pool
from tableilp.align.quantities import Amount, amount_at, most_relevant, relevance, unit_in
from tableilp.text.numbers import Bound, bounds
from tableilp.text.stopwords import STOPWORDS

_ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1, "final": -1}
_ORDINALS |= {"begin": 0, "begins": 0, "start": 0, "starts": 0, "end": -1, "ends": -1}
_EXTREMES = {"maximum": True, "minimum": False, "top": True}


class Entry(NamedTuple):
    """A number in a row that holds an option."""

    row: int
    place: int
    option: int
    amount: Amount


class Comparisons:
    def __init__(self, pool: Pool) -> None:
        self.pool, self.reading = pool, pool.reading
        self.index, self.stem = pool.reading.index, pool.reading.query.stem
        self.said = [token.word for token in self.stem.tokens]

    def align(self) -> None:
        """Add to the pool the edges that comparisons license."""
        scales = self.index.lexicon.scales
        means_more = {word: senses[0][1] for word, senses in scales.items()} | _EXTREMES
        degrees = [
            (place, word)
            for place, chunk in enumerate(self.stem.chunks)
            for word in chunk.words
            if chunk.asking and word not in STOPWORDS and (word in means_more or word in _ORDINALS)
        ]
        limits = bounds(self.said, means_more)
        if not (degrees or limits):
            return
        self.groups = self._groups()
        for bound in limits:
            self._threshold(bound, degrees[0][1] if degrees else "")
        for chunk, word in () if limits else degrees:
            phrase = self.stem.chunks[chunk]
            if word in _ORDINALS:
                self._ordinal(chunk, _ORDINALS[word])
            elif "than" not in self.said and self.said[phrase.last + 1 :][:1] != ["likely"]:
                for entries in self._about(word, phrase.first):
                    self._extreme(entries, chunk, means_more[word])

    def _groups(self) -> dict[tuple[object, ...], list[Entry]]:
        pool, index, groups = self.pool, self.index, defaultdict(list)
        numeric = pool.present & index.is_amount(pool.cell)
        subject = pool.is_option * index.column_subject[pool.column][:, :, None]
        # "Which book is longest?" compares the books' own rows, not the rows that mention them.
        listed = np.isin(pool.table, pool.table[subject.any(axis=(1, 2))]) & pool.plain
        holders = np.where(listed[:, None, None], subject, pool.is_option)
        for row, held, option in np.argwhere(holders).tolist():
            for place in np.flatnonzero(numeric[row]).tolist():
                if place != held:
                    amount = amount_at(index, pool.cell.item(row, place), pool.cell.item(row, held))
                    groups[amount.scale].append(Entry(row, place, option, amount))
        return groups

    def _about(self, degree: str, near: int) -> list[list[Entry]]:
        firsts = {scale: entries[0] for scale, entries in self.groups.items()}
        merits = {s: relevance(self.reading, e.amount, degree, near) for s, e in firsts.items()}
        plain = all(self.pool.plain[entry.row] for entry in firsts.values())
        return [self.groups[scale] for scale in most_relevant(merits, plain)]

    def _threshold(self, bound: Bound, degree: str) -> None:
        quantity, unit = unit_in(self.index, self.said[bound.place + 1 : bound.place + 4])
        for chunk, phrase in enumerate(self.stem.chunks):
            if not phrase.first <= bound.place <= phrase.last:
                continue
            for entries in self._about(degree, phrase.first):
                self.pool.unalign(chunk)
                for row, place, _, amount in entries:
                    converts = quantity and quantity == amount.quantity
                    value = round(amount.size / unit, 9) if converts else amount.written
                    if bound.low <= value <= bound.high:
                        self.pool.align(row, place, chunk)

    def _meeting_most(self, entries: list[Entry]) -> list[Entry]:
        """Only the rows that meet most of the stem's other conditions compete."""
        met = self.pool.whole[:, :, self.reading.chunks].max(axis=1).sum(axis=1)
        most = max(met[entry.row] for entry in entries)
        return [entry for entry in entries if met[entry.row] == most]

    def _extreme(self, entries: list[Entry], chunk: int, more: bool) -> None:
        if len({entry.option for entry in entries}) > 1:
            entries = self._meeting_most(entries)
            extreme = (max if more else min)(entry.amount.size for entry in entries)
            for entry in entries:
                if entry.amount.size == extreme:
                    self.pool.align(entry.row, entry.place, chunk)

    def _ordinal(self, chunk: int, rank: int) -> None:
        for entries in self.groups.values():
            if self.index.column_steps[self.pool.column.item(*entries[0][:2])]:
                if rank <= 0:
                    self._extreme(entries, chunk, more=rank < 0)
                for entry in self._meeting_most(entries) if rank > 0 else ():
                    if entry.amount.written == rank + 1:
                        self.pool.align(entry.row, entry.place, chunk)
