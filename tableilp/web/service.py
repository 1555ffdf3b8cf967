"""The solver as the routes see it."""

from asyncio import get_running_loop
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, TypeVar

from fastapi import Depends, Request

from tableilp.ask.asker import Asker
from tableilp.errors import TableILPError
from tableilp.exams import Question, stream_exam
from tableilp.solvers.result import Result
from tableilp.solvers.solver import Solver

MAX_QUESTIONS = 500
T = TypeVar("T")


class Service:
    """One thread does all of the solver's work, in turn, so the server stays free to listen."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.name = f"TableILP {solver.provenance.version} ({solver.provenance.solver})"
        self._thread = ThreadPoolExecutor(1, "solver")

    @cached_property
    def asker(self) -> Asker:
        """For the solver's thread alone."""
        return Asker.using(self.solver)

    async def in_turn(self, work: Callable[[], T]) -> T:
        return await get_running_loop().run_in_executor(self._thread, work)

    async def solve(self, question: Question, without: Sequence[tuple[str, int]] = ()) -> Result:
        return await self.in_turn(lambda: self.solver.solve(question, without=without))

    async def attempt(self, question: Question) -> Result:
        return await self.in_turn(lambda: self.solver.attempt(question))

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


async def _service(request: Request) -> Service:
    return request.app.state.service


Served = Annotated[Service, Depends(_service)]


def read_pasted(text: str) -> list[Question]:
    """The questions of a text in any exam layout. The text is content, and never a file's name."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "exam")
        path.write_text(text, encoding="utf-8", errors="replace")

        def unnamed(message: str) -> str:
            return message.replace(str(path), "the text")

        try:
            questions = list(islice(stream_exam(path), MAX_QUESTIONS + 1))
        except TableILPError as error:
            raise TableILPError(unnamed(str(error))) from None
    if len(questions) > MAX_QUESTIONS:
        raise TableILPError(f"the text holds over {MAX_QUESTIONS} questions. Send it in parts.")
    return [replace(each, problem=each.problem and unnamed(each.problem)) for each in questions]
