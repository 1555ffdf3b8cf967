"""Thresholds and superlatives in an open question, and the columns of numbers they are about."""

from typing import NamedTuple

from tableilp.align.pool import Pool
from tableilp.align.quantities import amount_at, most_relevant, relevance
from tableilp.align.reading import Reading
from tableilp.ask.cells import Cells
from tableilp.text.numbers import Bound, bounds


class Comparison(NamedTuple):
    bounds: list[Bound]
    degree: str
    """A word such as "heaviest" or "more"."""
    more: bool
    chunks: list[int]
    """Those that word it; none if the question compares nothing."""


def read_comparison(reading: Reading) -> Comparison:
    stem = reading.query.stem
    means_more = {word: senses[0][1] for word, senses in reading.index.lexicon.scales.items()}
    means_more |= {"most": True, "least": False, "fewest": False}
    said = [token.word for token in stem.tokens]
    limits = bounds(said, means_more)
    degrees = [p for p, w in enumerate(said) if w in means_more and (limits or w.endswith("st"))]
    places = {*degrees[:1], *(bound.place for bound in limits)}
    places |= {bound.place - 1 for bound in limits}  # "over", "between"
    chunks = [i for i, c in enumerate(stem.chunks) if any(c.first <= p <= c.last for p in places)]
    degree = said[degrees[0]] if degrees else ""
    return Comparison(limits, degree, means_more.get(degree, True), chunks)


def align_comparisons(pool: Pool, cells: Cells) -> None:
    """Aligns the comparison with its column in every record. The query then applies it to all."""
    reading, index = pool.reading, pool.reading.index
    comparison = read_comparison(reading)
    if not comparison.chunks:
        return
    near, compared = reading.query.stem.chunks[comparison.chunks[0]].first, []
    numeric = pool.present & pool.plain[:, None] & (cells.kind[pool.cell] == 0)
    numeric &= ~cells.is_id[pool.column]
    for row in numeric.any(axis=1).nonzero()[0].tolist():
        own = {p: pool.cell.item(row, p) for p in numeric[row].nonzero()[0].tolist()}
        amounts = {place: amount_at(index, cell, cell) for place, cell in own.items()}
        merits = {a.scale: relevance(reading, a, comparison.degree, near) for a in amounts.values()}
        scales = most_relevant(merits, False)
        compared += [(row, place) for place, amount in amounts.items() if amount.scale in scales]
    for chunk in comparison.chunks if compared else ():
        pool.unalign(chunk)
        for row, place in compared:
            pool.align(row, place, chunk)
