"""The front door for open questions: load tables, then `ask` or `define`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tableilp.align.reading import Reading
from tableilp.ask import claims, from_prose, from_records
from tableilp.ask.defining import LENGTH, define, with_files
from tableilp.ask.entities import about, likeliest_entity
from tableilp.ask.finder import Finder
from tableilp.ask.model import Model, shipped
from tableilp.ask.planner import Planner
from tableilp.ask.result import NO, NOT_STATED, YES, Answer, Definition, Reply
from tableilp.ask.understanding import TYPES, Form, Understanding, understand
from tableilp.errors import TableILPError, problem
from tableilp.exams import Question
from tableilp.exams.question import MAX_STEM_LENGTH
from tableilp.solvers.config import load_config
from tableilp.solvers.solver import Paths, Solver

MIN_CONFIDENCE = 0.3
LIKELY = 0.5
SETTLED = 0.75  # a plan this sure needs no second opinion from prose


class Asker:
    """Answers questions that have no options. The arguments are those of `tableilp ask`."""

    _corpus: Sequence[str | Path] = ()

    def __init__(
        self,
        tables: Paths | None = None,
        *,
        corpus: Paths = (),
        aligner: str = "auto",
        engine: str = "auto",
        model: str | Path | None = None,
        min_confidence: float = MIN_CONFIDENCE,
    ) -> None:
        solver = Solver(
            tables, corpus=corpus, solver="tableilp", aligner=aligner, engine=engine, model=model
        )
        self._prepare(solver, min_confidence, None)
        self._corpus = [corpus] if isinstance(corpus, str | Path) else list(corpus)

    @classmethod
    def using(
        cls, solver: Solver, min_confidence: float = MIN_CONFIDENCE, weights: Model | None = None
    ) -> "Asker":
        """Shares a solver's index and model, rather than loading them again."""
        asker = cls.__new__(cls)
        asker._prepare(solver, min_confidence, weights)
        return asker

    def _prepare(self, solver: Solver, min_confidence: float, weights: Model | None) -> None:
        if not 0 <= min_confidence <= 1:
            raise TableILPError("the least confidence must be a number from 0 to 1.")
        if not solver.config.builds_graphs or solver.config.search.method == "tables":
            solver = Solver.from_recipe(replace(solver.recipe, config=load_config("tableilp")))
        self.solver, self.min_confidence = solver, min_confidence
        self.finder = Finder(solver)
        self.weights = weights or shipped(solver.aligner.name)

    def define(self, term: str, length: int = LENGTH) -> Definition:
        """A profile of a term, of at most `length` characters."""
        definition = define(self.solver, self.finder.cells, _checked(term, "term"), length)
        return with_files(definition, self._corpus)

    def ask(self, question: str | Question) -> Reply:
        """A `Question`'s options are ignored."""
        id, text = ("q1", question) if isinstance(question, str) else (question.id, question.stem)
        if isinstance(question, Question) and question.problem and not text:
            raise TableILPError(question.problem)
        reading = self.finder.read(_checked(text, "question"))
        understood = understand(reading, self.weights.types, self.weights.entities)
        reply = Reply(id, text, understood.wording.form)
        if reading.query.stem.chunks:
            entity = likeliest_entity(reading, understood.entities)
            reply = about(reply, reading, understood.wording, entity)
            reply = replace(reply, answer_type=TYPES[int(understood.types.argmax())])
        planner = self.finder.planner(reading, understood.wording)
        if reply.form == Form.YES_NO:
            verdict = self._verdict(reading, understood, planner)
            return replace(reply, answers=[verdict], answer_type="yes or no")
        return self._answer(reply, reading, understood, planner)

    def attempt(self, question: Question) -> Reply:
        """Like `ask`, but a question that can't be answered gives a reply with an error."""
        try:
            return self.ask(question)
        except Exception as error:  # one question must not cost a long run
            return Reply(question.id, question.stem, error=problem(error))

    def _answer(
        self, reply: Reply, reading: Reading, understood: Understanding, planner: Planner | None
    ) -> Reply:
        """By a plan over the records or by the ranker, whichever is surer."""
        planned, sure, least = reply, 0.0, self.min_confidence
        if planner:
            planned, sure = from_records.answer(self.solver, self.weights, planner, reply, least)
        settled = sure > SETTLED and planned.answers
        if settled or not (candidates := self.finder.candidates(reading, understood)):
            return planned
        ranked = from_prose.answer(self.solver, self.weights, candidates, reply, least)
        if sure > SETTLED and _standing(ranked) < (True, LIKELY):
            return planned  # the records lack it, and a mere resemblance should not stand in
        return max(planned, ranked, key=_standing)

    def _verdict(
        self, reading: Reading, understood: Understanding, planner: Planner | None
    ) -> Answer:
        found = [*from_records.verdicts(self.solver, self.weights, planner)] if planner else []
        if all(each.confidence <= SETTLED for each in found):
            found += claims.verdicts(self.finder, self.weights, reading)
        best = max(found, key=lambda each: each.confidence, default=None)
        if not best or best.confidence < self.min_confidence:
            return Answer(NOT_STATED, round(1 - best.confidence, 4) if best else 0.5)
        agrees = (best.text == YES) != bool(understood.wording.denials)
        return replace(best, text=YES if agrees else NO, confidence=round(best.confidence, 4))


def _standing(reply: Reply) -> tuple[bool, float]:
    return bool(reply.answers), max(
        (e.confidence for e in reply.answers or reply.guesses), default=0
    )


def _checked(text: str, what: str) -> str:
    if not isinstance(text, str) or not text.strip():
        raise TableILPError(f"the {what} has no text. Write one.")
    if len(text) > MAX_STEM_LENGTH:
        raise TableILPError(
            f"the {what} is longer than {MAX_STEM_LENGTH:,} characters. Shorten it."
        )
    return text.strip()
