"""Runs the command line, in this process or as its own, on tables small enough to read here."""

import io
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest

from tableilp import cli

HANG = 60  # seconds
MEASURES = {"ruler": "length", "balance": "mass", "thermometer": "temperature", "clock": "time"}
TOOLS = "tool,measures\n" + "".join(f"{tool},{what}\n" for tool, what in MEASURES.items())
OWN = ("--tables", "tools", "--aligner", "lexical")
MASS = "Which tool measures mass? (A) ruler (B) balance"


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def tableilp(*arguments):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = cli.run([str(argument) for argument in arguments])
    assert "a fault in tableilp itself" not in out.getvalue() + err.getvalue()
    return Ran(status, out.getvalue(), err.getvalue())


def refusal(*arguments):
    status, out, err = tableilp(*arguments)
    assert (status, out) == (2, "")
    assert err.startswith("error: ")
    return err


def item(id, stem, options, key=None):
    choices = [{"label": label, "text": text} for label, text in zip("ABCDEFGH", options)]
    record = {"id": id, "question": {"stem": stem, "choices": choices}}
    return json.dumps(record | ({"answerKey": key} if key else {})) + "\n"


def exam(count):
    """Questions t0, t1 and so on, whose keys go round A, B, C, D."""
    asked = list(MEASURES.values())
    return "".join(
        item(f"t{n}", f"Which tool measures {asked[n % 4]}?", MEASURES, "ABCD"[n % 4])
        for n in range(count)
    )


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    """A working folder with the tables `tools` and an `exam.jsonl` of four questions."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TABLEILP_MODEL", raising=False)
    monkeypatch.delenv("TABLEILP_DEBUG", raising=False)
    Path("tools").mkdir()
    Path("tools/tool.csv").write_text(TOOLS)
    Path("exam.jsonl").write_text(exam(4))


@contextmanager
def python(*arguments, env=None, before=None, **streams):
    """A process in a group of its own, as a shell would start it. The group ends with the block."""

    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if before:
            before()

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        env=os.environ | (env or {}),
        text=True,
        start_new_session=True,
        preexec_fn=prepare,
        **pipes | streams,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


def started(*arguments, **settings):
    return python("-m", "tableilp", *arguments, **settings)


def finished(process):
    out, err = process.communicate(timeout=HANG)
    assert "Traceback" not in err
    return Ran(process.returncode, out, err)


def wait_until(condition):
    deadline = time.monotonic() + HANG
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


def workers_of(process):
    found = []
    for child in psutil.Process(process.pid).children():
        with suppress(psutil.Error):
            found += [child] * ("--multiprocessing-fork" in child.cmdline())
    return found


def group_is_gone(process):
    for other in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if os.getpgid(other.pid) == process.pid and other.status() != psutil.STATUS_ZOMBIE:
                return False
    return True


def lines_in(name):
    return Path(name).read_bytes().count(b"\n") if Path(name).exists() else 0
