"""Answers a long file of open questions on several cores."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from tableilp.ask.asker import Asker
from tableilp.ask.result import Reply
from tableilp.exams import Question
from tableilp.solvers.solver import Solver
from tableilp.solvers.workers import Crew

_asker_of = lru_cache(maxsize=1)(Asker.using)


def _attempt(min_confidence: float, solver: Solver, question: Question) -> Reply:
    return _asker_of(solver, min_confidence).attempt(question)


def replies(asker: Asker, questions: Iterable[Question], workers: int | None) -> Iterator[Reply]:
    """In the order of the questions, under the shipped weights."""
    with Crew(asker.solver, workers) as crew:
        yield from crew.map(partial(_attempt, asker.min_confidence), questions)
