"""Trains the matcher: python -m tableilp.evaluation.matcher_training [EXAM]...

It learns from the bundled practice questions and the exams given. An option scores as the soft
maximum of its rows, and a softmax across the options should pick the key. It needs torch.
"""

import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tableilp import bundled
from tableilp.align import matching
from tableilp.align.matching.comparison import Comparison
from tableilp.align.matching.matcher import WEIGHTS_FILE
from tableilp.align.matching.network import MEMBERS, judge, shapes
from tableilp.align.matching.words import RARITY
from tableilp.align.measured import Measured
from tableilp.arrays import Array
from tableilp.evaluation import perturb
from tableilp.evaluation.ablation import with_share_of_rows
from tableilp.exams import Question, read_exam
from tableilp.solvers.solver import Solver, key_place
from tableilp.solvers.workers import Crew

EPOCHS, BATCH, RATE, DECAY = 7, 32, 0.006, 1e-3
PERTURBED_EVERY = 6  # practice questions
# Real questions count for more than practice ones. Met again with fewer rows, they also teach
# what to do when no row states the fact.
SHARES_OF_ROWS = (1.0, 0.5, 0.25)


class Lesson(NamedTuple):
    comparison: Comparison
    key: Any
    practice: bool = False


def _lesson(solver: Solver, question: Question) -> Lesson | None:
    reading = solver.read(question)
    pool, _ = solver.aligner.pool(reading)
    if not pool or reading.query.exception or not solver.aligner.matcher:
        return None
    _, comparison = solver.aligner.matcher.shortlist(Measured(pool))
    return Lesson(Comparison(*(each.astype("f2") for each in comparison)), key_place(question))


def _stacked(arrays: Sequence[Array]) -> Array:
    stack = np.zeros((len(arrays), *np.max([each.shape for each in arrays], axis=0)), dtype="f2")
    for line, each in zip(stack, arrays):
        line[tuple(map(slice, each.shape))] = each
    return stack


def batches(crew: Crew, questions: Sequence[Question], practice: bool) -> Iterator[Lesson]:
    """Questions of like size go together, so that little is padding."""

    def size(lesson: Lesson) -> tuple[int, ...]:
        stem, option, _ = lesson.comparison
        return *stem.shape[:2], stem.shape[2] // 4, option.shape[2]

    lessons = sorted(filter(None, crew.map(_lesson, questions)), key=size)
    for _, alike in groupby(lessons, lambda lesson: size(lesson)[:2]):
        group = list(alike)
        for start in range(0, len(group), BATCH):
            comparisons, keys, _ = zip(*group[start : start + BATCH])
            yield Lesson(Comparison(*map(_stacked, zip(*comparisons))), np.array(keys), practice)


def fit_member(lessons: Sequence[Lesson], seed: int) -> dict[str, Array]:
    import torch

    torch.set_num_threads(1)
    torch.manual_seed(seed)
    learned = {
        name: ((2 * torch.rand(shape) - 1) / max(shape) ** 0.5).requires_grad_()
        for name, shape in shapes(lessons[0].comparison).items()
    }
    whole = np.vstack([each.comparison.whole[:, 0, ::3] for each in lessons], dtype="f4")
    scales = {"mean": whole.mean(axis=(0, 1)), "spread": whole.std(axis=(0, 1)) + 0.1}
    weights = learned | {name: torch.tensor(each) for name, each in scales.items()}
    # Practice questions differ from exams in difficulty, and in what an option's length tells.
    sharpness, length_bias = quirks = [torch.zeros((), requires_grad=True) for _ in range(2)]
    groups = [{"params": list(learned.values()), "weight_decay": DECAY}, {"params": quirks}]
    optimiser = torch.optim.Adam(groups, RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, EPOCHS * len(lessons))
    order = Random(seed)
    for _ in range(EPOCHS):
        for arrays, keys, practice in order.sample(lessons, len(lessons)):
            comparison = Comparison(*(torch.from_numpy(each).float() for each in arrays))
            scores = judge(torch, weights, comparison).logsumexp(-1)
            if practice:
                length = comparison.option[:, :, 0, :, RARITY].sum(-1).log1p()
                scores = scores * sharpness.exp() + 3 * length_bias * length
            loss = torch.nn.functional.cross_entropy(scores, torch.tensor(keys), reduction="sum")
            optimiser.zero_grad()
            (loss / BATCH).backward()
            optimiser.step()
            schedule.step()
    return {name: each.detach().numpy() for name, each in weights.items()}


def practice_questions(solver: Solver) -> list[Question]:
    """With variants whose wrong options are near misses of the paper's kind."""
    paths = sorted((bundled.folder("questions") / "practice").glob("*.tsv"))
    written = [question for path in paths for question in read_exam(path)]
    variants = (perturb.variant(solver, q, "distractors", 1, 0) for q in written[::PERTURBED_EVERY])
    return [*written, *filter(None, variants)]


def main(exams: Sequence[str | Path]) -> None:
    real = [q for path in exams for q in read_exam(path) if q.key and not q.needs_person]
    solver = Solver(aligner="semantic")
    lessons: list[Lesson] = []
    practice = practice_questions(solver)
    for turn, share in enumerate(SHARES_OF_ROWS):
        with Crew(with_share_of_rows(solver, share), None) as crew:
            lessons += batches(crew, practice[turn :: len(SHARES_OF_ROWS)], practice=True)
            lessons += batches(crew, real, practice=False)
    members = [fit_member(lessons, seed) for seed in range(MEMBERS)]
    stacked: dict[str, Any] = {name: [each[name] for each in members] for name in members[0]}
    np.savez(Path(matching.__file__).with_name(WEIGHTS_FILE), **stacked)


if __name__ == "__main__":
    main(sys.argv[1:])
