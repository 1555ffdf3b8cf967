"""What the matcher is told of a question and its rows, with a model that only knows equal words."""

from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from toy_model import write_model

from tableilp import Question, Solver
from tableilp.align.matching.comparison import Comparison
from tableilp.align.matching.network import judge, shapes
from tableilp.align.matching.words import BY_LEXICON, IN_CONTEXT, OPPOSED, QuestionText, Traits
from tableilp.align.measured import Measured
from tableilp.evaluation.networks.matcher import batches
from tableilp.evaluation.networks.tasks import Task
from tableilp.text.words import words

FILLER = [f"w{letter}{other}" for letter in "bcdfghjklm" for other in "bcdfghjklmnpqrt"]
SPEC = 'format = 1\n[cause]\nreads = "{cause} causes {effect}"\n'
ROWS = [
    ("hot air", "a change from the liquid to a gas"),
    ("the frost", "no growth of moss"),
    (" ".join(FILLER), "wind in the valley"),
    ("it", "them"),
]
VOCABULARY = [*words(" ".join(map(" ".join, ROWS))), "causes", "cold", "what", "rain"]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    write_model(folder := tmp_path_factory.mktemp("model"), sorted(set(VOCABULARY)))
    return folder


def solver_of(rows, folder, model):
    (folder / "tables.toml").write_text(SPEC)
    (folder / "cause.csv").write_text("\n".join(map(",".join, [("cause", "effect"), *rows])))
    return Solver(folder, model=model, solver="tableilp")


@pytest.fixture(scope="module")
def solver(tmp_path_factory, model):
    return solver_of(ROWS, tmp_path_factory.mktemp("tables"), model)


def read(solver, stem, sentence_with):
    text = QuestionText(solver.read(Question.of(stem, ["rain", "wind"])), Traits(solver.index))
    sentences = map(solver.index.row_sentence.text, range(solver.index.size))
    [row] = [number for number, each in enumerate(sentences) if sentence_with in each]
    return text, text.against(np.array([row]), solver.aligner.thesaurus.vectors)


@pytest.mark.parametrize(
    ("word", "place"), [("hot", 0), ("gas", 5), ("moss", 4), ("no", 2), ("valley", -1)]
)
def test_a_stored_vector_belongs_to_its_word(solver, word, place):
    _, row = read(solver, f"What {word} rain", f"{word}")
    likeness = row.likeness[:, 0, :, 0]
    assert likeness[IN_CONTEXT].argmax() == likeness[BY_LEXICON].argmax() == place % len(likeness.T)


def test_opposites_and_linking_words_are_seen(solver):
    text, row = read(solver, "What is cold from a liquid to the gas?", "hot")
    assert row.likeness[OPPOSED, 0, :, 0].tolist() == [1, 0, 0, 0, 0, 0]
    assert text.links[1:3].tolist() == row.links[0, 4:].tolist()
    assert len({-1, *text.links[1:3]}) == 3


def test_any_text_gets_finite_scores(solver):
    draw = Random(0)
    pieces = [*VOCABULARY[:30], "the", "of", "not", "?", "3", "é", "😀", "\ud83d", "\u200b"]
    for _ in range(60):
        stem, *options = (
            " ".join(["it", *draw.choices(pieces, k=draw.choice([0, 1, 3, 200]))])
            for _ in range(draw.randint(3, 6))
        )
        result = solver.solve(f"frost {stem}", options)
        assert sum(option.score for option in result.options) == pytest.approx(1, abs=1e-4)


def test_padding_for_training_changes_no_score(solver):
    questions = [
        Question.of(stem, options, key="A")
        for stem, options in [
            ("What does hot air cause?", ["gas", "moss"]),
            ("What does frost cause in the cold valley air?", ["no growth of moss", "wind"]),
        ]
    ]
    pool = SimpleNamespace(map=lambda work, items: [work(solver, each) for each in items])
    [batch] = batches(pool, [*map(Task, questions)], practice=False)
    padded = Comparison(*(each.astype("f4") for each in batch.comparison))
    draw = np.random.default_rng(0)
    weights = {name: draw.normal(0, 0.1, shape) for name, shape in shapes(padded).items()}
    weights |= {"mean": 0, "spread": 1}
    for question, scores in zip(questions, judge(np, weights, padded)):
        measured = Measured(solver.aligner.pool(solver.read(question))[0])
        alone = judge(np, weights, solver.aligner.matcher.shortlist(measured)[1])
        assert scores == pytest.approx(alone, abs=0.02)


def test_vectors_reused_after_an_edit_equal_new_ones(tmp_path, model, solver, monkeypatch):
    rows = [("cold rain", "frost"), *ROWS[1:]]
    reused = solver_of(rows, tmp_path, model).aligner.thesaurus.vectors
    monkeypatch.setenv("TABLEILP_CACHE", str(tmp_path / ".cache"))
    fresh = solver_of(rows, tmp_path, model).aligner.thesaurus.vectors
    np.testing.assert_equal(reused.contexts, fresh.contexts)
    np.testing.assert_equal(reused.rows(np.arange(4)), fresh.rows(np.arange(4)))
