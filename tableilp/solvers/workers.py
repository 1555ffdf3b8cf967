"""Runs a solver over many items: in this process, in local workers, or on a Dask cluster."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack
from itertools import chain, islice
from multiprocessing import get_context, parent_process
from typing import Self, TypeVar
from uuid import uuid4

from tableilp.align.encoder import usable_cores
from tableilp.errors import TableILPError
from tableilp.solvers.recipe import Recipe
from tableilp.solvers.solver import Solver

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

ITEMS_PER_WORKER = 75  # fewer don't repay the second that a worker takes to start
BATCH = 8
_recipes: dict[str, Recipe] = {}
_solvers: dict[str, Solver] = {}


def install(job: str, recipe: Recipe) -> None:
    """Hand a worker its recipe. The solver is built on first use, where a failure can be told."""
    _recipes[job] = recipe


def uninstall(job: str) -> None:
    _recipes.pop(job, None)
    _solvers.pop(job, None)


def _start_local(job: str, recipe: Recipe) -> None:
    def die_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=die_with_parent, daemon=True).start()
    install(job, recipe)


def _run(job: str, work: Callable[[Solver, Item], Outcome], batch: list[Item]) -> list[Outcome]:
    if job not in _solvers:
        from threadpoolctl import threadpool_limits

        threadpool_limits(1)
        _solvers[job] = Solver.from_recipe(_recipes[job])
    return [work(_solvers[job], item) for item in batch]


class Crew(ExitStack):
    """Workers start when a job first needs them, and stop when the crew is closed."""

    def __init__(self, solver: Solver, workers: int | None, cluster: str | None = None) -> None:
        super().__init__()
        if workers is not None and workers < 1:
            raise TableILPError("the number of workers must be at least 1.")
        self.solver, self.workers, self.cluster = solver, workers, cluster
        self._job = uuid4().hex
        self._executor: Executor | None = None

    def __enter__(self) -> Self:
        return self

    def map(
        self, work: Callable[[Solver, Item], Outcome], items: Iterable[Item]
    ) -> Iterator[Outcome]:
        """Outcomes in order. Items are read only a little ahead, so that a stream stays one."""
        items = iter(items)
        if not self._executor:
            ahead = [] if self.workers else list(islice(items, ITEMS_PER_WORKER * usable_cores()))
            items = chain(ahead, items)
            self._start(self.workers or len(ahead) // ITEMS_PER_WORKER)
        if not self._executor:
            yield from (work(self.solver, item) for item in items)
            return
        pending: deque[Future[list[Outcome]]] = deque()
        try:
            while batch := list(islice(items, BATCH)):
                pending.append(self._executor.submit(_run, self._job, work, batch))
                if len(pending) > 4 * self._size:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        except BrokenExecutor:
            raise TableILPError("a worker process died; memory may have run out.") from None

    def _start(self, workers: int) -> None:
        recipe, self._size = self.solver.recipe, workers
        if self.cluster:
            from tableilp.solvers.cluster import connect

            self._executor, self._size = self.enter_context(
                connect(self.cluster, self._job, recipe)
            )
        elif workers > 1:
            # Spawned, because a forked child can hang after a call to HiGHS or onnxruntime.
            pool = ProcessPoolExecutor(
                workers, get_context("spawn"), _start_local, (self._job, recipe)
            )
            self._executor = pool
            self.callback(_stop, pool)


def _stop(pool: ProcessPoolExecutor) -> None:
    """End the workers now, in the middle of a batch if need be."""
    for process in list(pool._processes.values()):
        process.kill()
    pool.shutdown(cancel_futures=True)
