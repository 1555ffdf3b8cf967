"""Learns a solver's weights from exams with keys, with the ILP in the loop."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from textwrap import fill

from tableilp.errors import TableILPError
from tableilp.evaluation import perturb
from tableilp.evaluation.blending import Case, fit_ensemble
from tableilp.evaluation.fitting import Example, fit
from tableilp.evaluation.overlap import fingerprint
from tableilp.evaluation.worlds import invent
from tableilp.exams import Question
from tableilp.ilp.support import Support
from tableilp.notices import track
from tableilp.solvers import ensemble
from tableilp.solvers.config import SolverConfig, Weights
from tableilp.solvers.ensemble import Opinions
from tableilp.solvers.solver import Solver, key_place
from tableilp.solvers.terms import COSTS, EDGE_TERMS, EXCEPTION, PATH_TERMS, TERMS
from tableilp.solvers.workers import Crew

WORLDS, WORLD_QUESTIONS = range(20), 22
FOLDS = 5
PERTURBED_WEIGHT = 0.3
EXPLORATION = 0.25
Task = tuple[Question, Mapping[str, float]]


def _supports(solver: Solver, task: Task) -> tuple[list[Support], bool]:
    reading = solver.read(task[0])
    supports = solver.tables.supports(reading, task[1])
    # Only the terms are wanted, and they are far less to send back.
    return [replace(s, edges=(), rows=s.rows[:1]) for s in supports], bool(reading.query.exception)


def _opinions(solver: Solver, task: Task) -> Opinions:
    return solver.opinions(solver.read(task[0]), task[1])


@dataclass
class Item:
    question: Question
    example: Example
    fold: int
    real: bool


def _item(question: Question, fold: int, weight: float = 1.0, real: bool = False) -> Item:
    return Item(question, Example(key_place(question), weight), fold, real)


def _usable(questions: Sequence[Question]) -> list[Question]:
    usable = [question for question in questions if question.key and not question.needs_person]
    for question in questions:
        try:
            if not question.needs_person:
                question.check()
        except TableILPError as error:
            raise TableILPError(f"cannot train on question {question.id}: {error}") from None
    if not usable:
        raise TableILPError("no question has a key, so there is nothing to learn from.")
    return usable


def train(
    solver: Solver,
    questions: Sequence[Question],
    rounds: int = 4,
    fresh: bool = False,
    workers: int | None = 1,
    cluster: str | None = None,
) -> SolverConfig:
    """The solver's file with new weights for its aligner.

    They are pulled towards its present weights or, if `fresh`, towards each term's starting weight.
    """
    config, aligner = solver.config, solver.aligner.name
    if config.method not in ("ensemble", "tableilp"):
        raise TableILPError(f"the solver {config.name} has no weights to learn.")
    questions = _usable(questions)
    store, invented = invent(WORLDS, WORLD_QUESTIONS)
    items = [_item(question, n % FOLDS, real=True) for n, question in enumerate(questions)]
    perturbed = [
        _item(variant, item.fold, PERTURBED_WEIGHT)
        for item in items
        if (variant := perturb.variant(solver, item.question, "distractors", 1, seed=0))
    ]
    items += [_item(question, n % FOLDS) for n, question in enumerate(invented)]

    present = {name: w for name, w in solver.tables.weights.items() if name != EXCEPTION}
    names = list(PATH_TERMS[aligner]) if config.search.method == "paths" else list(present)
    prior = {name: TERMS[name].start if fresh else present.get(name, 0.0) for name in names}
    recipe = replace(solver.recipe, stores=[*solver.recipe.stores, store])
    turn = solver.tables.weights.get(EXCEPTION, 1.0)
    with Crew(Solver.from_recipe(recipe), workers, cluster) as crew:
        weights = _fit_objective(crew, items, prior, rounds, turn)
        changes = {"weights": config.weights | {aligner: weights}}
        if config.method == "ensemble":
            cases = _out_of_fold(crew, items, perturbed, weights, prior, turn)
            blend = fit_ensemble(cases, {} if fresh else config.ensemble.get(aligner, {}))
            changes["ensemble"] = config.ensemble | {aligner: blend}
    earlier = [] if fresh else str(config.trained.get("questions", "")).split()
    seen = fill(" ".join(sorted({*earlier, *map(fingerprint, questions)})), 99)
    trained = config.trained | {aligner: solver.tables_name, "questions": seen}
    return replace(config, trained=trained, **changes)  # type: ignore[arg-type]


def _fit_objective(
    crew: Crew, items: list[Item], prior: Weights, rounds: int, turn: float
) -> Weights:
    # The fit knows only the graphs that were met, and creeps unless they bracket the best.
    # So round 1 lowers the costs, to meet large graphs, and round 2 the edges, to meet lean ones.
    weights, lowered = prior, {1: [n for n in prior if TERMS[n].sign == COSTS], 2: [*EDGE_TERMS]}
    for number in range(1, rounds + 1):
        trying = {
            n: w * EXPLORATION if n in lowered.get(number, ()) else w for n, w in weights.items()
        }
        solved = crew.map(_supports, ((item.question, trying) for item in items))
        for (supports, exception), item in zip(
            track(solved, f"Round {number} of {rounds}", len(items)), items
        ):
            item.example.add(supports, list(prior))
            item.example.exception = exception
        weights = fit([item.example for item in items], weights, prior, turn)
    return weights


def _out_of_fold(
    crew: Crew,
    items: list[Item],
    perturbed: list[Item],
    weights: Weights,
    prior: Weights,
    turn: float,
) -> list[Case]:
    """Each question and variant solved, under weights that were fitted without it."""
    without = [
        fit([item.example for item in items if item.fold != fold], weights, prior, turn)
        for fold in range(FOLDS)
    ]
    items = items + perturbed
    solved = crew.map(_opinions, ((item.question, without[item.fold]) for item in items))
    return [
        Case(ensemble.features(opinions), item.example.key, item.example.weight, item.real)
        for opinions, item in zip(track(solved, "Ensemble", len(items)), items)
        if not opinions.exception
    ]
