"""What a question asks of records: values, yes/no columns, thresholds and superlatives."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from tableilp.align.quantities import NAMED, amount_at, relevance, unit_in
from tableilp.align.retrieval import best_rows
from tableilp.arrays import Array, members, text_hashes
from tableilp.ask.naming import WORDED, Naming
from tableilp.ask.understanding import Form
from tableilp.text.numbers import Bound, bounds

FLAG_NAMED = 0.55  # how well a yes/no header must match to be a condition
RIVAL = 0.6  # of the best column's merit, for another to be compared in its place
MAX_CONDITIONS = 6
NAMESAKES = 200  # rows that are searched for the rest of a name


class Test(StrEnum):
    VALUE = "value"
    FLAG = "flag"
    BOUND = "bound"
    EXTREME = "extreme"
    ANY = "any"


@dataclass(frozen=True, eq=False)
class Condition:
    test: Test
    chunks: tuple[int, ...]
    """Those that word it."""
    columns: dict[int, float]
    """Where it may apply, and how well each column suits it."""
    values: tuple[int, ...] = ()
    bound: Bound | None = None
    unit: tuple[str, float] = ("", 1.0)
    """The quantity and size of the bound's unit."""
    denied: bool = False
    """It is negated; or, of a superlative, it asks for the least."""

    def meeting(self, naming: Naming, column: int) -> Array:
        """The rows that pass in one column. A superlative is settled later, among those left."""
        cells, index = naming.records.cells, naming.records.index
        if self.test == Test.VALUE:
            found = index.value_cells.gather(np.array(self.values))[0]
            found = found[index.cell_column[found] == column]
        else:
            found = cells.in_column(column)
        if self.test == Test.FLAG:
            found = found[(cells.no if self.denied else cells.yes)[found]]
        elif self.bound:
            amounts = [amount_at(index, cell, cell) for cell in found.tolist()]
            quantity, unit = self.unit
            sizes = [a.size / unit if quantity == a.quantity != "" else a.written for a in amounts]
            size = np.round(sizes, 9)
            within = (self.bound.low <= size) & (size <= self.bound.high)
            found = found[(within != self.denied) & ~np.isnan(size)]
        elif self.test == Test.VALUE and self.denied:
            return _other_things(naming, column, index.cell_row[found])
        return np.unique(index.cell_row[found])


def _other_things(naming: Naming, column: int, rows: Array) -> Array:
    """The rows of things that have none of these rows: one who also sells tea still sells it."""
    cells, index = naming.records.cells, naming.records.index
    others = [each for each in naming.records.beside(column) if each != column]
    subject = next((each for each in others if naming.records.own[each]), (others or [column])[0])
    things = cells.in_column(subject)
    things = things[~np.isin(cells.value[things], cells.value[cells.at(rows, subject)])]
    return np.intersect1d(index.cell_row[things], index.cell_row[cells.in_column(column)])


def read_conditions(naming: Naming) -> list[Condition]:
    """In the order of the question."""
    found = list(_comparisons(naming))
    found += _values(naming, {chunk for each in found for chunk in each.chunks})
    found += _flags(naming, {chunk for each in found for chunk in each.chunks})
    found.sort(key=lambda each: each.chunks)
    found = found[-MAX_CONDITIONS:]
    if naming.wording.form == Form.YES_NO:  # its "not" turns the verdict round instead
        return [*found, *_everything(naming, found)] if len(found) == 1 else found
    return _with_denials(naming, found) or list(_everything(naming, []))


def _values(naming: Naming, taken: set[int]) -> list[Condition]:
    records, index, stem = naming.records, naming.records.index, naming.reading.query.stem
    groups: list[tuple[list[int], list[int]]] = []
    for place, chunk in enumerate(stem.chunks):
        phrase = index.value_equals.at(chunk.value).tolist() if chunk.share < 1 else []
        # The longest phrase may be one that only prose holds.
        known = (each for each in (phrase, chunk.values) if each and _columns_holding(naming, each))
        values = next(known, None) or _full_name(naming, place)
        if not values or chunk.repeat or place in taken:
            continue
        last = stem.chunks[groups[-1][0][-1]] if groups else None
        between = [token.word for token in stem.tokens[last.last + 1 : chunk.first]] if last else []
        if last and ((values is phrase and last.value == chunk.value) or between == ["or"]):
            groups[-1] = ([*groups[-1][0], place], groups[-1][1] + values)
        else:
            groups.append(([place], values))
    found = []
    for chunks, values in groups:
        held = _columns_holding(naming, values)
        # A column that could hold the value counts too, so that a missing row is seen to be so.
        others = [other for column in held for other in records.links[column]]
        if not stem.chunks[chunks[0]].name:  # nearly any table could hold a common word
            rest = np.delete(naming.any * naming.content, chunks, axis=1).max(axis=1, initial=0)
            others = [other for other in others if rest[records.beside(other)].max() > WORDED]
        columns = dict.fromkeys(others, 0.0)
        columns |= dict.fromkeys(held, 1.0)
        found.append(Condition(Test.VALUE, tuple(chunks), columns, tuple(values)))
    return found


def _columns_holding(naming: Naming, values: list[int]) -> list[int]:
    records, index = naming.records, naming.records.index
    held = np.unique(index.cell_column[index.value_cells.gather(np.array(values))[0]])
    return list(held[records.holds[held] & ~records.cells.is_flag[held]].tolist())


def _full_name(naming: Naming, place: int) -> list[int]:
    """The one name in the records of which a lone capitalised word is a part: Ada, of Ada King."""
    records, index, chunks = naming.records, naming.records.index, naming.reading.query.stem.chunks
    chunk = chunks[place]
    beside = [c for c in chunks if c.last + 1 == chunk.first or c.first == chunk.last + 1]
    alone = not any(each.text[0].isupper() for each in beside)
    if not (alone and chunk.text.istitle()) or chunk.repaired or naming.known[place] > WORDED:
        return []
    stem = index.morphology.stem(chunk.words[0])
    cells = members(index.row_cells, best_rows(index.passages.bm25({stem: 1.0}), NAMESAKES))[0]
    values = np.unique(records.cells.value[cells[records.holds[index.cell_column[cells]]]])
    values = values[index.value_proper[values] & index.value_name[values]]
    said, owner = index.value_words.gather(values)
    found = np.unique(values[owner[index.word_stem[said] == text_hashes([stem])]])
    return list(found.tolist()) if len(found) == 1 else []


def _flags(naming: Naming, taken: set[int]) -> Iterator[Condition]:
    records, by_chunk = naming.records, dict[int, dict[int, float]]()
    for column in np.flatnonzero(records.holds & records.cells.is_flag).tolist():
        match = naming.header[column] * naming.content
        match[list(taken)] = 0
        if match.max() >= FLAG_NAMED:
            by_chunk.setdefault(int(match.argmax()), {})[column] = float(match.max())
    for chunk, columns in by_chunk.items():
        yield Condition(Test.FLAG, (chunk,), columns)


def _comparisons(naming: Naming) -> Iterator[Condition]:
    stem, index = naming.reading.query.stem, naming.records.index
    means_more = {word: senses[0][1] for word, senses in index.lexicon.scales.items()}
    means_more |= {"most": True, "least": False, "fewest": False}
    said = [token.word for token in stem.tokens]

    def worded(first: int, last: int) -> tuple[int, ...]:
        return tuple(i for i, c in enumerate(stem.chunks) if c.last >= first and c.first <= last)

    spent = set[int]()
    for bound in bounds(said, means_more):
        at = bound.place
        degree = next(
            (p for p in range(at - 1, max(at - 4, -1), -1) if said[p] in means_more), at - 1
        )
        last = at + 2 * (said[at - 1] == "between" or said[at + 1 : at + 2] == ["or"])
        unit = unit_in(index, said[at + 1 : at + 4])
        last += bool(unit_in(index, said[last + 1 : last + 2])[0])
        spent.update(range(degree, last + 1))
        if columns := _compared(naming, said[degree], at) or _in_range(naming, bound):
            chunks = worded(degree, degree) + worded(at - 1, last)
            yield Condition(Test.BOUND, tuple(sorted({*chunks})), columns, bound=bound, unit=unit)
    for at, word in enumerate(said):
        superlative = word in means_more and word.endswith("st") and at not in spent
        if superlative and worded(at, at) and (columns := _compared(naming, word, at)):
            yield Condition(Test.EXTREME, worded(at, at), columns, denied=not means_more[word])
            return


def _numeric(naming: Naming) -> list[int]:
    cells = naming.records.cells
    return list(np.flatnonzero(naming.records.holds & cells.is_numeric & ~cells.is_id).tolist())


def _in_range(naming: Naming, bound: Bound) -> dict[int, float]:
    """Where no column is named, as in "earns over 500", those that the bound cuts in two."""
    cells, columns = naming.records.cells, {}
    for column in _numeric(naming):
        sizes = cells.index.value_amount[cells.value[cells.in_column(column)]]
        if 0 < ((bound.low <= sizes) & (sizes <= bound.high)).sum() < (~np.isnan(sizes)).sum():
            columns[column] = NAMED
    return columns


def _compared(naming: Naming, degree: str, near: int) -> dict[int, float]:
    """The columns of numbers that a comparison may be about."""
    records, cells, columns = naming.records, naming.records.cells, _numeric(naming)
    firsts = [int(cells.in_column(column)[0]) for column in columns]
    amounts = [amount_at(records.index, cell, cell) for cell in firsts]
    merits = np.array([relevance(naming.reading, amount, degree, near) for amount in amounts])
    floor = max(NAMED, RIVAL * merits.max(initial=0))
    return {c: min(merit, 1.0) for c, merit in zip(columns, merits.tolist()) if merit >= floor}


def _with_denials(naming: Naming, conditions: list[Condition]) -> list[Condition]:
    """A "not" denies the next condition."""
    chunks = naming.reading.query.stem.chunks
    starts = [chunks[each.chunks[0]].start for each in conditions]
    denied = {int(np.searchsorted(starts, place)) for place in naming.wording.denials}
    return [
        replace(each, denied=True) if place in denied and each.test != Test.EXTREME else each
        for place, each in enumerate(conditions)
    ]


def _everything(naming: Naming, others: list[Condition]) -> Iterator[Condition]:
    """In "List the planets" and "Is Zorn a planet?", the only word left is a kind of thing."""
    records = naming.records
    said = np.setdiff1d(np.flatnonzero(naming.content), [c for each in others for c in each.chunks])
    if len(said):
        match = np.maximum(naming.header, naming.kind)[:, said].min(axis=1) * records.holds
        if columns := {c: float(match[c]) for c in np.flatnonzero(match > FLAG_NAMED).tolist()}:
            yield Condition(Test.ANY, (), columns)
