"""Open questions, on tables small enough to read here."""

import json
import subprocess
import sys

import numpy as np
import pytest
from commands import tableilp

from tableilp import Asker, Solver, TableILPError
from tableilp.ask.model import FOLDER, Model, shipped
from tableilp.ask.ranker import cross_attention
from tableilp.ask.training.choice import fit_choices
from tableilp.ask.understanding import read_wording

CROWD = [f"Walker{number}" for number in range(90)]
TABLES = {
    "lives_in": "person,town\nAlda,Brenton\nBoris,Carvel\nCleo,Brenton\nDavor,Dunmow\n"
    + "".join(f"{name},Eskby\n" for name in CROWD),
    "town_rivers": "town,river\nBrenton,Ouse\nCarvel,Tamar\nEskby,Tamar\n",
    "reports_to": "employee,boss\nAlda,Boris\nBoris,Cleo\nCleo,Davor\n",
    "planets": "planet,has_rings,moons\nZorn,yes,14\nQuill,no,2\nVesk,yes,27\nMarn,no,1\n",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    for name, text in TABLES.items():
        (folder / f"{name}.csv").write_text(text)
    return folder


@pytest.fixture(scope="module")
def asker(folder):
    return Asker(folder, aligner="lexical")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("In which town does Boris live?", ["Carvel"]),
        ("Which river flows past the town where Alda lives?", ["Ouse"]),
        ("Who does Boris report to?", ["Cleo"]),
        ("Who reports to Boris?", ["Alda"]),
        ("Who lives in Brenton?", ["Alda", "Cleo"]),
        ("Which planets have rings?", ["Vesk", "Zorn"]),
        ("Which planets have more than 10 moons?", ["Vesk", "Zorn"]),
        ("How many planets have rings?", ["2"]),
        ("How many moons does Vesk have?", ["27"]),
        ("How many persons live in Eskby?", ["90"]),
        ("Does Alda live in Brenton?", ["yes"]),
        ("Does Alda live in Carvel?", ["no"]),
        ("Does Alda report to Boris?", ["yes"]),
        ("Does Boris report to Alda?", ["no"]),
        ("Which planets do not have rings?", ["Marn", "Quill"]),
        ("Which planet has the most moons?", ["Vesk"]),
        ("Does Quill have rings?", ["no"]),
        ("Does Zorn have rings?", ["yes"]),
        ("Does Ximena live in Carvel?", ["not stated"]),
        ("In which town does Ximena live?", []),
        ("What is the salary of Alda?", []),
        ("Which river flows past the town where Davor lives?", []),
        ("???", []),
    ],
)
def test_answers(asker, question, expected):
    assert sorted(answer.text for answer in asker.ask(question).answers) == expected


def test_an_answer_has_its_rows_and_a_complete_proof(asker):
    reply = asker.ask("Which river flows past the town where Alda lives?")
    (answer,) = reply.answers
    assert [(row.table, row.line) for row in answer.rows] == [("lives_in", 2), ("town_rivers", 2)]
    assert answer.support.complete
    assert 0.5 < answer.confidence <= 1
    assert (reply.entity, reply.form) == ("Alda", "single")


def test_a_list_is_not_cut_to_the_search_beam(asker):
    reply = asker.ask("List the persons who live in Eskby.")
    assert sorted(answer.text for answer in reply.answers) == sorted(CROWD)
    assert all(answer.text in answer.rows[0].cells for answer in reply.answers)


@pytest.mark.parametrize(
    ("question", "form", "head"),
    [
        ("Which planets have rings?", "list", ["planets"]),
        ("Which of these planets is cold?", "single", ["planets"]),
        ("What eats grass?", "single", ["eats"]),
        ("How many moons does Vesk have?", "count", ["moons"]),
        ("What is Alda's town?", "single", ["town"]),
        ("The town in which Alda lives has which river?", "single", ["river"]),
        ("Do you know which town Alda lives in?", "single", ["town"]),
        ("Which Brenton person is tall?", "single", ["person"]),
        ("Is Zorn cold?", "yes-no", []),
        ("Is Zorn hot or cold?", "single", []),
        ("Alda lives in ____.", "single", []),
    ],
)
def test_the_form_and_the_head_are_read(asker, question, form, head):
    reading = asker.finder.read(question)
    wording = read_wording(reading)
    assert wording.form == form
    assert [reading.query.stem.chunks[place].text for place in wording.head] == head


def test_a_solver_that_builds_no_graphs_can_be_shared(folder):
    asker = Asker.using(Solver(folder, solver="ir", aligner="lexical"))
    assert asker.ask("In which town does Boris live?").answers[0].text == "Carvel"


@pytest.mark.parametrize("text", ["", "  ", "why " * 3000])
def test_bad_questions_are_refused(asker, text):
    with pytest.raises(TableILPError, match="the question"):
        asker.ask(text)


def test_the_command_ignores_options_and_writes_jsonl(folder, tmp_path):
    exam = tmp_path / "exam.jsonl"
    stem = "In which town does Boris live?"
    records = [
        {"id": "bare", "question": {"stem": stem, "choices": []}},
        {"id": "misled", "question": stem, "choices": ["Brenton", "Dunmow"]},
    ]
    exam.write_text("\n".join(map(json.dumps, records)))
    ran = tableilp("ask", exam, "--tables", folder, "--aligner", "lexical", "--format", "jsonl")
    assert ran.status == 0
    assert [(r["id"], r["answers"][0]["text"]) for r in ran.records] == [
        ("bare", "Carvel"),
        ("misled", "Carvel"),
    ]
    assert ran.records[0]["answers"][0]["rows"][0]["line"] == 3


def test_the_command_explains_and_declines(folder):
    own = ("--tables", folder, "--aligner", "lexical")
    assert (
        "lives_in.csv, line 3" in tableilp("ask", "-q", "In which town does Boris live?", *own).out
    )
    declined = tableilp("ask", "-q", "What is the salary of \x1b[2J Alda?", *own).out
    assert "No answer" in declined
    assert "\x1b" not in declined
    assert tableilp("ask", *own).status == 2


def test_answering_does_not_import_training(folder):
    code = (
        "import sys, tableilp; tableilp.Asker(sys.argv[1], aligner='lexical').ask('Who is Alda?');"
        "sys.exit('torch' in sys.modules or 'tableilp.ask.training' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, folder], check=False).returncode == 0


def test_weights_are_small_and_survive_saving(tmp_path):
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 5_000_000
    model = shipped("semantic")
    model.save(tmp_path / "copy.npz")
    copy = Model.load(tmp_path / "copy.npz")
    assert copy.confidence == model.confidence
    assert np.array_equal(copy.ranker["word"], model.ranker["word"])


def test_attention_ignores_padding():
    random, weights = np.random.default_rng(0), shipped("semantic").ranker
    words, aspects = random.normal(0, 0.05, (1, 5, 384)), random.normal(0, 0.05, (1, 3, 4, 384))
    padded = cross_attention(np, weights, words, np.array([[1, 1, 1, 0, 0.0]]), aspects)
    assert padded == pytest.approx(
        cross_attention(np, weights, words[:, :3], np.ones((1, 3)), aspects)
    )


def test_a_fitted_choice_gives_the_observed_odds():
    choices = [([{"x": 1.0}, {}], [won, not won]) for won in [True] * 30 + [False] * 10]
    assert fit_choices(choices, 0.0).probability({"x": 1.0}) == pytest.approx(0.75, abs=1e-3)


def test_two_workers_ask_as_one(folder, tmp_path):
    exam = tmp_path / "open.csv"
    exam.write_text("question\n" + "In which town does Boris live?\nWho is Zed?\n" * 12)
    arguments = ("ask", exam, "--tables", folder, "--aligner", "lexical", "--format", "jsonl")
    one, two = (tableilp(*arguments, "--workers", workers) for workers in (1, 2))
    assert one == two
    assert [bool(record["answers"]) for record in two.records] == [True, False] * 12
