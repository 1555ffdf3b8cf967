"""Joins between numbers that are in order, not equal: "the stage after X", "heavier than X"."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from tableilp.align.chains import Chain
from tableilp.align.quantities import Amount, amount_at, most_relevant, relevance
from tableilp.align.reading import Reading
from tableilp.align.retrieval import rows_holding

_LATER = frozenset({"after", "next", "follows", "follow", "followed", "succeeds"})
_EARLIER = frozenset(
    {"before", "precedes", "precede", "preceding", "preceded", "prior", "previous"}
)
ROWS = 20


class Numbered(NamedTuple):
    """A number in a row that holds some value."""

    cell: int
    amount: Amount
    sequence: int
    """Where a table holds several sequences of steps, the value that says which; otherwise -1."""


def _numbers(reading: Reading, values: list[int]) -> Iterator[Numbered]:
    index = reading.index
    for row in rows_holding(reading, values, ROWS).tolist():
        cells = np.arange(*index.row_cells[row : row + 2])
        numeric, firsts = index.is_amount(cells), index.cell_values.starts[cells]
        if numeric.any():
            own = np.array([any(v in values for v in index.cell_values.at(int(c))) for c in cells])
            repeated = index.cell_fanout[firsts] > 1
            shared = index.cell_values.items[firsts[repeated & ~numeric & ~own]].tolist()
            for place in np.flatnonzero(numeric & ~own).tolist():
                amount = amount_at(index, int(cells[place]), int(cells[own.argmax()]))
                yield Numbered(
                    int(cells[place]), amount, shared[0] if shared and repeated[place] else -1
                )


Link = tuple[Numbered, Callable[[Numbered, Numbered], bool]]


def _steps(reading: Reading, place: int) -> Iterator[Link]:
    stem, index = reading.query.stem, reading.index
    word, following = (*(token.word for token in stem.tokens[place : place + 2]), "")[:2]
    named = [c for c in stem.chunks if c.values and not c.first <= place <= c.last]
    for chunk in sorted(named, key=lambda chunk: abs(chunk.first - place - 0.6))[:3]:
        found = [
            n
            for n in _numbers(reading, chunk.values)
            if index.column_steps[index.cell_column[n.cell]]
        ]
        # "X comes after what?" asks for the earlier one; "after X" and "X, what next?" don't.
        turned = (chunk.first < place and word not in ("next", "previous")) != (following == "by")
        step = 1 if (word in _LATER) != turned else -1

        def adjacent(one: Numbered, other: Numbered, step: int = step) -> bool:
            together = one.sequence == other.sequence or -1 in (one.sequence, other.sequence)
            return together and other.amount.written == one.amount.written + step

        if found:
            yield from ((each, adjacent) for each in found)
            return


def _comparatives(reading: Reading, place: int) -> Iterator[Link]:
    stem, index = reading.query.stem, reading.index
    scales = index.lexicon.scales
    degrees = [
        token.word for token in stem.tokens[max(place - 4, 0) : place] if token.word in scales
    ]
    named = [chunk for chunk in stem.chunks if chunk.first > place and chunk.values][:1]
    if not degrees or not named or named[0].text[0].isdigit():
        return
    sign = 1 if scales[degrees[-1]][0][1] else -1
    found = list(_numbers(reading, named[0].values))
    merits = {n.amount.scale: relevance(reading, n.amount, degrees[-1], place) for n in found}
    about = most_relevant(merits, all(index.column_plain[index.cell_column[n.cell]] for n in found))
    for each in found:
        if each.amount.scale in about:
            yield each, lambda one, other: sign * other.amount.size > sign * one.amount.size


def ordered_chains(reading: Reading) -> list[list[Chain]]:
    """For each option, the chains from a number of the stem's term to a number of its own."""
    links: list[Link] = []
    for place, token in enumerate(reading.query.stem.tokens):
        if token.word in _LATER or token.word in _EARLIER:
            links += _steps(reading, place)
        elif token.word == "than":
            links += _comparatives(reading, place)
    return [
        [
            Chain((one.cell, other.cell), named=True)
            for other in (_numbers(reading, option.values) if links else ())
            for one, holds in links
            if one.amount.scale == other.amount.scale and holds(one, other)
        ]
        for option in reading.query.options
    ]
