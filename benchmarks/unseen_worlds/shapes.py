"""How a theme describes its tables, and how their rows are made."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from random import Random

from .asks import Ask
from .data import Row, Tables, balanced, shuffled
from .names import Names, Style

# A shape makes a table's leading columns from their pools. Further columns are filled at random.
Shape = Callable[[Random, list[list[str]]], Sequence[Sequence[str]]]


@dataclass(frozen=True)
class Theme:
    """Columns are written "Header=pool", or "Header" if the pool is its lower-case form.

    The pool "?" is yes or no, and "#3-90" is a range of whole numbers.
    """

    pools: Mapping[Style, Mapping[str, int]]
    tables: Mapping[str, tuple[Shape, str]]
    asks: Sequence[Ask]


def entities(rng: Random, pools: list[list[str]]) -> list[tuple[str]]:
    """One row for each value of the first column."""
    return [(value,) for value in pools[0]]


def members(rng: Random, pools: list[list[str]]) -> list[tuple[str, str]]:
    """Three groups for each member, so that groups overlap."""
    return [(member, group) for member in pools[0] for group in rng.sample(pools[1], 3)]


def grid(rng: Random, pools: list[list[str]]) -> list[tuple[str, str]]:
    """Every pair of the first two columns, so that neither decides a row alone."""
    return list(product(pools[0], pools[1]))


def links(rng: Random, pools: list[list[str]]) -> list[tuple[str, str]]:
    """A hierarchy without cycles, deep enough that most values occur in both columns."""
    values = shuffled(rng, pools[0])
    return [(values[i], rng.choice(values[max(0, i - 3) : i])) for i in range(1, len(values))]


def routes(rng: Random, pools: list[list[str]]) -> list[tuple[str, str, str]]:
    """Labelled pairs, each of which also occurs reversed under another label."""
    pairs = rng.sample(list(combinations(pools[1], 2)), len(pools[0]) // 2)
    pairs += [(b, a) for a, b in pairs]
    return [(label, a, b) for label, (a, b) in zip(pools[0], pairs)]


def steps(rng: Random, pools: list[list[str]]) -> list[tuple[str, str, str]]:
    """Numbered stages. Processes share stages, so the process matters."""
    return [
        (process, step, stage)
        for process in pools[0]
        for step, stage in zip(pools[1], rng.sample(pools[2], len(pools[1])))
    ]


def _values(rng: Random, source: str, pools: Mapping[str, list[str]]) -> list[str]:
    if source == "?":
        return rng.choice((["yes", "no"], ["Yes", "No"]))
    if source.startswith("#"):
        low, high = map(int, source[1:].split("-"))
        return [str(number) for number in range(low, high + 1)]
    return pools[source]


def _table(rng: Random, shape: Shape, text: str, pools: Mapping[str, list[str]]) -> list[Row]:
    specs = [part.partition("=") for part in text.split(", ")]
    headers = [header for header, _, _ in specs]
    values = [_values(rng, source or header.lower(), pools) for header, _, source in specs]
    rows = [dict(zip(headers, cells)) for cells in shape(rng, values)]
    for header, pool in list(zip(headers, values))[len(rows[0]) :]:
        for row, value in zip(rows, balanced(rng, pool, len(rows))):
            row[header] = value
    rng.shuffle(rows)
    # People do not always put the subject first.
    if rng.random() < 0.2:
        headers = headers[-1:] + headers[:-1]
    return [{header: row[header] for header in headers} for row in rows]


def build_tables(theme: Theme, rng: Random) -> Tables:
    names = Names(rng)
    pools = {
        name: names.pool(size, style)
        for style, sizes in theme.pools.items()
        for name, size in sizes.items()
    }
    return {name: _table(rng, shape, text, pools) for name, (shape, text) in theme.tables.items()}
