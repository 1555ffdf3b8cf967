"""Rows in a form that compares across tables, whatever their column order and inflections."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, product

from tableilp.knowledge.audit.findings import Finding
from tableilp.knowledge.audit.shelf import Stored
from tableilp.knowledge.readers import Problem
from tableilp.knowledge.table import PLACEHOLDER, Row, Schema, same_name
from tableilp.text.stopwords import ARTICLES
from tableilp.text.words import Morphology, words

MAX_COMBINATIONS = 500  # of one row's alternatives that are compared
MAX_QUOTED = 200  # characters
MAX_CITED = 6  # rows
# What words leave out, yet tells values apart: signs, and the case of a symbol (Co, CO; Tt, TT).
_SIGNS = re.compile(r"[+×*/÷=<>^$€£]|\b(?!An\b)(?:[A-Z][a-z]|[A-Za-z][A-Z])\b")

Cell = tuple[str, ...]
"""The distinct alternatives of a cell, each as its stems. An empty cell holds one: ""."""


@dataclass(frozen=True, eq=False, slots=True)
class Fact:
    source: Stored
    row: Row
    cells: tuple[Cell, ...]
    places: tuple[int, ...]
    """The column of each of `cells`, in an order that all tables of the relation share."""

    @property
    def schema(self) -> Schema:
        return self.source.table.schema

    @property
    def lead(self) -> tuple[str, ...]:
        """The first alternative of each cell."""
        return tuple([cell[0] for cell in self.cells])

    def at(self, place: int) -> Cell:
        return self.cells[self.places.index(place)]

    def written(self, place: int) -> list[str]:
        return self.schema.columns[place].alternatives(self.row.cells[place])

    def finding(
        self, rule: str, what: str, others: Sequence["Fact"], cure: str, is_error: bool = True
    ) -> Finding:
        lines = [f"{what}.", f"Here: {self._quoted()}"]
        lines += [f"{o.source.path}, line {o.row.line}: {o._quoted()}" for o in others[:MAX_CITED]]
        if len(others) > MAX_CITED:
            lines.append(f"and {len(others) - MAX_CITED:,} more")
        problem = Problem(self.source.path, self.row.line, "\n  ".join([*lines, cure]))
        return Finding(rule, problem, is_error)

    def _quoted(self) -> str:
        text = self.schema.sentence(self.row.cells)
        return text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "..."


def combinations_of(cells: Iterable[Cell]) -> Iterator[tuple[str, ...]]:
    return islice(product(*cells), MAX_COMBINATIONS)


def facts_by_relation(tables: Iterable[Stored], morphology: Morphology) -> list[list[Fact]]:
    """The rows that say something, grouped so that each group's cells mean the same."""

    @cache
    def stems(text: str) -> str:
        said = words(text)
        # A last "a" is a name, as in vitamin A.
        said = [word for word in said[:-1] if word not in ARTICLES] + said[-1:]
        return " ".join([*map(morphology.stem, said), *_SIGNS.findall(text)]) or text

    groups = defaultdict(list)
    for source in tables:
        columns = source.table.schema.columns
        relation, places = _relation(source)
        form = str.casefold if source.in_lexicon else stems  # the lexicon is about inflections too
        for row in source.table.rows:
            held = [columns[place].alternatives(row.cells[place]) for place in places]
            if any(held):
                cells = tuple([tuple(dict.fromkeys(map(form, each))) or ("",) for each in held])
                groups[relation].append(Fact(source, row, cells, places))
    return list(groups.values())


def _relation(source: Stored) -> tuple[object, tuple[int, ...]]:
    """What tables of one relation have in common, and the order in which to compare columns."""
    schema = source.table.schema
    headers = [same_name(column.name) for column in schema.columns]
    places = list(range(len(headers)))
    wording = schema.name.rpartition("/")[2]
    if schema.reads:
        wording = PLACEHOLDER.sub("{}", schema.reads)
        said = [same_name(name) for name in PLACEHOLDER.findall(schema.reads)]
        places.sort(key=lambda p: said.index(headers[p]) if headers[p] in said else len(said))
        shape = [headers[p] if headers[p] not in said else "" for p in places]
    else:
        if schema.plain:
            places.sort(key=headers.__getitem__)
        shape = [headers[p] for p in places]
    return (source.in_lexicon, same_name(wording), *shape), tuple(places)
