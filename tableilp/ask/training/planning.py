"""Fits the choice among plans, and the confidence in it, on invented records."""

from collections.abc import Iterator
from dataclasses import replace

from tableilp.ask.finder import Finder
from tableilp.ask.from_records import claimed_terms, members_of, verdict_of
from tableilp.ask.model import Model
from tableilp.ask.planner import Outcome, leading
from tableilp.ask.records import Records
from tableilp.ask.result import NOT_STATED
from tableilp.ask.training.choice import Choice, fit_choices
from tableilp.ask.training.lessons import Lesson, plainly
from tableilp.ask.understanding import Form, read_wording

Trial = tuple[Records, list[Outcome], list[bool]]


def trials(finder: Finder, lesson: Lesson) -> Iterator[Trial]:
    """A question's plans, and which are right. Where a fact is missing, the empty ones are."""
    reading, cells = finder.read(lesson.text), finder.cells
    wording = read_wording(reading)
    if not (planner := finder.planner(reading, wording)):
        return
    if wording.form == Form.YES_NO:
        for claimed in claimed_terms(planner):
            outcomes = planner.outcomes(claimed)
            said = [verdict_of(planner, each, claimed)[0] for each in outcomes]
            right = [text in lesson.true for text in said]
            if any(right) or NOT_STATED in lesson.true:
                yield planner.records, outcomes, right
        return
    outcomes = planner.outcomes()
    given = [
        {plainly(cells.written(each.cell, each.value)) for each in members_of(planner.records, o)}
        for o in outcomes
    ]
    meant = bool(lesson.true) or lesson.group == "missing fact"
    yield planner.records, outcomes, [meant and each == lesson.true for each in given]


def _simplest(outcomes: list[Outcome], right: list[bool]) -> list[bool]:
    """A longer plan with the right rows is mostly luck, and an empty one says too little."""
    sizes = [
        len(o.plan.joins) if mark and len(o.ways) else None for o, mark in zip(outcomes, right)
    ]
    least = min((size for size in sizes if size is not None), default=-1)
    return [size == least for size in sizes]


def fit_plans(model: Model, tried: list[Trial]) -> Model:
    tried = [each for each in tried if each[1]]
    choices = [
        ([o.features for o in outcomes], _simplest(outcomes, right)) for _, outcomes, right in tried
    ]
    model = replace(model, plans=fit_choices(choices, 1.0))
    verdicts: list[Choice] = []
    for records, outcomes, marks in tried:
        top, features = leading(model, records, outcomes)
        right = next(mark for each, mark in zip(outcomes, marks) if each is top)
        verdicts.append(([features, {}], [right, not right]))
    # What counts against a plan must never add confidence, however rare it was in training.
    faults = {name for name, weight in model.plans.weights.items() if weight < 0}
    return replace(model, plan_confidence=fit_choices(verdicts, 1.0, faults))
