"""Every speed and memory figure: python -m benchmarks.speed DATA [PART]...

Run it on an idle machine. TORCH_PYTHON may name an interpreter that has torch and transformers.
"""

import json
import os
import random
import re
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from benchmarks.common import exam, print_table
from tableilp import Question, Solver, bundled
from tableilp.exams import question_to_record
from tableilp.ilp.decoding import decode
from tableilp.ilp.engines import Status, load_engine
from tableilp.ilp.program import Program
from tableilp.solvers.ir import ir_votes
from tableilp.solvers.pmi import pmi_votes

ARC = ("arc-easy-dev", "arc-challenge-dev")
QUESTION = "Which tool measures mass? (A) ruler (B) balance"
# A child's peak memory starts at its parent's, so a small process stands between.
_MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.check_call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
Lines = Iterator[tuple[str, str]]


def run(*arguments: object, cache: Path | None = None) -> tuple[float, float]:
    """A whole command: its seconds, and the peak megabytes of its largest process."""
    environment = os.environ | ({"TABLEILP_CACHE": str(cache)} if cache else {})
    command = [sys.executable, "-m", "tableilp", *map(str, arguments)]
    output = subprocess.check_output([sys.executable, "-c", _MEASURE, *command], env=environment)
    seconds, kilobytes = map(float, output.split())
    return seconds, kilobytes / 1024


def times(solver: Solver, questions: list[Question]) -> np.ndarray:
    """Milliseconds for each question, warm."""
    solver.solve(QUESTION)
    marks = [time.perf_counter()] + [solver.solve(q) and time.perf_counter() for q in questions]
    return np.diff(marks) * 1000


def _arc(data: Path) -> list[Question]:
    return [question for name in ARC for question in exam(data, name)]


def _write_exam(path: Path, questions: list[Question]) -> Path:
    path.write_text("".join(json.dumps(question_to_record(q)) + "\n" for q in questions))
    return path


def throughput(data: Path, scratch: Path) -> Lines:
    questions, files = _arc(data), [data / "exams" / f"{name}.jsonl" for name in ARC]
    spent = times(Solver(), questions)
    yield (
        "One core, warm: mean; 99th percentile",
        f"{spent.mean():.1f} ms; {np.percentile(spent, 99):.0f} ms",
    )
    supports = [
        o.support
        for r in Solver().solve_all(questions, 2)
        for o in r.options
        if o.support is not None
    ]
    proven = np.mean([each.status in (Status.OPTIMAL, Status.UNSUPPORTED) for each in supports])
    yield f"Programs proven optimal, of {len(supports):,}", f"{proven:.2%}"
    turns = [[run("solve", *files, "--workers", n) for n in (1, 2)] for _ in range(3)]
    (one, _), (two, memory) = np.median(turns, axis=0)
    yield "Two workers against one, whole command", f"{one / two:.2f} times"
    longer = [
        run(
            "solve", *files, data / "exams/train.jsonl", data / "exams/study.jsonl", "--workers", n
        )[0]
        for n in (1, 2)
    ]
    yield "The same, with the 3,107 training questions added", f"{longer[0] / longer[1]:.2f} times"
    yield "Peak memory of a worker", f"{memory:.0f} MB"
    yield "Questions a second on two cores, start-up included", f"{len(questions) / two:.0f}"
    script = Path(__file__).with_name("language_model.py")
    python = os.environ.get("TORCH_PYTHON", sys.executable)
    output = subprocess.run([python, script, *files], capture_output=True, text=True, check=False)
    if output.returncode:
        yield "Against flan-t5-base", "not run: it needs torch and transformers"
    else:
        seconds = float(output.stdout.split()[-2])
        yield (
            f"Against flan-t5-base, at {1000 * seconds:.0f} ms a question",
            f"{seconds * len(questions) / two:.1f} times",
        )


def start_up(data: Path, scratch: Path) -> Lines:
    tables, cache = copytree(bundled.folder("tables"), scratch / "tables"), scratch / "cache"
    ask = ("solve", "-q", QUESTION, "--tables", tables)
    yield "The first run ever, after the download", f"{run(*ask, cache=cache)[0]:.1f} s"
    yield "`solve -q`, index built", f"{min(run(*ask, cache=cache)[0] for _ in range(3)):.2f} s"
    yield "`--help`", f"{min(run('--help')[0] for _ in range(3)):.2f} s"
    with (tables / "life/animals/kind.tsv").open("a") as table:
        table.write("zorblat\tmammal\n")
    yield "The next run after one table is edited", f"{run(*ask, cache=cache)[0]:.1f} s"


def stages(data: Path, scratch: Path) -> Lines:
    solver, spent, questions = Solver(), defaultdict(float), _arc(data)
    config, weights, morphology = solver.config, solver.tables.weights, solver.index.morphology
    matrices = []

    def timed(stage: str, work: Callable, *arguments: object):
        began = time.perf_counter()
        outcome = work(*arguments)
        spent[stage] += time.perf_counter() - began
        return outcome

    for question in questions:
        reading = timed("analysis", solver.read, question)
        timed("embedding", getattr, reading, "embeddings")
        for evidence in timed("retrieval and alignment", solver.aligner.evidence, reading, weights):
            if evidence.rows:
                program = timed(
                    "building", Program, evidence, config.families, config.limits, weights
                )
                solution = timed("solving", solver.tables.engine, program.matrix, 10)
                timed("decoding", decode, program, solution, solver.index)
                matrices.append(program.matrix)
        timed("IR", ir_votes, reading.query, solver.sources, morphology)
        timed("PMI", pmi_votes, reading.query, [solver.index.passages], morphology)
    yield from (
        (f"Stage: {stage}", f"{1000 * s / len(questions):.1f} ms") for stage, s in spent.items()
    )
    for name in ("auto", "highs", "scip", "cpsat", "pulp:HiGHS"):
        engine, sample = load_engine(name), matrices[::8]
        for matrix in sample:
            timed(name, engine, matrix, 10)
        yield f"Engine: {name}, four programs", f"{4000 * spent[name] / len(sample):.1f} ms"


def awkward(data: Path, scratch: Path) -> Lines:
    questions, solver = _arc(data), Solver()
    stories = [" ".join(q.stem for q in questions[n : n + 25]) for n in range(0, 500, 25)]
    long = [Question.of(story, [o.text for o in q.options]) for story, q in zip(stories, questions)]
    yield "Stems of 500 words", f"{times(solver, long).mean():.0f} ms"
    pairs = zip(questions[:100], questions[100:])
    eight = [Question.of(a.stem, [o.text for o in (a.options + b.options)[:8]]) for a, b in pairs]
    yield "Eight options", f"{times(solver, eight).mean():.0f} ms"
    (folder := scratch / "wide").mkdir()
    header = ",".join(["item", *(f"field_{n}" for n in range(300))])
    rows = [",".join([f"X{r}", *(f"V{n}-{r % 50}" for n in range(300))]) for r in range(500)]
    (folder / "items.csv").write_text("\n".join([header, *rows]))
    wide = [
        Question.of(f"What is field 7 of X{r}?", [f"V7-{n}" for n in range(4)]) for r in range(20)
    ]
    yield "A table of 300 columns", f"{times(Solver(folder), wide).mean():.0f} ms"
    (folder := scratch / "shared").mkdir()
    (folder / "people.csv").write_text(
        "person,town\n" + "".join(f"P{r},T{r % 4}\n" for r in range(40_000))
    )
    (folder / "towns.csv").write_text("town,river\n" + "".join(f"T{n},R{n}\n" for n in range(4)))
    shared = [
        Question.of(f"Which river is in the town of P{r}?", ["R0", "R1", "R2", "R3"])
        for r in range(20)
    ]
    yield "Values shared by 10,000 rows each", f"{times(Solver(folder), shared).mean():.0f} ms"


def commands(data: Path, scratch: Path) -> Lines:
    """Every other command as a whole process, its index built, on a small and a large input."""
    exams, books = data / "exams", data / "text"
    small, large = exams / "regents4-dev.jsonl", exams / "regents4-perturbed.jsonl"
    run("tables", "new", own := scratch / "own")
    (page := scratch / "page.txt").write_text(min(books.glob("*.txt")).read_text()[:20_000])
    inputs = iter(range(100))

    def new(suffix: str = "") -> Path:
        return scratch / f"{next(inputs)}{suffix}"

    def on_exams(*arguments: object, suffix: str = ".txt") -> list[tuple]:
        return [(*arguments, path, "-o", new(suffix)) for path in (small, large)]

    cases = {
        "`solve`, to JSONL": on_exams("solve", suffix=".jsonl"),
        "`solve`, to HTML": on_exams("solve", suffix=".html"),
        "`review`, to HTML": on_exams("review", suffix=".html"),
        "`evaluate`": [("evaluate", path) for path in (small, large)],
        "`perturb`": on_exams("perturb", suffix=".jsonl"),
        "`train`, one round": on_exams("train", "--rounds=1", "--aligner=semantic", suffix=".toml"),
        "`ask`": on_exams("ask", suffix=".jsonl"),
        "`tables gaps`": [("tables", "gaps", path) for path in (small, large)],
        "`tables check`": [("tables", "check", own), ("tables", "check")],
        "`tables stats`": [("tables", "stats", own), ("tables", "stats")],
        "`tables search`": [("tables", "search", "water", *t) for t in (["--tables", own], [])],
        "`tables show`": [("tables", "show", "life/animals/kind")],
        "`tables new`": [("tables", "new", new())],
        "`define`": [("define", "erosion", *text) for text in ([], ["--corpus", books])],
        "`grow`": [("grow", "--tables", own, "--corpus", t, "-o", new()) for t in (page, books)],
    }
    run("define", "erosion", "--corpus", books)
    for name, pair in cases.items():
        yield name, "; ".join(f"{run(*arguments)[0]:.1f} s" for arguments in pair)
    began = time.perf_counter()
    Solver()
    yield "`Solver()`, imported", f"{time.perf_counter() - began:.2f} s"


def serving(data: Path, scratch: Path) -> Lines:
    """Requests one after another, to a server of its own on loopback."""
    questions, began = _arc(data)[::4], time.perf_counter()
    command = [sys.executable, "-m", "tableilp", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(line for line in server.stderr if "Serving" in line).split()[2]
            yield "`serve`, until it listens", f"{time.perf_counter() - began:.1f} s"
            client, headers = build_opener(ProxyHandler({})), {"Content-Type": "application/json"}
            choices = [
                {"question": q.stem, "options": [o.text for o in q.options]} for q in questions
            ]
            bare = [{"question": question.stem} for question in questions]
            for route, bodies in (("solve", choices), ("graph", choices), ("ask", bare)):
                began = time.perf_counter()
                for body in bodies:
                    request = Request(f"{url}/api/{route}", json.dumps(body).encode(), headers)
                    client.open(request).read()
                yield (
                    f"`/api/{route}`",
                    f"{1000 * (time.perf_counter() - began) / len(bodies):.0f} ms",
                )
        finally:
            server.terminate()


def scale(data: Path, scratch: Path) -> Lines:
    """The bundled tables, and nine copies with a third of the words replaced."""
    tables, draw = copytree(bundled.folder("tables"), scratch / "ten"), random.Random(0)
    files = [path for path in sorted(tables.rglob("*.tsv")) if "lexicon" not in path.parts]
    vocabulary = sorted(
        {word for path in files for word in re.findall("[a-z]{4,}", path.read_text())}
    )
    for path in files:
        header, _, body = path.read_text().partition("\n")
        copies = (
            re.sub(
                "[a-z]{4,}",
                lambda m: draw.choice(vocabulary) if draw.random() < 1 / 3 else m[0],
                body,
            )
            for _ in range(9)
        )
        path.write_text(f"{header}\n{body}{''.join(copies)}")
    small = run("solve", "-q", QUESTION, cache=scratch / "small")
    large = run("solve", "-q", QUESTION, "--tables", tables, cache=scratch / "large")
    yield (
        "Ten times the rows: indexing time; memory",
        f"{large[0] / small[0]:.1f} times; {large[1] / small[1]:.1f} times",
    )
    before = times(Solver(), _arc(data)[::3]).mean()
    os.environ["TABLEILP_CACHE"] = str(scratch / "large")
    after = times(Solver(tables), _arc(data)[::3]).mean()
    del os.environ["TABLEILP_CACHE"]
    yield "Ten times the rows: time a question", f"{after / before:.2f} times"


def streaming(data: Path, scratch: Path) -> Lines:
    questions = _arc(data)
    for count in (1_000, 100_000):
        path = _write_exam(scratch / "long.jsonl", (questions * 125)[:count])
        memory = run("solve", path, "--solver", "ir", "--format", "jsonl", "--workers", 2)[1]
        yield f"Peak memory for {count:,} questions, with IR", f"{memory:.0f} MB"
    text = "\n".join(path.read_text() for path in sorted((data / "text").glob("*.txt")))
    (corpus := scratch / "corpus.txt").write_text(text * (200_000_000 // len(text)))
    ask = ("solve", "-q", QUESTION, "--aligner", "lexical", "--corpus", corpus)
    seconds, memory = run(*ask, cache=scratch / "cache")
    yield "Indexing a corpus of 200 MB", f"{seconds:.0f} s; {memory / 1024:.1f} GB"


PARTS = {
    part.__name__: part
    for part in (throughput, start_up, stages, awkward, commands, serving, scale, streaming)
}

if __name__ == "__main__":
    for name in sys.argv[2:] or PARTS:
        with TemporaryDirectory() as temporary:
            lines = PARTS[name](Path(sys.argv[1]), Path(temporary))
            print_table(name.replace("_", "-").capitalize(), ["Measure", "Figure"], lines)
