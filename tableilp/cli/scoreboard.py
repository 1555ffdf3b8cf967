"""The runs and the lines of `tableilp evaluate`."""

from collections.abc import Iterator
from typing import NamedTuple

from tableilp.cli.options import questions_in
from tableilp.cli.terminal import say
from tableilp.errors import TableILPError
from tableilp.evaluation import comparing, scoring
from tableilp.evaluation.overlap import fingerprint, seen_questions
from tableilp.evaluation.scoring import Mark
from tableilp.exams import Question
from tableilp.knowledge.audit.findings import counted
from tableilp.notices import track
from tableilp.solvers.solver import Solver

COVERAGES = (0.25, 0.5, 0.75)


class Run(NamedTuple):
    solver: Solver
    marks: list[Mark]

    @property
    def name(self) -> str:
        return self.solver.config.name


def scorable(exam: str) -> list[Question]:
    """The questions with a key, and those in error, which count as wrong."""
    questions = list(questions_in([exam]))
    if not any(question.key for question in questions):
        raise TableILPError(f"{exam} has no answer keys. Use `tableilp solve` to answer it.")
    kept = [q for q in questions if q.key or (q.problem and not q.needs_person)]
    if len(kept) < len(questions):
        say(f"{exam}: left out {counted(len(questions) - len(kept), 'question')} without a key.")
    return kept


def check_comparable(
    exam: str,
    questions: list[Question],
    earlier: comparing.Answers | None,
    originals: list[Question] | None,
    gold: dict[str, set[str]] | None,
) -> None:
    """Refuse a comparison with nothing in it before any question is solved."""
    if earlier is not None and all(comparing.earlier_answer(q, earlier) is None for q in questions):
        raise TableILPError(
            f"the earlier results answer no question of {exam}. "
            "Make them from the same exam, with `tableilp solve --format jsonl`."
        )
    if originals and not comparing.pair_up(questions, originals):
        raise TableILPError(
            f"no question of {exam} has its id or stem in the original. "
            "Give --original the exam that `tableilp perturb` read."
        )
    if gold is not None and not any(question.id in gold for question in questions):
        raise TableILPError(
            f"the gold explanations cover no question of {exam}. "
            "Each line needs a question's id and, in another cell, UID|ROLE for each row."
        )


def run(solver: Solver, questions: list[Question], workers: int | None, cluster: str | None) -> Run:
    results = track(solver.solve_all(questions, workers, cluster), "Scoring", len(questions))
    return Run(solver, [Mark.of(result) for result in results])


def warn_of_overlap(exam: str, questions: list[Question], solver: Solver) -> None:
    prints = [fingerprint(question) for question in questions]
    for name, seen in seen_questions(solver).items():
        if shared := sum(each in seen for each in prints):
            say(
                f"warning: {exam} shares {counted(shared, 'question')} with the {name} questions, "
                "so this is no held-out score."
            )


def table(runs: list[Run]) -> Iterator[str]:
    width = max(len(each.name) for each in runs) + 2
    coverages = "".join(f"{f'top {share:.0%}':>9}" for share in COVERAGES)
    yield (
        f"{'solver':{width}}{'accuracy':>8}{'95% interval':>15}{'paired p':>10}"
        f"{'calibration':>13}{coverages}  aligner"
    )
    for each in runs:
        marks = each.marks
        low, high = scoring.interval(marks)
        p = "" if each is runs[0] else f"{scoring.paired_p(runs[0].marks, marks):.4f}"
        confident = "".join(
            f"{100 * scoring.accuracy_at(marks, share):9.1f}" for share in COVERAGES
        )
        yield (
            f"{each.name:{width}}{100 * scoring.accuracy(marks):8.1f}"
            f"{f'{100 * low:.1f} to {100 * high:.1f}':>15}{p:>10}"
            f"{scoring.calibration_error(marks):13.3f}{confident}  {each.solver.aligner.name}"
        )


def drops(runs: list[Run], originals: list[Run]) -> Iterator[str]:
    yield "Against the originals:"
    for each, original in zip(runs, originals):
        for kind, (before, after, count) in comparing.against_originals(
            each.marks, original.marks
        ).items():
            drop = f"{1 - after / before:.1%}" if before else "none"
            scores = f"{100 * before:.1f} to {100 * after:.1f}"
            yield f"  {each.name}, {kind} ({count}): {scores}, relative drop {drop}"


def explanations(
    runs: list[Run], questions: list[Question], gold: dict[str, set[str]]
) -> Iterator[str]:
    cited_ids = [row for each in runs for mark in each.marks for row in mark.cited]
    if cited_ids and not any(cited_ids):
        say("warning: the cited rows have no UID. Give --tables the tables that the gold cites.")
    yield "Cited rows against the gold explanations (BM25 cites as many, for the same answer):"
    for each in runs:
        size = counted(sum(mark.id in gold for mark in each.marks), "question")
        scores = comparing.explanation_scores(each.solver, questions, each.marks, gold)
        for name, (precision, recall) in scores.items():
            yield f"  {name} ({size}): precision {precision:.1%}, recall {recall:.1%}"


def _labels(labels: list[str]) -> str:
    return ";".join(labels) or "none"


def changes(first: Run, earlier: comparing.Answers) -> Iterator[str]:
    found = comparing.changes(first.marks, earlier)
    for title, fixed in (("Fixed", True), ("Broken", False)):
        own = [change for change in found if (change.gain > 0) == fixed]
        yield f"{title}: {len(own)}"
        for mark, before, _ in own:
            change = f"{_labels(before)} to {_labels(mark.answer)}"
            yield f"  {mark.id}  {change}, key {mark.key}  {mark.stem}"
    if new := sum(comparing.earlier_answer(mark, earlier) is None for mark in first.marks):
        yield f"Not in the earlier results: {new}"


def misses(first: Run, everything: bool) -> Iterator[str]:
    """Questions in error are always listed."""
    listed = [mark for mark in first.marks if mark.error or (everything and mark.credit < 1)]
    if listed:
        yield f"{'Misses' if everything else 'Errors'} of {first.name}, the most confident first:"
    for mark in sorted(listed, key=lambda mark: -mark.confidence):
        outcome = f"{_labels(mark.answer)} at {mark.confidence:.2f}, key {mark.key}  {mark.stem}"
        yield f"  {mark.id}  {mark.error or outcome}"
