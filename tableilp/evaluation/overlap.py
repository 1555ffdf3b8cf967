"""Recognises questions that the weights were fitted on, or that the tables' writers saw."""

from hashlib import sha256

from tableilp import bundled
from tableilp.exams import Question
from tableilp.solvers.solver import Solver
from tableilp.text.words import words


def fingerprint(question: Question) -> str:
    """Of the stem and the right option, so that new labels or distractors don't hide a question."""
    right = [option.text for option in question.options if option.label == question.key]
    return sha256(" ".join(words(" ".join([question.stem, *right]))).encode()).hexdigest()[:10]


def seen_questions(solver: Solver) -> dict[str, set[str]]:
    study = (bundled.folder("solvers") / "study.txt").read_text(encoding="ascii")
    return {
        "training": set(str(solver.config.trained.get("questions", "")).split()),
        "study": set(study.split()),
    }
