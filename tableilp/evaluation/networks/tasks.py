"""The questions that the networks learn from, and which rows are right for each."""

from collections.abc import Container
from typing import Literal, NamedTuple

import numpy as np

from tableilp import bundled
from tableilp.arrays import Array
from tableilp.exams import Question, read_exam
from tableilp.solvers.solver import Solver, key_place


class Task(NamedTuple):
    question: Question
    explanation: Container[str] | None = None
    """The ids of the rows that explain the key. Without them, any row found for it will do."""


def practice_questions(network: Literal["encoder", "matcher"]) -> list[Question]:
    """Each network has its own. On the encoder's, the matcher would come to trust it too much."""
    paths = sorted((bundled.folder("questions") / "practice" / network).glob("*.tsv"))
    return [question for path in paths for question in read_exam(path)]


def right_pairs(solver: Solver, task: Task, rows: Array) -> Array:
    """`rows` are by option, and so is the result."""
    right, key, gold = np.zeros(rows.shape, dtype=bool), key_place(task.question), task.explanation
    right[key] = [gold is None or solver.index.row(row).id in gold for row in rows[key].tolist()]
    return right
