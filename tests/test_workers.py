"""Local workers and a Dask cluster give what one process gives."""

import json
import shutil
import socket
from contextlib import ExitStack
from itertools import count, islice
from multiprocessing import active_children
from pathlib import Path
from subprocess import DEVNULL

import pytest
from commands import (  # noqa: F401
    MEASURES,
    OWN,
    desk,
    exam,
    finished,
    group_is_gone,
    lines_in,
    python,
    refusal,
    started,
    tableilp,
    wait_until,
    workers_of,
)
from toy_model import write_model

from tableilp import Question, Solver

JSONL = ("--format", "jsonl", *OWN)


def test_two_workers_equal_one():
    Path("exam.jsonl").write_text(exam(20) + "{broken\n" + exam(30))
    Path("notes.txt").write_text("A balance finds the mass of a rock.")
    arguments = ("solve", "exam.jsonl", "--corpus", "notes.txt", *JSONL, "--workers")
    one, two = (tableilp(*arguments, workers) for workers in (1, 2))
    assert one == two
    assert (two.status, len(two.records)) == (1, 51)
    assert not active_children()


@pytest.mark.parametrize("workers", [None, 64])
def test_a_short_exam_starts_no_worker(workers):
    questions = [Question.of("Which tool measures mass?", ["ruler", "balance"])] * 4
    results = Solver("tools", aligner="lexical").solve_all(questions, workers)
    assert [(result.answer, active_children()) for result in results] == [(["B"], [])] * 4


@pytest.mark.parametrize("workers", [1, 2])
def test_an_endless_exam_is_streamed(workers):
    numbers = count()
    questions = (Question.of("What measures mass?", ["ruler", "balance"], str(n)) for n in numbers)
    results = Solver("tools", aligner="lexical").solve_all(questions, workers)
    assert [result.id for result in islice(results, 20)] == [str(n) for n in range(20)]
    assert len(active_children()) == workers - 1
    results.close()
    assert next(numbers) < 120
    assert not active_children()


@pytest.mark.parametrize("moment", ["starting", "solving"])
def test_a_dead_worker_is_told(moment):
    Path("exam.jsonl").write_text(exam(5000))
    with started("solve", "exam.jsonl", "-o", "out.jsonl", "--workers", 3, *OWN) as process:
        wait_until(lambda: len(workers_of(process)) == 2)
        wait_until(lambda: moment == "starting" or lines_in("out.jsonl.partial"))
        workers_of(process)[0].kill()
        status, _, err = finished(process)
        wait_until(lambda: group_is_gone(process))
    assert (status, err.count("\n")) == (2, 1)
    assert err.startswith("error: a worker process died")


def test_an_absent_scheduler_is_told(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("tableilp.solvers.cluster.PATIENCE", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        said = refusal("solve", "exam.jsonl", "--cluster", address, *OWN)
    assert f"no Dask scheduler with a worker answers at {address}" in said


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A scheduler's address and two workers, each with a folder and a cache of its own."""
    distributed = pytest.importorskip("distributed")
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    with ExitStack() as stack:

        def start(program, *arguments):
            home = tmp_path_factory.mktemp(program)
            env = {"TABLEILP_CACHE": str(home), "DASK_TEMPORARY_DIRECTORY": str(home)}
            command = ("-m", f"distributed.cli.dask_{program}", *local, *arguments)
            settings = {"env": env | {"HF_HUB_OFFLINE": "1"}, "cwd": home, "stderr": DEVNULL}
            return stack.enter_context(python(*command, **settings))

        card = tmp_path_factory.mktemp("cluster") / "scheduler.json"
        start("scheduler", "--port", 0, "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        workers = [start("worker", address, "--no-nanny", "--nthreads", n) for n in (1, 2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, workers


def test_a_cluster_is_sent_the_model(cluster):
    write_model("sent", [*MEASURES, *MEASURES.values()])
    Path("exam.jsonl").write_text(exam(24))
    arguments = ("solve", "exam.jsonl", "--tables", "tools", "--model", "sent", "--format", "jsonl")
    remote = tableilp(*arguments, "--cluster", cluster[0])
    assert remote == tableilp(*arguments)
    assert {record["aligner"] for record in remote.records} == {"semantic"}


def test_evaluate_on_a_cluster(cluster):
    arguments = ("evaluate", "exam.jsonl", "--ablate", "one-row", *OWN)
    assert tableilp(*arguments, "--cluster", cluster[0]) == tableilp(*arguments)


def test_a_cluster_gives_the_local_output_though_a_worker_is_killed_halfway(cluster):
    address, workers = cluster
    Path("exam.jsonl").write_text(exam(240))
    local = tableilp("solve", "exam.jsonl", "--workers", 1, *JSONL)
    lines = exam(240).splitlines(keepends=True)
    with started("solve", "-", "-o", "out.jsonl", "--cluster", address, *OWN) as process:
        process.stdin.writelines(lines[:200])
        process.stdin.flush()
        wait_until(lambda: lines_in("out.jsonl.partial"))
        shutil.rmtree("tools")
        workers[0].kill()
        process.stdin.writelines(lines[200:])
        assert finished(process) == (0, "", local.err)
    assert Path("out.jsonl").read_text() == local.out
