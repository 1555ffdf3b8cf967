"""Dask, behind the `concurrent.futures` interface that local workers use."""

import atexit
import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from shutil import rmtree
from typing import Any

from tableilp.align.encoder import FILES
from tableilp.errors import TableILPError
from tableilp.solvers.solver import Solver
from tableilp.solvers.workers import install, uninstall
from tableilp.version import VERSION

try:
    from distributed import Client, KilledWorker, WorkerPlugin
    from distributed.comm import CommClosedError
except ImportError:
    raise TableILPError("--cluster needs Dask. Install it with the `cluster` extra.") from None

PATIENCE = 10.0  # seconds


class _Install(WorkerPlugin):
    """Carries the tables, the solver file and the model to every worker, also a late one."""

    def __init__(self, job: str, solver: Solver) -> None:
        self.name, self.recipe, self.version = job, solver.recipe, VERSION
        encoder = solver.encoder
        self.model = {n: (encoder.folder / n).read_bytes() for n in FILES} if encoder else {}

    def setup(self, worker: Any) -> None:
        if self.version != VERSION:
            raise TableILPError(f"a worker has version {VERSION}")
        folder = Path(worker.local_directory, self.name)
        for name, content in self.model.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        install(self.name, replace(self.recipe, model=str(folder) if self.model else None))

    def teardown(self, worker: Any) -> None:
        uninstall(self.name)
        rmtree(Path(worker.local_directory, self.name), ignore_errors=True)


@contextmanager
def connect(address: str, job: str, solver: Solver) -> Iterator[tuple[Executor, int]]:
    """An executor on the cluster, and how many workers it has."""

    def withdraw() -> None:
        if client.status == "running":
            with suppress(Exception):  # the scheduler may be gone, or never have had the plugin
                client.unregister_worker_plugin(job)

    with ExitStack() as stack:
        # Dask logs a traceback for each failure that is told here in a line.
        for log in map(logging.getLogger, ("distributed", "distributed.client")):
            for name, quiet in (("handlers", [logging.NullHandler()]), ("propagate", False)):
                stack.callback(setattr, log, name, getattr(log, name))
                setattr(log, name, quiet)
        try:
            client = stack.enter_context(Client(address, timeout=PATIENCE, set_as_default=False))
            client.wait_for_workers(1, timeout=PATIENCE)
        except Exception:  # Dask's errors have no common base class
            raise TableILPError(
                f"no Dask scheduler with a worker answers at {address}. "
                "Give the address that `dask scheduler` prints, and start `dask worker ADDRESS`."
            ) from None
        # Ctrl-C ends the command without unwinding it, and the cluster would keep the tables.
        stack.callback(atexit.unregister, atexit.register(withdraw))
        stack.callback(withdraw)
        try:
            client.register_plugin(_Install(job, solver))
        except Exception as error:
            raise TableILPError(
                f"the cluster at {address} cannot take the job ({error}). "
                f"Install tableilp {VERSION} on its scheduler and its workers."
            ) from None
        try:
            yield client.get_executor(pure=False), max(len(client.nthreads()), 1)
        except (KilledWorker, CancelledError, CommClosedError) as error:
            raise TableILPError(
                f"the cluster at {address} lost the job ({type(error).__name__}). "
                "See the logs of its scheduler and workers, and run again."
            ) from None
