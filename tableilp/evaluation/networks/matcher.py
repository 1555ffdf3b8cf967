"""Trains the matcher: a softmax over a question's pairs of option and row should pick the key's."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

import numpy as np

from tableilp.align.matching.comparison import Comparison
from tableilp.align.matching.network import MEMBERS, judge, shapes
from tableilp.align.matching.words import RARITY
from tableilp.align.measured import Measured
from tableilp.arrays import Array
from tableilp.evaluation.networks.tasks import Task, right_pairs
from tableilp.solvers.solver import Solver
from tableilp.solvers.workers import Crew

EPOCHS, BATCH, RATE, DECAY = 7, 32, 0.006, 1.5e-3


class Lesson(NamedTuple):
    comparison: Comparison
    right: Array
    """By option and row."""
    practice: bool = False


def _lesson(solver: Solver, task: Task) -> Lesson | None:
    reading = solver.read(task.question)
    pool, _ = solver.aligner.pool(reading)
    if not pool or reading.query.exception or not solver.aligner.matcher:
        return None
    places, comparison = solver.aligner.matcher.shortlist(Measured(pool))
    right = right_pairs(solver, task, pool.rows[places])
    return Lesson(Comparison(*(e.astype("f2") for e in comparison)), right) if right.any() else None


def _stacked(arrays: Sequence[Array]) -> Array:
    stack = np.zeros((len(arrays), *np.max([each.shape for each in arrays], axis=0)), dtype="f2")
    for line, each in zip(stack, arrays):
        line[tuple(map(slice, each.shape))] = each
    return stack


def batches(crew: Crew, tasks: Sequence[Task], practice: bool) -> Iterator[Lesson]:
    """Questions of like size go together, so that little is padding."""

    def size(lesson: Lesson) -> tuple[int, ...]:
        stem, option, _ = lesson.comparison
        return *stem.shape[:2], stem.shape[2] // 4, option.shape[2]

    lessons = sorted(filter(None, crew.map(_lesson, tasks)), key=size)
    for _, alike in groupby(lessons, lambda lesson: size(lesson)[:2]):
        group = list(alike)
        for start in range(0, len(group), BATCH):
            comparisons, right, _ = zip(*group[start : start + BATCH])
            yield Lesson(Comparison(*map(_stacked, zip(*comparisons))), np.array(right), practice)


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
        for arrays, right, practice in order.sample(lessons, len(lessons)):
            comparison = Comparison(*(torch.from_numpy(each).float() for each in arrays))
            by_row = judge(torch, weights, comparison)
            wanted, scores = torch.tensor(right), by_row.logsumexp(-1)
            of_right_rows = by_row.log_softmax(-1).masked_fill(~wanted, -1e4).logsumexp(-1)
            if practice:
                length = comparison.option[:, :, 0, :, RARITY].sum(-1).log1p()
                scores = scores * sharpness.exp() + 3 * length_bias * length
            loss = -(scores.log_softmax(-1) + of_right_rows)[wanted.any(-1)].sum()
            optimiser.zero_grad()
            (loss / BATCH).backward()
            optimiser.step()
            schedule.step()
    return {name: each.detach().numpy() for name, each in weights.items()}


def fit(lessons: Sequence[Lesson]) -> dict[str, Array]:
    members = [fit_member(lessons, seed) for seed in range(MEMBERS)]
    return {name: np.stack([each[name] for each in members]) for name in members[0]}
