"""Tables in memory, and the joins that decide the answer keys."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

Row = dict[str, str]
Tables = dict[str, list[Row]]


class Hop(NamedTuple):
    """One row of a chain: entered by one column and left by another."""

    table: str
    source: str
    target: str


def parse_path(text: str) -> list[Hop]:
    """Read "animals: Animal > Habitat; habitats: Habitat > Climate"."""
    hops = []
    for part in text.split("; "):
        table, columns = part.split(": ")
        hops.append(Hop(table, *columns.split(" > ")))
    return hops


def column(tables: Tables, table: str, header: str) -> list[str]:
    """Distinct values, sorted because the order of a set changes from run to run."""
    return sorted({row[header] for row in tables[table]} - {""})


def follow(tables: Tables, path: Sequence[Hop], starts: Iterable[str]) -> list[str]:
    values = set(starts)
    for hop in path:
        values = {row[hop.target] for row in tables[hop.table] if row[hop.source] in values} - {""}
    return sorted(values)


def row_mates(tables: Tables, value: str) -> set[str]:
    """Everything that a single row ties to the value."""
    rows = (row.values() for table in tables.values() for row in table)
    return {cell for cells in rows if value in cells for cell in cells}


def shuffled(rng: Random, values: Iterable[str]) -> list[str]:
    result = list(values)
    rng.shuffle(result)
    return result


def balanced(rng: Random, values: Sequence[str], size: int) -> list[str]:
    """Use the values equally often, so that frequency is no clue to an answer."""
    cycle = shuffled(rng, values)
    return shuffled(rng, (cycle[i % len(cycle)] for i in range(size)))
