"""`tableilp perturb`."""

from typing import Annotated

import typer

from tableilp.cli import options


def perturb(
    exams: options.Exams,
    output: options.Output = None,
    kind: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Repeatable: distractors, shuffle, typos, irrelevant. By default all.",
        ),
    ] = None,
    variants: Annotated[
        int, typer.Option(min=1, max=100, help="Of each kind, for each question.")
    ] = 1,
    seed: int = 0,
    tables: options.Tables = None,
    corpus: options.Corpus = None,
) -> None:
    """Write seeded variants of an exam, to score with `evaluate VARIANTS --original EXAM`."""
    import json
    from itertools import product

    from tableilp.cli.output import open_output, protect_inputs
    from tableilp.cli.terminal import say
    from tableilp.evaluation.perturb import KINDS, variant
    from tableilp.exams import question_to_record
    from tableilp.notices import track
    from tableilp.solvers.solver import Solver

    protect_inputs(output, [*exams, *(tables or ()), *(corpus or ())])
    questions = options.questions_in(exams)
    solver = Solver(tables, corpus=corpus or (), solver="ir")
    skipped = 0
    with open_output(output) as file:
        for question in track(questions, "Perturbing"):
            for name, number in product(kind or KINDS, range(1, variants + 1)):
                if made := variant(solver, question, name, number, seed):
                    print(json.dumps(question_to_record(made)), file=file)
                else:
                    skipped += 1
    if skipped:
        say(
            f"Left out {skipped} variants of questions that are unreadable, or lack a key or related words."
        )
