"""What a cell's number measures: its size in a common unit, and whether a question is about it."""

from collections.abc import Sequence
from typing import NamedTuple

from tableilp.align.reading import Reading
from tableilp.knowledge.index import Index
from tableilp.text.words import header_words, words

NAMED = 0.3  # how well a header must match for the question to be about its column
SUGGESTED = 0.6  # as "heavier" suggests a column of weights


class Amount(NamedTuple):
    written: float
    size: float
    """In the common unit of its quantity."""
    scale: tuple[object, ...]
    """Equal for amounts that can be compared."""
    quantity: str


def unit_in(index: Index, said: Sequence[str]) -> tuple[str, float]:
    """The quantity and size of the first unit among some words."""
    known = (index.lexicon.units.get(index.morphology.key([word])) for word in said)
    quantity, size = next(filter(None, known), ("", 1.0))
    return quantity, size


def amount_at(index: Index, cell: int, subject: int) -> Amount:
    """`subject` is the cell of the same row whose amount it is."""
    column, row = int(index.cell_column[cell]), int(index.cell_row[cell])
    written = float(index.value_amount[index.cell_values.at(cell)[0]])
    cells, place = index.row(row).cells, index.place(column)
    own = words(cells[place])[1:]
    quantity, unit = unit_in(index, own + header_words(index.column(column).name)[:0:-1])
    # In a sentence, the other cells say what is measured, and in what.
    others = () if index.column_plain[column] else range(len(cells))
    skipped = (place, index.place(int(index.cell_column[subject])))
    context = [cells[other] for other in others if other not in skipped]
    return Amount(written, written * unit, (column, quantity, *context), quantity)


def relevance(reading: Reading, amount: Amount, degree: str, near: int) -> float:
    """How well the question names the amount's header or row; `degree` is as "heaviest"."""
    index, chunks = reading.index, reading.query.stem.chunks
    column, _, *context = amount.scale
    assert isinstance(column, int)
    header = " ".join(header_words(index.column(column).name))
    described = set(index.morphology.stems(" ".join(map(str, context or [header]))))
    implied = {
        s for q, _ in index.lexicon.scales.get(degree, ()) for s in index.morphology.stems(q)
    }
    suggested = SUGGESTED * bool(implied & {*described, amount.quantity})
    if context:
        said = {stem for chunk in chunks for stem in map(index.morphology.stem, chunk.words)}
        return max(suggested, len(described & said) / max(len(described), 1))
    match = reading.labels.overall[index.column_label[column]]
    return suggested + max(m / (1 + 0.05 * abs(c.first - near)) for m, c in zip(match, chunks))


def most_relevant(
    merits: dict[tuple[object, ...], float], sole_counts: bool
) -> list[tuple[object, ...]]:
    """The scales that the question is about. A plain table's only numbers need not be named."""
    floor = 0.0 if sole_counts and len({scale[0] for scale in merits}) == 1 else NAMED
    return [scale for scale, merit in merits.items() if merit >= max(floor, *merits.values())]
