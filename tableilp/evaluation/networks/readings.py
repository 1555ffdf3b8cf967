"""What the encoder learns from: the texts of a question, and of the rows found for it."""

from random import Random
from typing import NamedTuple

import numpy as np

from tableilp.align.measured import Measured
from tableilp.arrays import Array
from tableilp.evaluation.networks.tasks import Task, right_pairs
from tableilp.solvers.solver import Solver

OPTIONS, ROWS, DRAWN_FROM = 4, 3, 6


class Reading(NamedTuple):
    stem: str
    options: list[str]
    rows: list[list[str]]
    """By option, the best first."""
    right: Array
    """By option and row."""

    def drawn(self, draw: Random | None) -> "Reading":
        """With each option's best rows or, by a draw, with its best and some other good ones."""
        others = range(1, min(len(self.rows[0]), DRAWN_FROM))
        kept = [0, *(draw.sample(others, ROWS - 1) if draw else others[: ROWS - 1])]
        rows = [[each[place] for place in kept] for each in self.rows]
        return self._replace(rows=rows, right=self.right[:, kept])


def reading_of(solver: Solver, task: Task) -> Reading | None:
    read, matcher = solver.read(task.question), solver.aligner.matcher
    (stem, *options), (pool, _) = read.texts, solver.aligner.pool(read)
    usable = len(options) == OPTIONS and not read.query.exception
    if not (usable and matcher and pool and len(pool.rows) >= ROWS):
        return None
    places, scores = matcher.scores(Measured(pool))
    rows = pool.rows[np.take_along_axis(places, (-scores).argsort(axis=1), axis=1)]
    sentences = [[*map(solver.index.row_sentence.text, each)] for each in rows.tolist()]
    return Reading(stem, options, sentences, right_pairs(solver, task, rows))
