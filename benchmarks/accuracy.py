"""Accuracy, calibration, robustness and ablations: python -m benchmarks.accuracy DATA [PART]..."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import unseen_worlds
from benchmarks.common import (
    DEVELOPMENT,
    development_marks,
    exam,
    marks,
    percent,
    print_table,
)
from tableilp import Solver, bundled, read_exam
from tableilp.evaluation import comparing, perturb, scoring
from tableilp.evaluation.ablation import ABLATIONS, ablate, with_share_of_rows
from tableilp.ilp import constraints
from tableilp.solvers.config import SolverConfig, load_config

DOCS = Path(__file__).parents[1] / "docs"
# Themes 0 to 2 of the unseen worlds, and the export's first seeds, were looked at for faults.
HELD_OUT_WORLDS, EXPORTS = (3, 4, 5, 9, 10, 11), (2, 3)


def _row(name: str, solver: Solver, data: Path) -> list[str]:
    return [name, *map(percent, development_marks(solver, data).values())]


def solvers(data: Path) -> None:
    scored = development_marks(Solver(), data)
    rows = [
        ["ensemble", *map(percent, scored.values())],
        [
            "95% interval",
            *("{:.1%} to {:.1%}".format(*scoring.interval(m)) for m in scored.values()),
        ],
        ["calibration error", *(f"{scoring.calibration_error(m):.3f}" for m in scored.values())],
        [
            "most confident half",
            *(f"{100 * scoring.accuracy_at(m, 0.5):.1f}" for m in scored.values()),
        ],
        *(_row(name, Solver(solver=name), data) for name in ("tableilp", "ir", "pmi")),
        _row("ensemble, lexical aligner", Solver(aligner="lexical"), data),
    ]
    print_table("Solvers", ["", *DEVELOPMENT], rows)


def ablations(data: Path) -> None:
    config = load_config("tableilp")
    rows = (_row(name, Solver(solver=ablate(config, name)), data) for name in ABLATIONS)
    print_table("TableILP alone, without an ability", ["", *DEVELOPMENT], rows)


def rows(data: Path) -> None:
    import matplotlib.pyplot as plt

    whole = Solver()
    samples = [with_share_of_rows(whole, share) for share in (1 / 8, 1 / 4, 1 / 2)] + [whole]
    found = [_row(f"{solver.index.size:,}", solver, data) for solver in samples]
    print_table("Accuracy against rows", ["Rows", *DEVELOPMENT], found)
    sizes = [solver.index.size for solver in samples]
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "rows"})
    figure, axes = plt.subplots(figsize=(6, 3.6), layout="constrained")
    for column, title in enumerate(DEVELOPMENT, 1):
        axes.plot(sizes, [float(row[column]) for row in found], marker="o", label=title)
    axes.set(xscale="log", xlabel="rows", ylabel="accuracy, %")
    axes.set_xticks(sizes, [row[0] for row in found])
    axes.minorticks_off()
    figure.legend(loc="outside right upper")
    figure.savefig(DOCS / "rows.svg", metadata={"Date": None, "Creator": None})


def robustness(data: Path) -> None:
    solver, originals = Solver(), exam(data, "regents4-dev")
    made = [perturb.variant(solver, q, kind, 1, 0) for q in originals for kind in perturb.KINDS]
    before = marks(solver, originals)
    found = {
        "the paper's distractors" if kind == "all" else kind: figures
        for variants in (exam(data, "regents4-perturbed"), filter(None, made))
        for kind, figures in comparing.against_originals(marks(solver, variants), before).items()
    }
    lines = (
        [k, n, f"{100 * a:.1f}", f"{100 * b:.1f}", f"{1 - b / a:.1%}"]
        for k, (a, b, n) in found.items()
    )
    print_table(
        "Regents 4, perturbed", ["", "Questions", "Originals", "Variants", "Relative drop"], lines
    )
    flips = marks(solver, read_exam(bundled.folder("questions") / "flips.jsonl"))
    both = sum(a.credit == b.credit == 1 for a, b in zip(flips[::2], flips[1::2]))
    print(f"\nPairs in which one word flips the answer, both right: {both} of {len(flips) // 2}.")


def worlds(data: Path) -> None:
    settings: dict[str, tuple[list[str], dict]] = {
        "ensemble": ([], {}),
        "beside the bundled tables": (["builtin"], {}),
        "lexical": ([], {"aligner": "lexical"}),
        "no joins": ([], {"solver": ablate(load_config("ensemble"), "no-joins")}),
    }
    scored: dict[str, dict[str, list]] = defaultdict(lambda: defaultdict(list))
    writers = [(unseen_worlds.write_world, seed) for seed in HELD_OUT_WORLDS]
    for write, seed in writers + [(unseen_worlds.write_export, seed) for seed in EXPORTS]:
        with TemporaryDirectory() as folder:
            write(Path(folder), seed)
            questions = read_exam(Path(folder, "exam.jsonl"))
            for name, (others, arguments) in settings.items():
                for mark in marks(
                    Solver([Path(folder, "tables"), *others], **arguments), questions
                ):
                    if write is unseen_worlds.write_export:
                        groups = ["exports: all"]
                    else:
                        groups = ["worlds: all", f"worlds: {mark.id.split('-')[0]}"]
                    for group in groups:
                        scored[group][name].append(mark)
    lines = (
        [group, len(each["ensemble"]), *map(percent, each.values())]
        for group, each in sorted(scored.items())
    )
    print_table("Invented worlds", ["", "Questions", *settings], lines)


def explanations(data: Path) -> None:
    solver = Solver(data / "worldtree" / "tables")
    gold = comparing.read_gold(data / "worldtree" / "explanations.tsv")
    questions = [
        q
        for name in ("arc-easy-dev", "arc-challenge-dev")
        for q in exam(data, name)
        if q.id in gold
    ]
    found = comparing.explanation_scores(solver, questions, marks(solver, questions), gold)
    lines = (
        [name, f"{precision:.1%}", f"{recall:.1%}"] for name, (precision, recall) in found.items()
    )
    print_table(
        f"Cited rows against WorldTree's, {len(questions)} questions",
        ["", "Precision", "Recall"],
        lines,
    )


def paper(data: Path) -> None:
    tables, questions = data / "aristo-tablestore" / "tables", exam(data, "regents4-dev")
    found = (
        [
            name,
            percent(
                [scoring.Mark.of(r) for r in Solver(tables, solver=name).solve_all(questions, 2)]
            ),
        ]
        for name in ("paper", "tableilp")
    )
    print_table("Regents 4 on the Aristo tables", ["Solver", "Accuracy"], found)


def _with_published_families(config: SolverConfig) -> Iterator[tuple[str, SolverConfig]]:
    groups = defaultdict(list)
    for name, family in constraints.PUBLISHED.items():
        groups[family.__module__.rpartition(".")[2]].append(name)
    yield "none", config
    for group, names in groups.items():
        families = dict.fromkeys([*config.families, *groups["linking"], *names])
        yield group, replace(config, families=tuple(families))


def families(data: Path) -> None:
    """Each group of published families, put back into `tableilp` with the linking ones."""
    questions = exam(data, "train")[:500]
    with TemporaryDirectory() as folder:
        unseen_worlds.write_export(Path(folder), 0)
        chains = read_exam(Path(folder, "exam.jsonl"))
        lines = []
        for group, config in _with_published_families(load_config("tableilp")):
            solver = Solver(solver=config)
            sizes = [
                len(p.matrix.upper)
                for question in questions[:50]
                for p in solver.programs(question)
            ]
            on_export = marks(Solver(Path(folder, "tables"), solver=config), chains)
            lines.append(
                [
                    group,
                    percent(marks(solver, questions)),
                    percent(on_export),
                    sum(sizes) // len(sizes),
                ]
            )
    print_table(
        "Published families put back",
        ["Group", "Training questions", "An export", "Constraints"],
        lines,
    )


PARTS = {
    p.__name__: p
    for p in (solvers, ablations, rows, robustness, worlds, explanations, paper, families)
}

if __name__ == "__main__":
    for part in sys.argv[2:] or PARTS:
        PARTS[part](Path(sys.argv[1]))
