"""Usage: python -m tableilp.ask.training DATA [--aligner NAME]. Remakes the shipped weights."""

import argparse
from pathlib import Path

from tableilp.ask.model import FOLDER
from tableilp.ask.training.course import course, fit, plan_trials, tabmcq
from tableilp.ask.training.planning import fit_plans

ALIGNERS = ("semantic", "lexical")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the weights of `tableilp ask`.")
    parser.add_argument("data", type=Path, help="the folder that holds aristo-tablestore/")
    parser.add_argument("--aligner", choices=ALIGNERS, help="by default, both")
    parser.add_argument("--tables", action="append", help="in place of the bundled tables")
    args = parser.parse_args()
    for aligner in [args.aligner] if args.aligner else ALIGNERS:
        path = FOLDER / f"{aligner}.npz"
        solver, lessons = tabmcq(args.data, aligner)
        model = fit(course(solver, lessons, args.tables))
        fit_plans(model, list(plan_trials(solver))).save(path)
        print(f"Wrote {path}")


if __name__ == "__main__":
    main()
