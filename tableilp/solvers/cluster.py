"""Dask, behind the `concurrent.futures` interface that local workers use."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from tableilp.errors import TableILPError
from tableilp.solvers.recipe import Recipe
from tableilp.solvers.workers import install, uninstall

try:
    from distributed import Client, WorkerPlugin
except ImportError:
    raise TableILPError("--cluster needs Dask. Install it with the `cluster` extra.") from None

PATIENCE = 10  # seconds


class _Install(WorkerPlugin):
    """Carries the tables and the solver file to every worker, also one that joins later."""

    def __init__(self, job: str, recipe: Recipe) -> None:
        self.name, self.recipe = job, recipe

    def setup(self, worker: Any) -> None:
        install(self.name, self.recipe)

    def teardown(self, worker: Any) -> None:
        uninstall(self.name)


@contextmanager
def connect(address: str, job: str, recipe: Recipe) -> Iterator[tuple[Executor, int]]:
    """An executor on the cluster, and how many tasks the cluster runs at once."""
    try:
        client = Client(address, timeout=PATIENCE)
        client.wait_for_workers(1, timeout=PATIENCE)
    except (OSError, ValueError) as error:
        raise TableILPError(
            f"no Dask scheduler with a worker answers at {address}: {error}"
        ) from None
    with client:
        client.register_plugin(_Install(job, recipe))
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        finally:
            client.unregister_worker_plugin(job)
