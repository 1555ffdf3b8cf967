"""The front door for open questions: load tables, then `ask` or `define`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from tableilp.ask import focus, proving
from tableilp.ask.alignment import MATCHED
from tableilp.ask.candidates import Candidates
from tableilp.ask.claims import check_claim
from tableilp.ask.defining import LENGTH, define, with_files
from tableilp.ask.finder import Finder
from tableilp.ask.model import Model, shipped
from tableilp.ask.ranker import rank
from tableilp.ask.result import NOT_STATED, Answer, Definition, Reply
from tableilp.ask.selection import Selector, Trail
from tableilp.ask.understanding import TYPES, Form, asked_property, main_entity, read_wording
from tableilp.errors import TableILPError, unexpected
from tableilp.exams import Question
from tableilp.exams.question import MAX_STEM_LENGTH
from tableilp.ilp.support import CitedRow, Support
from tableilp.solvers.config import load_config
from tableilp.solvers.solver import Paths, Solver

MIN_CONFIDENCE = 0.3
GUESSES = 3
BY_SCHEMA = 0.5  # the least confidence of an answer that the tables' structure forces
ASIDE = 10.0  # puts a walk out of the running, unless all are such
PROVEN = 12  # answers that get a graph; the rest of a longer list cite their rows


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
        reply = Reply(id, text, read_wording(reading).form)
        if candidates := self.finder.candidates(reading, self.weights):
            understood = candidates.understanding
            reply = replace(
                reply,
                entity=main_entity(reading, understood),
                property=asked_property(reading, understood),
                answer_type=TYPES[int(understood.types.argmax())],
            )
        if reply.form == Form.YES_NO:
            verdict = check_claim(self.finder, self.weights, reading)
            if not verdict or verdict.confidence < self.min_confidence:
                verdict = Answer(NOT_STATED, 1 - verdict.confidence if verdict else 0.5)
            verdict = replace(verdict, confidence=round(verdict.confidence, 4))
            return replace(reply, answers=[verdict], answer_type="yes or no")
        return self._answer(reply, candidates) if candidates else reply

    def attempt(self, question: Question) -> Reply:
        """Like `ask`, but a question that can't be answered gives a reply with an error."""
        try:
            return self.ask(question)
        except TableILPError as error:
            problem = str(error)
        except Exception as error:  # one question must not cost a long run
            problem = unexpected(error)
        return Reply(question.id, question.stem, error=problem)

    def _answer(self, reply: Reply, candidates: Candidates) -> Reply:
        scores = rank(self.weights.ranker, candidates)
        scores -= ASIDE * focus.is_about_another(candidates)
        scores -= ASIDE * ~named if (named := focus.in_named_column(candidates)).any() else 0
        spelled = focus.spelled_numbers(candidates) if reply.form == Form.COUNT else []
        if spelled:  # they take the lead together, in their own order
            scores[spelled] += scores.max() - scores[spelled].max()
            scores[np.setdiff1d(np.arange(len(scores)), spelled)] = -np.inf
        lines = proving.finalists(candidates, scores, [])
        weighed = proving.weigh(self.weights, proving.prove(self.solver, candidates, scores, lines))
        if reply.form == Form.COUNT and (
            spelled or candidates.measures["number"][weighed[0][0].line]
        ):
            reply = replace(reply, form=Form.SINGLE)  # a cell states how many
        if focus.follows_from_schema(candidates, weighed[0][0]):
            weighed[0] = (*weighed[0][:2], max(weighed[0][2], BY_SCHEMA))
        proven = [self._proven(candidates, proof, chance) for proof, _, chance in weighed]
        top, top_score, confidence = weighed[0]
        exact, countable = proving.is_exact(candidates, top.line), _is_countable(candidates, top)
        if confidence < self.min_confidence or (reply.form == Form.COUNT and not countable):
            return replace(reply, guesses=proven[:GUESSES])
        near = [i for i, each in enumerate(weighed) if each[1] > top_score - proving.MARGIN]
        if reply.form == Form.SINGLE and (spelled or not countable):
            return replace(reply, answers=[proven[i] for i in near])
        # In prose, one relation may be spread over the tables of several subjects.
        selector, trails = Selector(candidates), dict[int, Trail]()
        for place in near[: 1 if exact else None]:
            trails = selector.select(weighed[place][0].line) | trails
        if not trails and reply.form != Form.COUNT:
            return replace(reply, guesses=proven[:GUESSES])
        known = {int(candidates.value[p.line]): a for (p, _, _), a in zip(weighed, proven)}
        members = self._members(reply.question, trails, known, proven[0].confidence)
        if reply.form != Form.COUNT:
            return replace(reply, answers=members)
        rows = tuple(dict.fromkeys(row for member in members for row in member.rows))
        count = Answer(str(len(members)), proven[0].confidence, rows)
        return replace(reply, answers=[count], members=members, answer_type="number")

    def _proven(self, candidates: Candidates, proof: proving.Proof, confidence: float) -> Answer:
        cell, rows = candidates.walks.answer[proof.line], candidates.cited(proof.line)
        text = proof.text + self.finder.cells.unit_of(cell)
        return _answer(text, confidence, rows, proof.support, self.finder.cells.alternatives(cell))

    def _members(
        self, question: str, trails: dict[int, Trail], known: dict[int, Answer], confidence: float
    ) -> list[Answer]:
        """All that the query selects: those already proven first, then the others by their text."""
        cells, index = self.finder.cells, self.solver.index
        places, members = {value: place for place, value in enumerate(known)}, []
        texts = {value: cells.written(trail[-1], value) for value, trail in trails.items()}
        ordered = sorted(trails, key=lambda v: (places.get(v, len(places)), texts[v]))
        fresh = [value for value in ordered[:PROVEN] if value not in known]
        graphs = {value: answer.support for value, answer in known.items()}
        if fresh:
            graphs |= zip(fresh, proving.supports(self.solver, question, [texts[v] for v in fresh]))
        for value in ordered:
            cell, graph = trails[value][-1], graphs.get(value)
            rows = tuple(map(cells.cite, index.cell_row[list(trails[value][::2])].tolist()))
            plain = index.column_plain[index.cell_column[cell]]
            others = [texts[value]] if plain else cells.alternatives(cell)
            text = texts[value] + cells.unit_of(cell)
            members.append(_answer(text, confidence, rows, graph, others))
        return members


def _answer(
    text: str,
    confidence: float,
    rows: tuple[CitedRow, ...],
    graph: Support | None,
    others: list[str],
) -> Answer:
    """A complete proof may add rows, as where two names lead to the answer together."""
    if graph and graph.complete and proving.matching(graph, rows):
        rows = graph.rows
    return Answer(
        text, round(confidence, 4), rows, graph or None, tuple(o for o in others if o != text)
    )


def _is_countable(candidates: Candidates, proof: proving.Proof) -> bool:
    """Whether other rows can be held to the same conditions. A loose match in prose gives none."""
    whole_row = candidates.measures["side-worst"][proof.line] > MATCHED
    return bool(
        candidates.measures["plain"][proof.line] or (whole_row and not proof.features["inexact"])
    )


def _checked(text: str, what: str) -> str:
    if not isinstance(text, str) or not text.strip():
        raise TableILPError(f"the {what} has no text. Write one.")
    if len(text) > MAX_STEM_LENGTH:
        raise TableILPError(
            f"the {what} is longer than {MAX_STEM_LENGTH:,} characters. Shorten it."
        )
    return text.strip()
