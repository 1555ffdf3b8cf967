"""What `ask` and `define` return."""

from dataclasses import dataclass, field

from tableilp.ask.understanding import Form
from tableilp.ilp.support import CitedRow, Support

YES, NO, NOT_STATED = "yes", "no", "not stated"
GUESSES = 3


@dataclass(frozen=True)
class Answer:
    text: str
    confidence: float
    """The probability that the tables give this answer."""
    rows: tuple[CitedRow, ...] = ()
    support: Support | None = None
    """The ILP's best graph for this answer."""
    alternatives: tuple[str, ...] = ()
    """The other wordings in the answer's cell."""


@dataclass(frozen=True)
class Reply:
    id: str
    question: str
    form: Form = Form.SINGLE
    answers: list[Answer] = field(default_factory=list)
    """Best first. Empty if the tables don't hold the answer."""
    members: list[Answer] = field(default_factory=list)
    """What a count counted."""
    guesses: list[Answer] = field(default_factory=list)
    """Where there is no answer, the best that fell short of the least confidence."""
    entity: str = ""
    property: str = ""
    answer_type: str = ""
    error: str | None = None


@dataclass(frozen=True)
class Line:
    facet: str
    """One of definition, kind, part, function and relation."""
    text: str
    source: str
    """A file and line, or "corpus"."""
    score: float
    unreviewed: bool = False
    """Its row was proposed by `tableilp grow`, and nobody has accepted it yet."""


@dataclass(frozen=True)
class Definition:
    term: str
    lines: list[Line]
