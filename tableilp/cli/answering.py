"""The course of a `solve` run: resuming, counting, and writing results as they come."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from tableilp.cli.options import exam_path
from tableilp.cli.output import finished_records, protect_inputs, replacing
from tableilp.cli.terminal import say
from tableilp.errors import TableILPError, unknown
from tableilp.exams import Question, stream_exam
from tableilp.explain import records, text
from tableilp.ilp import listing
from tableilp.knowledge.audit.findings import counted
from tableilp.notices import track, tracker
from tableilp.printable import printable
from tableilp.solvers.result import Result
from tableilp.solvers.solver import Solver

COUNTED_BYTES = 5_000_000  # a larger exam is not read twice for the sake of a progress bar


def size_of(exams: Sequence[str]) -> int | None:
    paths = [Path(exam_path(exam)) for exam in exams]
    if not tracker.get() or not all(
        p.is_file() and p.stat().st_size < COUNTED_BYTES for p in paths
    ):
        return None
    return sum(1 for path in paths for _ in stream_exam(path))


@dataclass
class Tally:
    questions: int = 0
    keyed: int = 0
    credit: float = 0.0
    errors: int = 0
    left: int = 0
    """Items that need a figure or a written answer."""
    keyless_failures: int = 0
    aligner: str = ""

    def add(self, key: str | None, credit: float | None, error: str | None, left: bool) -> None:
        self.questions += 1
        self.keyed += key is not None
        self.credit += credit or 0.0
        self.errors += bool(error) and not left
        self.left += left
        self.keyless_failures += bool(error) and not left and key is None

    def count(self, results: Iterable[Result], total: int | None) -> Iterator[Result]:
        for result in track(results, "Solving", total and total - self.questions):
            self.add(result.question.key, result.credit, result.error, result.question.needs_person)
            yield result

    def report(self, file: TextIO | None, also_aloud: bool) -> None:
        scored = self.keyed + self.keyless_failures
        parts = [counted(self.questions, "question")]
        if self.keyed:
            share = 100 * self.credit / scored
            parts = [f"Score: {round(self.credit, 2):g} of {scored} ({share:.1f}%)"]
            parts += [f"{self.questions - scored} without a key"] * (self.questions > scored)
        parts += [f"{self.errors} in error"] * bool(self.errors)
        parts += [f"{self.left} not answered"] * bool(self.left)
        line = ", ".join(parts + [f"{self.aligner} aligner"] * bool(self.aligner)) + "."
        if file:
            print(line, file=file)
        if also_aloud or not file:
            say(line)


_MAKERS = {
    "version": "another version",
    "tables_hash": "other tables",
    "solver_hash": "another solver",
    "aligner": "another aligner",
    "corpus_hash": "another corpus",
    "min_confidence": "another --min-confidence",
}


def _answers(done: dict[str, Any], question: Question) -> bool:
    options = [(each["label"], each["text"]) for each in done["options"]]
    return (done["id"], done["stem"], done["key"]) == (
        question.id,
        question.stem,
        question.key,
    ) and (bool(done["error"]) or options == [(each.label, each.text) for each in question.options])


def skip_finished(
    questions: Iterator[Question], output: Path, solver: Solver, tally: Tally
) -> None:
    def refusal(cause: str) -> TableILPError:
        return TableILPError(f"cannot resume {output}: {cause}. Leave out --resume to start again.")

    for done in finished_records(output):
        question = next(questions, None)
        try:
            if not question or not _answers(done, question):
                raise refusal("it answers another exam")
            for name, other in _MAKERS.items():
                if done[name] != getattr(solver.provenance, name):
                    raise refusal(f"it was made with {other}")
            tally.add(done["key"], done["credit"], done["error"], done["needs_person"])
        except (KeyError, TypeError):
            raise refusal("its results are incomplete") from None


def check_label(label: str, question: Question) -> None:
    labels = [option.label for option in question.options]
    if label.lower() not in map(str.lower, labels):
        raise unknown("option for --why-not", label, labels)


def exporting(
    results: Iterable[Result],
    solver: Solver,
    path: Path,
    first: int | None,
    inputs: Sequence[str | Path | None],
) -> Iterator[Result]:
    """Files are numbered by question from `first`, unless that is None."""
    for number, result in enumerate(results, first or 1):
        programs = [] if result.error else solver.programs(result.question)
        for place, (option, program) in enumerate(zip(result.options, programs), 1):
            if not program.evidence.rows:
                say(f"{result.id}: no row bears on ({option.label}), so it has no program.")
                continue
            label = option.label if re.fullmatch(r"[A-Z]|[0-9]+", option.label) else f"n{place}"
            target = path.with_stem(f"{path.stem}{f'-{number}' if first else ''}-{label}")
            protect_inputs(target, inputs)
            draft = target.with_stem(f"{target.stem}.partial")
            with replacing(target, draft):
                listing.export(program, draft)
            say(f"Wrote {target}")
        yield result


@dataclass
class View:
    solver: Solver
    format: str
    explain: bool
    verbose: bool
    why_not: str | None
    show_model: bool

    def write(self, results: Iterable[Result], file: TextIO) -> None:
        if self.format == "html":
            from tableilp.explain.report import write_report

            write_report(results, self.solver.provenance, file)
            return
        if self.format == "csv":
            file.write(records.csv_line(records.CSV_HEADER))
        render = {
            "text": self._text,
            "jsonl": lambda result: json.dumps(records.record(result)) + "\n",
            "csv": records.csv_row,
            "leaderboard": records.leaderboard_row,
        }[self.format]
        for result in results:
            print(render(result), end="", file=file, flush=True)

    def _text(self, result: Result) -> str:
        if not (self.explain or self.verbose or self.why_not or self.show_model):
            return text.summary_line(result) + "\n"
        parts = [text.explanation(result, self.verbose)]
        if self.why_not and not result.error:
            labels = {option.label.lower(): option.label for option in result.options}
            label = labels.get(self.why_not.lower())
            parts.append(
                text.why_not(result, label, self.verbose)
                if label
                else printable(f"This question has no option {self.why_not}.")
            )
        if self.show_model and not result.error:
            for option, program in zip(result.options, self.solver.programs(result.question)):
                lines = [f"Program for ({option.label}) {option.text}", *listing.describe(program)]
                parts.append(printable("\n".join(lines)))
        return "\n\n".join(parts) + "\n\n"
