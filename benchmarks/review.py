"""How many planted wrong keys a review catches: python -m benchmarks.review DATA [TABLES]..."""

import random
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from benchmarks.common import DEVELOPMENT, exam, print_table
from tableilp import Result, Solver
from tableilp.explain.review import OVERRULING, Verdict, review

SEEDS, PLANTED = 20, 0.1
MAY_MISS, MAY_ALARM = 0.30, 0.05
RATIOS = (2, 3, 4, 5, 6, 8, 10)


def with_key(result: Result, key: str) -> Result:
    """The solver never sees a key, so a planted one needs no new solve."""
    return replace(result, question=replace(result.question, key=key))


def wrong_keys(result: Result) -> list[Result]:
    labels = [option.label for option in result.question.options]
    return [with_key(result, label) for label in labels if label != result.question.key]


def share(results: Sequence[Result], *verdicts: Verdict, ratio: float = OVERRULING) -> float:
    return fmean(review(result, ratio).verdict in verdicts for result in results)


def plant(results: Sequence[Result], seed: int) -> tuple[list[Result], list[Result]]:
    """The items with a planted key, and the rest."""
    draw = random.Random(seed)
    mixed, count = draw.sample(results, len(results)), round(PLANTED * len(results))
    return [draw.choice(wrong_keys(result)) for result in mixed[:count]], mixed[count:]


def print_choice(results: Sequence[Result]) -> None:
    """The ratio to choose has the least strain: the worse of its two errors, against its target."""
    planted, rows = [each for result in results for each in wrong_keys(result)], []
    for ratio in RATIOS:
        caught, alarms = (share(each, Verdict.RIVAL, ratio=ratio) for each in (planted, results))
        strain = max((1 - caught) / MAY_MISS, alarms / MAY_ALARM)
        name = f"{ratio}{' (in use)' * (ratio == OVERRULING)}"
        rows.append([name, f"{caught:.1%}", f"{alarms:.1%}", f"{strain:.2f}"])
    print_table("Training questions", ["Ratio", "Caught", "False alarms", "Strain"], rows)


def figures(results: Sequence[Result], *verdicts: Verdict) -> list[str]:
    trials = [[share(part, *verdicts) for part in plant(results, seed)] for seed in range(SEEDS)]
    return [f"{fmean(each):.1%} ({min(each):.1%} to {max(each):.1%})" for each in zip(*trials)]


def main(data: Path, tables: Sequence[str]) -> None:
    solver = Solver(tables)

    def solved(name: str) -> list[Result]:
        return list(solver.solve_all(exam(data, name), workers=None))

    print_choice(solved("train"))
    exams = {title: solved(DEVELOPMENT[title]) for title in ("Regents 4", "Regents 8")}
    exams["Both"] = [result for results in exams.values() for result in results]
    for verdicts in ([Verdict.RIVAL], [Verdict.RIVAL, Verdict.TWO]):
        print_table(
            f"{', or '.join(verdicts).capitalize()}: mean and range over {SEEDS} seeds",
            ["Exam", "Caught", "False alarms"],
            ([title, *figures(results, *verdicts)] for title, results in exams.items()),
        )


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
