"""Ctrl-C ends a run, with no traceback and no process left."""

import os
import signal
from pathlib import Path
from subprocess import TimeoutExpired

import pytest
from commands import (  # noqa: F401
    MASS,
    OWN,
    desk,
    exam,
    finished,
    group_is_gone,
    lines_in,
    python,
    started,
    tableilp,
    wait_until,
    workers_of,
)

# A market split program: no engine finishes it, so only Ctrl-C can end the run.
ENDLESS = """
import numpy as np
from tableilp import cli
from tableilp.ilp.engines import Matrix
from tableilp.solvers.table import TableSolver

def supports(self, *_):
    a = np.random.default_rng(0).integers(0, 100, (7, 60)).astype(float)
    starts, variables = np.arange(8, dtype="i4") * 60, np.tile(np.arange(60, dtype="i4"), 7)
    half = a.sum(axis=1) // 2
    print("solving", flush=True)
    self.engine(Matrix(np.ones(60), starts, variables, a.ravel(), half, half), 600.0)

TableSolver.supports = supports
cli.main()
"""
SLOW_IMPORT = """
import runpy, sys, time

class Slow:
    def find_spec(self, name, *_):
        if name == {module!r}:
            print("importing", flush=True)
            time.sleep(600)

sys.meta_path.insert(0, Slow())
runpy.run_module("tableilp", run_name="__main__")
"""


def interrupt(process):
    os.killpg(process.pid, signal.SIGINT)
    status, _, err = finished(process)
    assert status == 130
    assert err.strip() in ("Interrupted.", "")
    wait_until(lambda: group_is_gone(process))


@pytest.mark.parametrize("engine", ["auto", "highs", "scip", "cpsat", "pulp:highs"])
def test_inside_each_engine(engine):
    with python("-c", ENDLESS, "solve", "-q", MASS, "--engine", engine, *OWN) as process:
        assert process.stdout.readline() == "solving\n"
        with pytest.raises(TimeoutExpired):
            process.wait(0.4)
        interrupt(process)


@pytest.mark.parametrize("module", ["typer", "numpy"])
def test_during_start_up(module):
    with python("-c", SLOW_IMPORT.format(module=module), "solve", "-q", MASS, *OWN) as process:
        assert process.stdout.readline() == "importing\n"
        interrupt(process)


def test_during_indexing(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEILP_CACHE", str(tmp_path / "cache"))
    script = SLOW_IMPORT.format(module="tableilp.knowledge.build")
    with python("-c", script, "solve", "-q", MASS, *OWN) as process:
        assert process.stdout.readline() == "importing\n"
        interrupt(process)
    status, out, err = tableilp("solve", "-q", MASS, "--format", "leaderboard", *OWN)
    assert (status, out, err) == (0, "q1,B\n", "")


@pytest.mark.parametrize("moment", ["starting", "solving"])
def test_with_workers(moment):
    Path("exam.jsonl").write_text(exam(5000))
    Path("out.jsonl").write_text("earlier")
    with started("solve", "exam.jsonl", "-o", "out.jsonl", "--workers", 3, *OWN) as process:
        wait_until(lambda: len(workers_of(process)) == 2)
        wait_until(lambda: moment == "starting" or lines_in("out.jsonl.partial"))
        interrupt(process)
    assert Path("out.jsonl").read_text() == "earlier"


def test_while_waiting_for_input():
    with started("solve", "-", "--workers", 1, *OWN) as process:
        process.stdin.write(exam(4))
        process.stdin.flush()
        assert process.stdout.readline().startswith("t0  right")
        interrupt(process)
