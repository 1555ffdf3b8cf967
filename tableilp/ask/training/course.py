"""Fits the three stages in turn, each on what the one before it gives."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from tableilp.align.reading import Reading
from tableilp.arrays import Array
from tableilp.ask import proving
from tableilp.ask.candidates import Candidates
from tableilp.ask.entities import link_features
from tableilp.ask.finder import Finder
from tableilp.ask.model import Model
from tableilp.ask.ranker import rank
from tableilp.ask.training.choice import Choice, fit_choices
from tableilp.ask.training.clozes import clozes
from tableilp.ask.training.examples import Design, Example, triples
from tableilp.ask.training.inquiries import Inquirer
from tableilp.ask.training.lessons import Lesson, capped, from_practice, plainly, read_tabmcq
from tableilp.ask.training.planning import Trial, trials
from tableilp.ask.training.rewording import reworded
from tableilp.ask.training.worlds import OpenAsker
from tableilp.ask.understanding import (
    TYPES,
    entity_features,
    read_wording,
    type_features,
    understand,
)
from tableilp.solvers.solver import Paths, Solver

Course = list[tuple[Finder, Lesson]]
PER_TABLE, REWORDINGS, CLOZES = 140, 30, 2
WORLDS, ROUNDS = range(100, 120), 3
SENTENCE_WORLDS = range(103, 160, 4)  # those whose rows read as sentences
DATABASES = range(100, 170)
TRIPLE_TABLES, TRIPLE_ROWS = 60, 40  # of each tablestore, and of each table


def tabmcq(data: Path, aligner: str) -> tuple[Solver, list[Lesson]]:
    solver = Solver(data / "aristo-tablestore" / "tables", solver="tableilp", aligner=aligner)
    return solver, read_tabmcq(data, solver.index)


def worlds(
    like: Solver, makers: Iterable[OpenAsker | Inquirer], rounds: int
) -> Iterator[tuple[Solver, list[Lesson]]]:
    """Each world's own tables, with the lexicon of a solver that is already set up."""
    lexicon = [store for store in like.recipe.stores if not store.strict]
    for store, lessons in (exam for maker in makers for exam in maker.exams(rounds)):
        yield Solver.from_recipe(replace(like.recipe, stores=[*lexicon, store])), lessons


def plan_trials(like: Solver) -> Iterator[Trial]:
    makers: list[OpenAsker | Inquirer] = [*map(OpenAsker, WORLDS), *map(Inquirer, DATABASES)]
    for solver, lessons in worlds(like, makers, ROUNDS):
        finder = Finder(solver)
        yield from (trial for lesson in lessons for trial in trials(finder, lesson))


def course(solver: Solver, lessons: list[Lesson], tables: Paths | None) -> Course:
    """The given questions, those of the training worlds, and some on the bundled rows."""
    taught: Course = []
    bundled = Solver(tables, solver="tableilp", aligner=solver.aligner.name)
    index = bundled.index
    made = [*reworded(index, REWORDINGS), *clozes(index, CLOZES), *from_practice(index)[::2]]
    sets = [(solver, capped(lessons, PER_TABLE)), (bundled, made)]
    for own, each in [*sets, *worlds(solver, map(OpenAsker, SENTENCE_WORLDS), ROUNDS)]:
        finder = Finder(own, leaves_records=own in (solver, bundled))
        taught += [(finder, lesson) for lesson in each if lesson.group != "yes-no"]
    return taught


def candidates_for(finder: Finder, model: Model, text: str) -> Candidates | None:
    reading = finder.read(text)
    return finder.candidates(reading, understand(reading, model.types, model.entities))


def _in_entity(reading: Reading, lesson: Lesson) -> list[bool]:
    stems = reading.index.morphology.stems
    spoken = {stem for cell in lesson.entities for stem in stems(cell)}
    return [spoken.issuperset(stems(chunk.text)) for chunk in reading.query.stem.chunks]


def right_lines(candidates: Candidates, answers: frozenset[str]) -> Array:
    cells = candidates.walks.answer.tolist()
    return np.array(
        [not answers.isdisjoint(map(plainly, candidates.cells.alternatives(c))) for c in cells]
    )


def fit_understanding(taught: Course) -> Model:
    types: list[Choice] = []
    entities: list[Choice] = []
    for finder, lesson in taught:
        reading, index = finder.read(lesson.text), finder.solver.index
        wording = read_wording(reading)
        entities.append((entity_features(reading, wording), _in_entity(reading, lesson)))
        values = index.find_values([index.morphology.key(a.split()) for a in sorted(lesson.keyed)])
        kinds = {
            finder.cells.kind[c] for v in values[values >= 0] for c in index.value_cells.at(v)[:1]
        }
        types.append((type_features(reading, wording), [k in kinds for k in range(len(TYPES))]))
    return Model(fit_choices(types, 10.0), fit_choices(entities, 5.0))


def _facts(taught: Course) -> Array:
    """Triples of the tables that the questions are about, and so of none that is held out."""
    groups, found = {lesson.group for _, lesson in taught}, []
    for finder in dict.fromkeys(finder for finder, _ in taught):
        index = finder.solver.index
        own = [t for t, schema in enumerate(index.schemas) if schema.name in groups]
        for table in own or range(0, len(index.schemas), len(index.schemas) // TRIPLE_TABLES + 1):
            rows = np.arange(*index.table_rows[table : table + 2])
            found.append(triples(finder.cells, rows[:: max(len(rows) // TRIPLE_ROWS, 1)]))
    return np.concatenate(found)


def fit_rankers(model: Model, taught: Course, designs: Sequence[Design]) -> list[Model]:
    from tableilp.ask.training.network import train_ranker  # only this needs torch

    examples = []
    for finder, lesson in taught:
        candidates = candidates_for(finder, model, lesson.text) if lesson.true else None
        if candidates and (right := right_lines(candidates, lesson.true)).any():
            examples.append(Example.of(candidates, right))
    facts = _facts(taught) if taught[0][0].cells.vectors else np.zeros(0)
    return [replace(model, ranker=train_ranker(examples, facts, design)) for design in designs]


def fit_proving(model: Model, taught: Course) -> Model:
    choices: list[Choice] = []
    links: list[Choice] = []
    for finder, lesson in taught:
        if candidates := candidates_for(finder, model, lesson.text):
            scores = rank(model.ranker, candidates)
            lines = proving.finalists(candidates, scores, [])
            proofs = proving.prove(finder.solver, candidates, scores, lines)
            right = right_lines(candidates, lesson.true)[lines].tolist()
            choices.append(([proof.features for proof in proofs], right))
            inside = _in_entity(candidates.reading, lesson)
            links.append((link_features(candidates, lines[0]), inside))
    model = replace(model, order=fit_choices(choices, 3.0), links=fit_choices(links, 1.0))
    verdicts: list[Choice] = []
    for features, marks in choices:
        scores, gapped = proving.with_gaps(model, list(features))
        # Confidence is learned where it is shown: on the answers within the margin.
        shown = [i for i in (-scores).argsort()[:2] if scores[i] > scores.max() - proving.MARGIN]
        verdicts += [([gapped[i], {}], [marks[i], not marks[i]]) for i in shown]
    return replace(model, confidence=fit_choices(verdicts, 0.5))


def fit(taught: Course) -> Model:
    """All but the plans, which `fit_plans` adds."""
    (model,) = fit_rankers(fit_understanding(taught), taught, [Design()])
    # Proofs are the slow part, so half will do, but for the scarce questions with no answer.
    return fit_proving(model, [e for i, e in enumerate(taught) if i % 2 or not e[1].true])
