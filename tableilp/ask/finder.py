"""The way from a question's text to its candidates."""

from collections.abc import Sequence

import numpy as np

from tableilp.align.reading import Reading
from tableilp.ask.candidates import Candidates
from tableilp.ask.cells import Cells
from tableilp.ask.model import Model
from tableilp.ask.understanding import understand
from tableilp.ask.walks import find_walks
from tableilp.solvers.solver import Solver


class Finder:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.cells = Cells(solver.index, solver.aligner.thesaurus.vectors)

    def read(self, text: str) -> Reading:
        """The analysis expects options, so it is given one that says nothing."""
        return self.solver.aligner.read(text, [""])

    def candidates(
        self, reading: Reading, model: Model, like: Sequence[int] = ()
    ) -> Candidates | None:
        """If values are given, only the columns that hold one of them may give the answer."""
        if not reading.query.stem.chunks:
            return None
        index, understanding = reading.index, understand(reading, model.types, model.entities)
        walks = find_walks(reading, understanding.entities, list(like))
        if like:
            columns = index.cell_column[index.value_cells.gather(np.array(like))[0]]
            # Both ends of a relation between like things compete, so that direction can decide.
            twins = [
                index.table_columns[table] + place
                for table in np.unique(index.column_table[columns]).tolist()
                for *pair, _ in index.twins[table]
                if np.isin(index.table_columns[table] + np.array(pair), columns).any()
                for place in pair
            ]
            columns = np.union1d(columns, twins)
            walks = walks.take(np.isin(index.cell_column[walks.answer], columns).nonzero()[0])
        return Candidates(reading, understanding, self.cells, walks) if len(walks.answer) else None
