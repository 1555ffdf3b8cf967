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
    from tableilp.cli.terminal import complain, say
    from tableilp.errors import unknown
    from tableilp.evaluation.perturb import KINDS, variant
    from tableilp.exams import question_to_record
    from tableilp.knowledge.audit.findings import counted
    from tableilp.notices import track
    from tableilp.solvers.solver import Solver

    kinds = dict.fromkeys(kind or KINDS)
    if strange := kinds.keys() - KINDS.keys():
        raise unknown("kind of variant", min(strange), KINDS)
    protect_inputs(output, [*exams, *(tables or ["builtin"]), *(corpus or ())])
    questions = options.questions_in(exams)
    solver = Solver(tables, corpus=corpus or (), solver="ir")
    skipped, failed = 0, False
    with open_output(output) as file:
        for question in track(questions, "Perturbing"):
            if question.problem:
                (say if question.needs_person else complain)(question.problem)
                failed |= not question.needs_person
                continue
            for name, number in product(kinds, range(1, variants + 1)):
                if made := variant(solver, question, name, number, seed):
                    print(json.dumps(question_to_record(made)), file=file)
                else:
                    skipped += 1
    if skipped:
        say(
            f"Left out {counted(skipped, 'variant')}, for want of a key, related words, "
            "a long word, or options that can change places."
        )
    raise typer.Exit(1 if failed else 0)
