"""`tableilp evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from tableilp.cli import options


def evaluate(
    exams: options.Exams,
    solver: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=f"Repeatable. {options.SOLVER_HELP}")
    ] = None,
    ablate: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Repeatable. Also score the first solver with one-row, no-joins, no-relations, "
            "exact-words, or without a family.",
        ),
    ] = None,
    misses: Annotated[
        bool, typer.Option("--misses", help="List the first solver's misses.")
    ] = False,
    against: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Earlier JSONL results: list what is fixed and broken."),
    ] = None,
    original: Annotated[
        str | None, typer.Option(metavar="EXAM", help="The exam that these are variants of.")
    ] = None,
    explanations: Annotated[
        Path | None, typer.Option(metavar="GOLD", help="Score cited rows against WorldTree's.")
    ] = None,
    tables: options.Tables = None,
    corpus: options.Corpus = None,
    aligner: options.Aligner = "auto",
    engine: options.Engine = "auto",
    model: options.Model = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
) -> None:
    """Score solvers side by side, with intervals, paired tests and calibration."""
    from tableilp.cli import scoreboard
    from tableilp.evaluation import ablation, comparing
    from tableilp.knowledge.audit.findings import counted
    from tableilp.printable import printable
    from tableilp.solvers.config import load_config
    from tableilp.solvers.solver import Solver

    configs = [load_config(name) for name in solver or ["ensemble"]]
    configs += [ablation.ablate(configs[0], name) for name in ablate or ()]
    earlier = comparing.read_answers(against) if against else None
    gold = comparing.read_gold(explanations) if explanations else None
    papers = {exam: scoreboard.scorable(exam) for exam in [*exams, *filter(None, [original])]}
    for exam in exams:
        scoreboard.check_comparable(exam, papers[exam], earlier, papers.get(original or ""), gold)
    runs: dict[str, list[scoreboard.Run]] = {exam: [] for exam in papers}
    for config in configs:
        made = Solver(
            tables, corpus=corpus or (), solver=config, aligner=aligner, engine=engine, model=model
        )
        if config.builds_graphs:
            aligner = made.aligner.name  # so that a failed download is tried and told only once
        for exam, questions in papers.items():
            runs[exam].append(scoreboard.run(made, questions, workers, cluster))
    for exam in exams:
        first = runs[exam][0]
        scoreboard.warn_of_overlap(exam, papers[exam], first.solver)
        lines = [f"{exam}: {counted(len(first.marks), 'question')}", *scoreboard.table(runs[exam])]
        lines += scoreboard.drops(runs[exam], runs[original]) if original else ()
        lines += scoreboard.explanations(runs[exam], papers[exam], gold) if gold is not None else ()
        lines += scoreboard.changes(first, earlier) if earlier is not None else ()
        lines += scoreboard.misses(first, everything=misses)
        print(printable("\n".join(lines)), end="\n\n")
    failed = any(
        mark.error and not question.needs_person
        for exam, questions in papers.items()
        for run in runs[exam]
        for mark, question in zip(run.marks, questions)
    )
    raise typer.Exit(1 if failed else 0)
