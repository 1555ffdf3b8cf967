"""What the benchmarks share: the data folder's layout, scoring, and Markdown tables."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tableilp import Question, Solver, read_exam
from tableilp.evaluation.scoring import Mark, accuracy

DEVELOPMENT = {
    "Regents 4": "regents4-dev",
    "Regents 8": "regents8-dev",
    "ARC-Easy": "arc-easy-dev",
    "ARC-Challenge": "arc-challenge-dev",
}


def exam(data: Path, name: str) -> list[Question]:
    return read_exam(data / "exams" / f"{name}.jsonl")


def marks(solver: Solver, questions: Iterable[Question]) -> list[Mark]:
    return [Mark.of(result) for result in solver.solve_all(questions, workers=None)]


def development_marks(solver: Solver, data: Path) -> dict[str, list[Mark]]:
    exams = {title: exam(data, name) for title, name in DEVELOPMENT.items()}
    scored = iter(marks(solver, [question for each in exams.values() for question in each]))
    return {title: [next(scored) for _ in questions] for title, questions in exams.items()}


def percent(scored: Sequence[Mark]) -> str:
    return f"{100 * accuracy(scored):.1f}"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
