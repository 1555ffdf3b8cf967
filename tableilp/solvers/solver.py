"""The front door: load tables, ask, inspect the result."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np
from threadpoolctl import ThreadpoolController

from tableilp.align.aligner import Aligner
from tableilp.align.encoder import load_encoder
from tableilp.align.reading import Reading
from tableilp.arrays import Array
from tableilp.errors import TableILPError, problem
from tableilp.exams import Question, parse_question
from tableilp.ilp.engines import load_engine
from tableilp.ilp.program import Program
from tableilp.knowledge.corpus import Corpus, read_corpus
from tableilp.knowledge.index import Index
from tableilp.knowledge.store import BUILTIN, open_stores
from tableilp.solvers import ensemble
from tableilp.solvers.config import SolverConfig, load_config
from tableilp.solvers.ensemble import Opinions
from tableilp.solvers.ir import Source, ir_votes
from tableilp.solvers.pmi import pmi_votes
from tableilp.solvers.recipe import Recipe
from tableilp.solvers.result import OptionResult, Provenance, Result, Vote
from tableilp.solvers.scores import filled, softmax
from tableilp.solvers.table import TableSolver
from tableilp.solvers.terms import EXCEPTION
from tableilp.version import VERSION

Paths = str | Path | Sequence[str | Path]
_thread_pools = cache(ThreadpoolController)


def _listed(paths: Paths) -> list[str | Path]:
    return [paths] if isinstance(paths, str | Path) else list(paths)


def _digest(texts: Sequence[bytes]) -> str:
    return sha256(b"".join(sha256(text).digest() for text in texts)).hexdigest()[:16]


def text_order(question: Question) -> list[int]:
    """Options are worked on in the order of their text, so that their own order changes nothing."""
    return sorted(range(len(question.options)), key=lambda place: question.options[place].text)


def key_place(question: Question) -> int:
    """Where the right option stands in that order."""
    return [question.options[place].label for place in text_order(question)].index(
        question.key or ""
    )


class Solver:
    """Answers multiple-choice questions. The arguments are those of `tableilp solve`."""

    def __init__(
        self,
        tables: Paths | None = None,
        *,
        corpus: Paths = (),
        solver: str | Path | SolverConfig = "ensemble",
        aligner: str = "auto",
        engine: str = "auto",
        model: str | Path | None = None,
        min_confidence: float = 0.0,
    ) -> None:
        sources = _listed(tables or BUILTIN)
        recipe = Recipe(
            open_stores(sources),
            solver if isinstance(solver, SolverConfig) else load_config(solver),
            read_corpus(_listed(corpus)),
            set(sources) == {BUILTIN},
            aligner,
            str(model) if model else None,
            engine,
            min_confidence,
        )
        self._prepare(recipe)

    @classmethod
    def from_recipe(cls, recipe: Recipe) -> "Solver":
        solver = cls.__new__(cls)
        solver._prepare(recipe)
        return solver

    def _prepare(self, recipe: Recipe) -> None:
        config, engine = recipe.config, load_engine(recipe.engine)
        if not 0 <= recipe.min_confidence <= 1:
            raise TableILPError("the least confidence must be a number from 0 to 1.")
        self.index = index = Index(recipe.stores)
        aligns = config.builds_graphs and not config.search.exact_words
        encoder = load_encoder(recipe.aligner, recipe.model) if aligns else None
        self.encoder = encoder
        self.aligner = Aligner(index, encoder, config.search)
        config.check_aligner(self.aligner.name)
        self.recipe = replace(recipe, aligner=self.aligner.name)
        self.config = config
        self.tables = TableSolver(self.aligner, config, engine)
        self._blend = config.ensemble.get("any", {}) | config.ensemble.get(self.aligner.name, {})
        self.sources = [Source(index.passages, index.row_sentence)]
        if recipe.corpus:
            corpus = Corpus(recipe.corpus, index.morphology)
            self.sources.append(Source(corpus.passages, corpus.text))
            self.aligner.analyser.speller.other_stems = corpus.passages.terms
        self.provenance = Provenance(
            VERSION,
            config.name,
            self.aligner.name,
            recipe.engine,
            config.digest()[:16],
            index.digest[:16],
            config.trained.get(self.aligner.name) == self.tables_name,
            _digest(recipe.corpus) if recipe.corpus else "",
            recipe.min_confidence,
        )

    @property
    def tables_name(self) -> str:
        """Tells one body of tables from another, but not from itself after an edit to its rows."""
        names = "\n".join(schema.name for schema in self.index.schemas)
        return BUILTIN if self.recipe.builtin else sha256(names.encode()).hexdigest()[:16]

    @property
    def can_leave_out_rows(self) -> bool:
        """PMI only counts words, and the paper's solver has its own search for rows."""
        return self.config.method != "pmi" and self.config.search.method != "tables"

    def solve(
        self,
        question: str | Question,
        options: Sequence[str] | None = None,
        *,
        without: Iterable[tuple[str, int]] = (),
    ) -> Result:
        """Answer a `Question`, a stem with a list of options, or a text "stem (A) … (B) …".

        No graph, and no sentence of IR's, uses a row whose (table, line) is in `without`.
        """
        if isinstance(options, str):
            raise TableILPError("options must be a list of texts, not one text.")
        if isinstance(question, str):
            question = (
                parse_question(question)
                if options is None
                else Question.of(question, [str(option) for option in options])
            )
        reading = self.read(question)
        reading.without = self._switched_off(without)
        # The matrices are small, so further BLAS threads would only spin.
        with _thread_pools().limit(limits=1, user_api="blas"):
            return self._answer(question, reading)

    def _answer(self, question: Question, reading: Reading) -> Result:
        method, supports, votes = self.config.method, None, {}
        if method == "ensemble":
            opinions = self.opinions(reading)
            supports, votes = opinions.supports, {"ir": opinions.ir, "pmi": opinions.pmi}
        elif method == "tableilp":
            supports = self.tables.supports(reading)
        else:
            votes = {method: self._votes(method, reading)}
        if supports is not None:
            votes = {"tableilp": [Vote(s.objective if s else None) for s in supports]} | votes
        exception = reading.query.exception if EXCEPTION in self.tables.weights else ""
        turn = -self.tables.weights[EXCEPTION] if exception else 1.0
        own = turn * filled([vote.score for vote in next(iter(votes.values()))])
        scores = (
            turn * ensemble.logits(ensemble.features(opinions), self._blend)
            if method == "ensemble"
            else own
        )

        back = np.argsort(text_order(question)).tolist()
        chances = softmax(scores).round(6).tolist()
        evidence = any(map(ensemble.has_evidence, votes.values()))
        answer = _winners(question, scores[back]) if evidence else []
        confidence = max(chances) if evidence else 0.0
        abstained = evidence and confidence < self.recipe.min_confidence
        proven = _winners(question, own[back]) if any(supports or ()) else answer
        return Result(
            question,
            [] if abstained else answer,
            confidence,
            [
                OptionResult(
                    option.label,
                    option.text,
                    chances[place],
                    supports[place] if supports else None,
                    {member: each[place] for member, each in votes.items()},
                )
                for option, place in zip(question.options, back)
            ],
            self.provenance,
            exception,
            [] if abstained or set(answer) <= set(proven) else proven,
            abstained,
        )

    def _switched_off(self, rows: Iterable[tuple[str, int]]) -> frozenset[tuple[str, int]]:
        found = frozenset((table, line) for table, line in rows)
        if found and not self.can_leave_out_rows:
            raise TableILPError(f"the solver {self.config.name} cannot leave rows out.")
        for table, _ in found:
            if all(schema.name != table for schema in self.index.schemas):
                raise TableILPError(f"no table is called {table!r}. Name it as a cited row does.")
        return found

    def attempt(self, question: Question) -> Result:
        """Like `solve`, but a question that can't be answered gives a result with an error."""
        try:
            return self.solve(question)
        except Exception as error:  # one question must not cost a long run
            return Result(question, [], 0.0, [], self.provenance, error=problem(error))

    def solve_all(
        self, questions: Iterable[Question], workers: int | None = 1, cluster: str | None = None
    ) -> Iterator[Result]:
        """Results in the order of the questions. `workers=None` goes by the size of the job."""
        from tableilp.solvers.workers import Crew

        with Crew(self, workers, cluster) as crew:
            yield from crew.map(Solver.attempt, questions)

    def programs(self, question: Question) -> list[Program]:
        """Each option's integer program."""
        programs = self.tables.programs(self.read(question))
        return [programs[place] for place in np.argsort(text_order(question))]

    def read(self, question: Question) -> Reading:
        question.check()
        options = [question.options[place].text for place in text_order(question)]
        return self.aligner.read(question.stem, options)

    def opinions(self, reading: Reading, weights: Mapping[str, float] | None = None) -> Opinions:
        return Opinions(
            self.tables.supports(reading, weights),
            self._votes("ir", reading),
            self._votes("pmi", reading),
            ensemble.option_traits(reading),
            max(len(reading.query.stem.tokens), 1),
            bool(reading.query.exception),
        )

    def _votes(self, method: str, reading: Reading) -> list[Vote]:
        if method == "ir":
            rows, *corpus = self.sources
            rows = rows._replace(allows=reading.allows) if reading.without else rows
            return ir_votes(reading.query, [rows, *corpus], self.index.morphology)
        passages = [source.passages for source in self.sources]
        return pmi_votes(reading.query, passages, self.index.morphology)


def _winners(question: Question, scores: Array) -> list[str]:
    return [each.label for each, score in zip(question.options, scores) if score == scores.max()]
