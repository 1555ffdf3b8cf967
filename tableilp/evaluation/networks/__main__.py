"""Remakes the shipped weights of the encoder or of the matcher. See docs/training.md."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tableilp.align import matching, tuning
from tableilp.align.matching.matcher import WEIGHTS_FILE
from tableilp.align.matching.words import Traits
from tableilp.arrays import Array
from tableilp.evaluation import perturb
from tableilp.evaluation.ablation import with_share_of_rows
from tableilp.evaluation.comparing import read_gold
from tableilp.evaluation.networks import encoder, matcher
from tableilp.evaluation.networks.readings import reading_of
from tableilp.evaluation.networks.tasks import Task, practice_questions
from tableilp.exams import read_exam
from tableilp.solvers.solver import Solver
from tableilp.solvers.workers import Crew

PERTURBED_EVERY = 5  # practice questions
# Met again with fewer rows, real questions also teach what to do when no row states the fact.
SHARES_OF_ROWS = (1.0, 0.5)


def _study(data: Path) -> list[Task]:
    return [Task(question) for question in read_exam(data / "exams" / "study.jsonl")]


def _explained(data: Path) -> tuple[Solver, list[Task]]:
    gold = read_gold(data / "worldtree" / "explanations.tsv")
    tasks = [Task(q, gold[q.id]) for q, _ in _study(data) if q.id in gold]
    return Solver(data / "worldtree" / "tables", aligner="semantic"), tasks


def tune_encoder(data: Path) -> dict[str, Array]:
    solver = Solver(aligner="semantic")
    with Crew(solver, None) as crew:
        practice, real = (
            list(filter(None, crew.map(reading_of, tasks)))
            for tasks in (map(Task, practice_questions("encoder")), _study(data))
        )
    assert solver.encoder
    return encoder.tune(solver.encoder, Traits(solver.index), practice, real)


def matcher_lessons(data: Path) -> Iterator[matcher.Lesson]:
    solver, written = Solver(aligner="semantic"), practice_questions("matcher")
    variants = (perturb.variant(solver, q, "distractors", 1, 0) for q in written[::PERTURBED_EVERY])
    practice = [*map(Task, [*written, *filter(None, variants)])]
    for turn, share in enumerate(SHARES_OF_ROWS):
        with Crew(with_share_of_rows(solver, share), None) as crew:
            yield from matcher.batches(crew, practice[turn :: len(SHARES_OF_ROWS)], practice=True)
            yield from matcher.batches(crew, _study(data), practice=False)
    solver, tasks = _explained(data)
    with Crew(solver, None) as crew:
        yield from matcher.batches(crew, tasks, practice=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=("encoder", "matcher"))
    parser.add_argument("data", type=Path, help="the folder that holds exams/ and worldtree/")
    args = parser.parse_args()
    if args.network == "encoder":
        path, weights = tuning.FILE, tune_encoder(args.data)
    else:
        path = Path(matching.__file__).with_name(WEIGHTS_FILE)
        weights = matcher.fit(list(matcher_lessons(args.data)))
    np.savez(path, allow_pickle=False, **weights)
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
