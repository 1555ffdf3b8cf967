"""No output harms an input or an earlier output, and a killed run can be finished."""

import os
import resource
import signal
from pathlib import Path

import pytest
from commands import (  # noqa: F401
    MASS,
    OWN,
    desk,
    exam,
    finished,
    group_is_gone,
    lines_in,
    refusal,
    started,
    tableilp,
    wait_until,
)

from tableilp import Solver, TableILPError, bundled
from tableilp.cli.output import protect_inputs

RESUME = ("solve", "exam.jsonl", "-o", "out.jsonl", "--resume", *OWN)
needs_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", ["solve", "perturb", "train"])
@pytest.mark.parametrize(
    "output",
    ["exam.jsonl", "soft", "hard", "tools/tool.csv", "tools/new.csv", "tools/tables.toml", "a.txt"],
)
def test_no_output_overwrites_an_input(command, output):
    Path("soft").symlink_to("exam.jsonl")
    Path("hard").hardlink_to("exam.jsonl")
    Path("a.txt").write_text("A clock ticks.")
    before = snapshot()
    said = refusal(command, "exam.jsonl", "--tables", "tools", "--corpus", "a.txt", "-o", output)
    assert "Write elsewhere" in said
    assert snapshot() == before


def test_less_obvious_inputs_are_safe_too(monkeypatch):
    Path("base.toml").write_text('base = "tableilp"')
    Path("mine.toml").write_text('base = "base.toml"')
    Path("m-1-A.lp").write_text(exam(1))
    before = snapshot()
    with Path("exam.jsonl").open() as redirected:
        monkeypatch.setattr("sys.stdin", redirected)
        assert "standard input" in refusal("solve", "-", "-o", "exam.jsonl", *OWN)
    assert "base.toml" in refusal("solve", "-q", MASS, "--solver", "mine.toml", "-o", "base.toml")
    assert "m-1-A.lp" in refusal("solve", "m-1-A.lp", "--export-model", "m.lp", *OWN)
    assert snapshot() == before
    for output, name in [("questions/grade4.jsonl", "grade4"), ("tables/new.csv", "builtin")]:
        folder, file = output.split("/")
        with pytest.raises(TableILPError, match=name):
            protect_inputs(bundled.folder(folder) / file, [name])


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_a_failed_run_leaves_the_earlier_output(name, monkeypatch):
    attempt = Solver.attempt

    def failing(solver, question):
        if question.id == "t2":
            raise TableILPError("the engine is gone.")
        return attempt(solver, question)

    monkeypatch.setattr(Solver, "attempt", failing)
    Path(name).write_text("earlier")
    refusal("solve", "exam.jsonl", "-o", name, *OWN)
    assert Path(name).read_text() == "earlier"
    assert lines_in(f"{name}.partial") == (2 if name == "out.jsonl" else 0)


def test_replacing_keeps_a_link_and_the_permissions():
    Path("real.csv").write_text("earlier")
    Path("real.csv").chmod(0o600)
    Path("link.csv").symlink_to("real.csv")
    tableilp("solve", "exam.jsonl", "-o", "link.csv", *OWN)
    assert Path("link.csv").is_symlink()
    assert (lines_in("real.csv"), Path("real.csv").stat().st_mode & 0o777) == (5, 0o600)


def test_resume_after_a_kill_loses_and_doubles_nothing():
    Path("exam.jsonl").write_text(exam(200))
    arguments = ("solve", "exam.jsonl", "--format", "jsonl", *OWN)
    whole = tableilp(*arguments, "--workers", 1)
    with started("solve", "-", "-o", "out.jsonl", "--workers", 2, *OWN) as process:
        process.stdin.write(exam(120))  # and the pipe stays open, so that the run can't end
        process.stdin.flush()
        wait_until(lambda: lines_in("out.jsonl.partial") >= 8)
        process.kill()
        wait_until(lambda: group_is_gone(process))
    assert not Path("out.jsonl").exists()
    assert tableilp(*RESUME, "--workers", 1) == (0, "", whole.err)
    assert Path("out.jsonl").read_text() == whole.out


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.partial"])
@pytest.mark.parametrize("share", [0, 0.1, 0.6, 1])
def test_resume_from_any_point(name, share):
    whole = tableilp("solve", "exam.jsonl", "--format", "jsonl", *OWN)
    Path(name).write_text(whole.out[: int(share * len(whole.out))])
    assert tableilp(*RESUME) == (0, "", whole.err)
    assert Path("out.jsonl").read_text() == whole.out
    assert not Path("out.jsonl.partial").exists()


@pytest.mark.parametrize(
    ("start", "between", "end"),
    [("\ufeff", "\r\n", "\r\n"), ("", "\r", "\r"), ("\n", "\n \n", "\n\n"), ("", "\n", "")],
)
def test_resume_keeps_results_that_an_editor_saved(start, between, end):
    whole = tableilp("solve", "exam.jsonl", "--format", "jsonl", *OWN).out
    # The mark shows that a result was kept, not solved again.
    marked = whole.replace('{"id"', '{"seen": true, "id"', 2).splitlines()
    Path("out.jsonl").write_bytes((start + between.join(marked[:2]) + end).encode())
    assert tableilp(*RESUME).status == 0
    assert Path("out.jsonl").read_bytes().decode() == "\n".join(marked) + "\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [('{"id": "t0"}\n'.encode("utf-16"), "not UTF-8"), (b'{"my": "notes"}', "no JSONL result")],
)
def test_resume_leaves_a_file_that_it_cannot_read(content, cause):
    Path("out.jsonl").write_bytes(content)
    assert cause in refusal(*RESUME)
    assert Path("out.jsonl").read_bytes() == content


@pytest.mark.parametrize(
    ("file", "old", "new", "options", "cause"),
    [
        ("exam.jsonl", "measures mass", "weighs", (), "another exam"),
        ("exam.jsonl", "clock", "watch", (), "another exam"),
        ("exam.jsonl", 'Key": "A', 'Key": "B', (), "another exam"),
        ("tools/tool.csv", "clock", "watch", (), "other tables"),
        ("out.jsonl", '{"id": "t1"', "[", (), "line 2 is no JSONL result"),
        ("out.jsonl", '"credit"', '"other"', (), "incomplete"),
        ("out.jsonl", "", "", ("--solver", "ir"), "another solver"),
        ("out.jsonl", "", "", ("--corpus", "exam.jsonl"), "another corpus"),
        ("out.jsonl", "", "", ("--min-confidence", 0.9), "another --min-confidence"),
    ],
)
def test_resume_never_mixes_two_runs(file, old, new, options, cause):
    tableilp(*RESUME)
    Path(file).write_text(Path(file).read_text().replace(old, new))
    before = snapshot()
    assert cause in refusal(*RESUME, *options)
    assert snapshot() == before


@pytest.mark.parametrize("workers", [1, 2])
def test_a_closed_pipe_ends_the_run_quietly(workers):
    Path("exam.jsonl").write_text(exam(2000))
    with started("solve", "exam.jsonl", "--format", "jsonl", "--workers", workers, *OWN) as process:
        assert process.stdout.readline().startswith('{"id": "t0"')
        process.stdout.close()
        status, _, err = finished(process)
        assert (status, err) == (141, "")
        wait_until(lambda: group_is_gone(process))


@needs_full
def test_a_full_device():
    said = refusal("solve", "exam.jsonl", "-o", "/dev/full", *OWN)
    assert "cannot write /dev/full: No space left on device" in said
    with (
        Path("/dev/full").open("w") as full,
        started("solve", "-q", MASS, *OWN, stdout=full) as run,
    ):
        status, _, err = finished(run)
    assert (status, err) == (2, "error: cannot write the output: No space left on device.\n")


def test_a_disk_that_fills_up_halfway():
    whole = tableilp("solve", "exam.jsonl", "--format", "jsonl", *OWN).out

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(whole) * 2 // 3,) * 2)

    Path("out.jsonl").write_text("earlier")
    env = {"TABLEILP_CACHE": os.path.realpath("cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    with started("solve", "exam.jsonl", "-o", "out.jsonl", *OWN, before=limit, env=env) as process:
        status, _, err = finished(process)
    cache, complaint = err.splitlines()
    assert cache.startswith("Cannot write the cache")
    assert complaint.startswith("error: cannot write out.jsonl: File too large. Make room")
    assert (status, Path("out.jsonl").read_text()) == (2, "earlier")
    assert tableilp(*RESUME).status == 0
    assert Path("out.jsonl").read_text() == whole
