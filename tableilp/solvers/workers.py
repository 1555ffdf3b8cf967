"""Runs a solver over many items: in this process, in local workers, or on a Dask cluster."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from math import ceil
from multiprocessing import get_context, parent_process
from multiprocessing.synchronize import Barrier
from typing import Self, TypeVar
from uuid import uuid4

from threadpoolctl import threadpool_limits

from tableilp.align.encoder import usable_cores
from tableilp.errors import TableILPError
from tableilp.notices import log
from tableilp.solvers.recipe import Recipe
from tableilp.solvers.solver import Solver

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

ITEMS_PER_WORKER = 75  # fewer don't repay the second that a worker takes to start
FEWEST_ITEMS = 8  # for each of the workers that were asked for
BATCH = 2  # small, as this process waits at the end for the batches that are queued
QUEUED, READ_AHEAD = 3, 16  # batches for each worker
_recipes: dict[str, Recipe] = {}
_solvers: dict[str, Solver] = {}
_one_at_a_time = threading.Lock()  # a Dask worker may have several threads
_gate: Barrier  # in a local worker


def install(job: str, recipe: Recipe) -> None:
    """Hand a worker its recipe. The solver is built on first use, where a failure can be told."""
    _recipes[job] = recipe


def uninstall(job: str) -> None:
    _recipes.pop(job, None)
    _solvers.pop(job, None)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Processes started meanwhile inherit this, so Ctrl-C can't reach them while they import."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_local(gate: Barrier) -> None:
    def die_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _gate
    _gate = gate
    log.disabled = True  # the parent has given every notice that building this solver can
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "pthread_sigmask"):  # an engine that is a program of its own should hear it
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    threading.Thread(target=die_with_parent, daemon=True).start()


def _wait_for_others() -> None:
    """A pool starts a process only for a task that finds none idle."""
    _gate.wait()


def _install_local(job: str, recipe: Recipe) -> None:
    """Waiting for the others ensures that each worker takes one of these tasks.

    As an argument of its start, a large recipe would block the parent until the worker had read it:
    workers would start one after another, and one that died meanwhile would hang the run.
    """
    install(job, recipe)
    _gate.wait()


def _run(job: str, work: Callable[[Solver, Item], Outcome], batch: list[Item]) -> list[Outcome]:
    with _one_at_a_time:
        if not (solver := _solvers.get(job)):
            threadpool_limits(1)
            solver = _solvers[job] = Solver.from_recipe(_recipes[job])
        return [work(solver, item) for item in batch]


class Crew(ExitStack):
    """Workers start when a job first needs them, and stop when the crew is closed.

    This process is one of the local workers, so that no time is lost while the others start.
    """

    def __init__(
        self, solver: Solver | Callable[[], Solver], workers: int | None, cluster: str | None = None
    ) -> None:
        super().__init__()
        if workers is not None and workers < 1:
            raise TableILPError("the number of workers must be at least 1.")
        self._solver, self.workers, self.cluster = solver, workers, cluster
        self._job = uuid4().hex
        self._executor: Executor | None = None
        self._briefed = False

    def __enter__(self) -> Self:
        return self

    @cached_property
    def solver(self) -> Solver:
        return self._solver() if callable(self._solver) else self._solver

    def hire(self, items: Iterable[Item]) -> Iterator[Item]:
        """Starts as many workers as the items repay. They can start while the solver is made."""
        items = iter(items)
        if self._executor:
            return items
        share = FEWEST_ITEMS if self.workers else ITEMS_PER_WORKER
        most = self.workers or usable_cores()
        ahead = list(islice(items, share * most if most > 1 else 0))
        self._start(ceil(len(ahead) / share) if self.workers else len(ahead) // share)
        return chain(ahead, items)

    def map(
        self, work: Callable[[Solver, Item], Outcome], items: Iterable[Item]
    ) -> Iterator[Outcome]:
        """Outcomes in order. Items are read only a little ahead, so that a stream stays one."""
        pending: deque[Future[list[Outcome]]] = deque()
        try:
            items = self.hire(items)
            if not self._executor:
                yield from (work(self.solver, item) for item in items)
                return
            if not (self.cluster or self._briefed):
                self._brief(self._executor)
            while batch := list(islice(items, BATCH)):
                waiting = sum(not future.done() for future in pending)
                if self.cluster or waiting < QUEUED * (self._size - 1):
                    pending.append(self._executor.submit(_run, self._job, work, batch))
                else:
                    pending.append(Future())
                    pending[-1].set_result([work(self.solver, item) for item in batch])
                while pending and (pending[0].done() or len(pending) > READ_AHEAD * self._size):
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        except BrokenExecutor:
            raise TableILPError(
                "a worker process died. If memory ran out, use fewer workers. "
                'A script must start workers under `if __name__ == "__main__":`.'
            ) from None

    def _start(self, workers: int) -> None:
        if self.cluster:
            from tableilp.solvers.cluster import connect

            connection = connect(self.cluster, self._job, self.solver)
            self._executor, self._size = self.enter_context(connection)
        elif workers > 1:
            # Spawned, because a forked child can hang after a call to HiGHS or onnxruntime.
            context = get_context("spawn")
            self._gate = context.Barrier(workers - 1)  # it must outlive the workers' start
            pool = ProcessPoolExecutor(workers - 1, context, _start_local, (self._gate,))
            self._executor, self._size = pool, workers
            self.callback(_stop, pool)
            with _interrupts_held():
                for _ in range(workers - 1):
                    pool.submit(_wait_for_others)

    def _brief(self, pool: Executor) -> None:
        self._briefed, encoder = True, self.solver.encoder
        self.enter_context(threadpool_limits(1))
        # Told where the model is, a worker needn't import the hub's client.
        recipe = replace(self.solver.recipe, model=str(encoder.folder) if encoder else None)
        for _ in range(self._size - 1):
            pool.submit(_install_local, self._job, recipe)


def _stop(pool: ProcessPoolExecutor) -> None:
    """End the workers now, in the middle of a batch if need be."""
    for process in list(pool._processes.values()):
        process.kill()
    # Otherwise the pool would wait for ever for the rest of a result that was half sent.
    pool._result_queue._writer.close()  # type: ignore[attr-defined]
    pool.shutdown(cancel_futures=True)
