"""The tuned MiniLM. These tests need its download, and those of training need torch too."""

from hashlib import sha256
from random import Random

import numpy as np
import pytest

from tableilp import Question, Solver, bundled, read_exam
from tableilp.align import tuning
from tableilp.align.encoder import FILES, Encoder, load_encoder
from tableilp.align.matching.words import Traits
from tableilp.evaluation.networks import matcher
from tableilp.evaluation.networks.readings import reading_of
from tableilp.evaluation.networks.tasks import Task
from tableilp.solvers.workers import Crew

TOOLS = {
    "thermometer": "temperature",
    "barometer": "air pressure",
    "ruler": "length",
    "balance": "mass",
    "stopwatch": "time",
}


@pytest.fixture(scope="module")
def encoder():
    return load_encoder("auto") or pytest.skip("MiniLM cannot be downloaded here")


def solver_of(tools, write_tables):
    folder = write_tables(use="\n".join(["tool,quantity", *map(",".join, tools.items())]))
    spec = 'format = 1\n[use]\nreads = "a {tool} is used to measure {quantity}"\n'
    (folder / "tables.toml").write_text(spec)
    return Solver(folder)


def question_on(quantity, tool):
    options = [tool, *(other for other in TOOLS if other != tool)][:4]
    return Question.of(
        f"Which instrument would a student use to find {quantity}?", options, key="A"
    )


def test_neighbours_in_a_batch_move_no_vector(encoder):
    texts = [
        option.text
        for q in read_exam(bundled.folder("questions") / "grade4.jsonl")
        for option in q.options
    ]
    Random(0).shuffle(texts)
    for text, together in zip(texts, encoder.encode(texts)):
        np.testing.assert_equal(encoder.encode([text])[0], together)


def test_only_the_pinned_model_is_corrected(encoder):
    model = (encoder.folder / FILES[0]).read_bytes()
    assert tuning.tuned(model, sha256(model).hexdigest()) not in (None, model)
    assert tuning.tuned(model, sha256(model + b" ").hexdigest()) is None


@pytest.mark.parametrize("shift", [0, 1, 2])
def test_rows_outweigh_what_the_encoder_has_learned(encoder, write_tables, shift):
    quantities = [*TOOLS.values()]
    tools = dict(zip(TOOLS, quantities[shift:] + quantities[:shift]))
    solver = solver_of(tools, write_tables)
    for tool, quantity in tools.items():
        assert solver.solve(question_on(quantity, tool)).answer == ["A"], quantity


def test_what_training_writes_is_what_answering_reads(encoder, write_tables, monkeypatch, tmp_path):
    pytest.importorskip("torch")
    from tableilp.evaluation.networks.encoder import tune

    solver = solver_of(TOOLS, write_tables)
    tasks = [Task(question_on(quantity, tool)) for tool, quantity in TOOLS.items()]
    readings = [reading_of(solver, task) for task in tasks]
    learned = tune(encoder, Traits(solver.index), readings * 100, readings)
    with np.load(tuning.FILE) as shipped:
        assert {n: a.shape for n, a in learned.items()} == {n: a.shape for n, a in shipped.items()}
    np.savez(tmp_path / "tuning.npz", **learned)
    monkeypatch.setattr(tuning, "FILE", tmp_path / "tuning.npz")
    monkeypatch.setenv("TABLEILP_CACHE", str(tmp_path))
    one, other = (
        each.embed("a ruler measures length") for each in (encoder, Encoder(encoder.folder))
    )
    assert 0.5 < one @ other < 0.999

    with Crew(solver, 1) as crew:
        [lesson] = matcher.batches(crew, tasks[:1], practice=False)
    assert np.isfinite(matcher.fit([lesson])["row"]).all()
