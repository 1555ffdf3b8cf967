"""The way from a question's text to its plans and its candidates."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from tableilp.align.pool import Pool
from tableilp.align.reading import Reading
from tableilp.arrays import Array
from tableilp.ask.candidates import Candidates
from tableilp.ask.cells import CLAUSE, Cells
from tableilp.ask.planner import Planner
from tableilp.ask.records import Records
from tableilp.ask.understanding import Understanding, Wording
from tableilp.ask.walks import Walks, find_walks
from tableilp.knowledge.index import Index
from tableilp.solvers.solver import Solver

MOST_WORDS = 0.55


class Finder:
    def __init__(self, solver: Solver, leaves_records: bool = True) -> None:
        """`leaves_records` keeps from the ranker those walks that are the planner's to find."""
        self.solver, self.leaves_records = solver, leaves_records
        self.cells = Cells(solver.index, solver.aligner.thesaurus.vectors)

    def read(self, text: str) -> Reading:
        """The analysis expects options, so it is given one that says nothing."""
        return self.solver.aligner.read(text, [""])

    @cached_property
    def records(self) -> Records:
        return Records(self.cells)

    def planner(self, reading: Reading, wording: Wording) -> Planner | None:
        if not (reading.query.stem.chunks and self.records.holds.any()):
            return None
        return Planner(self.records, self.solver.aligner.directions, reading, wording)

    def candidates(
        self, reading: Reading, understanding: Understanding, like: Sequence[int] = ()
    ) -> Candidates | None:
        """If values are given, only the columns that hold one of them may give the answer."""
        if not reading.query.stem.chunks:
            return None
        walks = find_walks(reading, understanding.entities, list(like))
        column = reading.index.cell_column[walks.answer]
        kept = ~(self.records.holds[column] & self.leaves_records)
        if self.leaves_records and self._names_a_record(reading):
            kept &= walks.joins[:, 0] >= 0  # a row of prose alone can't be about it
        if not kept.all():
            kept |= self.records.holds[column] & self._quoted_loosely(reading, walks)
        if like:
            kept &= np.isin(column, _columns_like(reading.index, like))
        if not kept.any():
            return None
        walks, matcher = walks.take(kept.nonzero()[0]), self.solver.aligner.matcher
        return Candidates(reading, understanding, self.cells, walks, matcher)

    def _names_a_record(self, reading: Reading) -> bool:
        """Whether the question has a proper name that only records hold."""
        index = reading.index
        names = [c.value for c in reading.query.stem.chunks if c.name and c.text[0].isupper()]
        holders = (
            index.cell_column[index.value_cells.at(v)] for v in names if index.value_proper[v]
        )
        return any(self.records.holds[columns].all() for columns in holders)

    def _quoted_loosely(self, reading: Reading, walks: Walks) -> Array:
        """The walks of one record that a plan can't find, as no name is the whole of its cell.

        The record must hold every name in the question, and a description or most of its words.
        """
        index, chunks = reading.index, reading.query.stem.chunks
        rows, place = np.unique(index.cell_row[walks.answer], return_inverse=True)
        pool = Pool(reading, rows)
        match, whole = (each[:, :, reading.chunks] for each in (pool.lexical, pool.whole))
        loose = ((match > 0.99) & (whole.max(axis=1, keepdims=True) == 0)).any(axis=(1, 2))
        if not any(chunk.name for chunk in chunks):  # any common word may be some record's value
            loose |= whole.any(axis=(1, 2))
        headers = reading.labels.lexical[index.column_label[pool.column]]
        loose &= np.maximum(match, headers).max(axis=1).clip(max=1).mean(axis=1) > MOST_WORDS
        described = (pool.present & (self.cells.kind[pool.cell] == CLAUSE)).any(axis=1)
        known = index.passages.terms
        names = [
            c.text[0].isupper() and c.first > 0 and (c.name or c.key not in known) for c in chunks
        ]
        named = (match.max(axis=1)[:, names] > 0.99).all(axis=1)
        alone = (walks.joins[:, 0] < 0) & ~self.records.is_code[index.cell_column[walks.answer]]
        return alone & ((loose | described) & named)[place]


def _columns_like(index: Index, values: Sequence[int]) -> Array:
    columns = index.cell_column[index.value_cells.gather(np.array(values))[0]]
    # Both ends of a relation between like things compete, so that direction can decide.
    twins = [
        index.table_columns[table] + place
        for table in np.unique(index.column_table[columns]).tolist()
        for *pair, _ in index.twins[table]
        if np.isin(index.table_columns[table] + np.array(pair), columns).any()
        for place in pair
    ]
    return np.union1d(columns, twins)
