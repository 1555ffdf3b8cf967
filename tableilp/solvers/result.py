"""What every solver returns."""

from dataclasses import dataclass, field
from pathlib import Path

from tableilp.exams import Question
from tableilp.ilp.support import Support


@dataclass(frozen=True)
class Vote:
    """One solver's view of one option."""

    score: float | None
    """Higher is better; None means no evidence."""
    evidence: str = ""
    """IR's best sentence."""


@dataclass(frozen=True)
class OptionResult:
    label: str
    text: str
    score: float
    """The probability that this option is right."""
    support: Support | None = None
    """None if the solver builds no graphs; false if the option has none."""
    votes: dict[str, Vote] = field(default_factory=dict)


@dataclass(frozen=True)
class Provenance:
    """What made a result, for audit."""

    version: str
    solver: str
    aligner: str
    engine: str
    solver_hash: str
    tables_hash: str
    calibrated: bool
    """Whether confidence was fitted on these tables."""
    corpus_hash: str = ""
    min_confidence: float = 0.0


@dataclass(frozen=True)
class Result:
    question: Question
    answer: list[str]
    """The best option's label; several on a tie; none without evidence, or on abstaining."""
    confidence: float
    options: list[OptionResult]
    provenance: Provenance
    exception: str = ""
    """The NOT, EXCEPT or LEAST by which the answer is the option with the least support."""
    overruled: list[str] = field(default_factory=list)
    """TableILP's own answer, where the ensemble chose another."""
    abstained: bool = False
    error: str | None = None

    @property
    def id(self) -> str:
        return self.question.id

    @property
    def credit(self) -> float | None:
        """1/k if the key is among k answers, else 0. None if the key is not known."""
        if self.question.key is None:
            return 0.0 if self.error and not self.question.needs_person else None
        return (self.question.key in self.answer) / max(len(self.answer), 1)

    def svg(self, label: str | None = None) -> str:
        """The support graph of the option with this label, or else of the answer."""
        from tableilp.explain.drawing import svg_document

        return svg_document(self, label)

    def save_svg(self, path: str | Path, label: str | None = None) -> None:
        Path(path).write_text(self.svg(label), encoding="utf-8")

    def _repr_svg_(self) -> str:
        return self.svg()
