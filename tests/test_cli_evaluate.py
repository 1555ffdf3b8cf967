"""`tableilp evaluate`, `perturb` and `train`."""

import re
from pathlib import Path

import pytest
from commands import (  # noqa: F401
    MEASURES,
    OWN,
    TOOLS,
    desk,
    exam,
    finished,
    item,
    refusal,
    started,
    tableilp,
)

from tableilp import Solver, read_exam
from tableilp.evaluation.overlap import fingerprint
from tableilp.solvers.config import load_config

PERTURB = ("perturb", "exam.jsonl", "--tables", "tools")


def board(out):
    """The cells of each solver's line."""
    rows = (re.split(r"\s{2,}", line) for line in out.splitlines() if line.endswith("  lexical"))
    return {name: cells for name, *cells in rows}


def test_scores_misses_and_errors():
    wrong = item("odd", "Which tool measures mass?", MEASURES, "A")
    Path("exam.jsonl").write_text(exam(8) + wrong + "{broken\n" + item("x", "Why?", ["a", "b"]))
    status, out, err = tableilp("evaluate", "exam.jsonl", "--misses", *OWN)
    assert (status, err) == (1, "exam.jsonl: left out 1 question without a key.\n")
    assert out.startswith("exam.jsonl: 10 questions\n")
    assert board(out)["ensemble"][:2] == ["80.0", "49.0 to 94.3"]
    assert re.search(r"odd  B at [\d.]+, key A  Which tool.*\n  q10  exam.jsonl, line 10", out)


def test_a_chain_needs_joins():
    Path("tools/home.csv").write_text("animal,island\nglimmet,Ondrel\nbrindlop,Pashwick\n")
    Path("tools/sea.csv").write_text("island,sea\nOndrel,Tavish\nPashwick,Quennock\n")
    stem, seas = "In which sea is the island of the {}?", ["Tavish", "Quennock"]
    keys = {"glimmet": "A", "brindlop": "B"}
    Path("chains.jsonl").write_text("".join(item(a, stem.format(a), seas, keys[a]) for a in keys))
    names = ("one-row", "no-joins", "no-relations", "exact-words")
    ablations = [word for name in names for word in ("--ablate", name)]
    status, out, _ = tableilp("evaluate", "chains.jsonl", "--solver", "tableilp", *ablations, *OWN)
    scores = [float(cells[0]) for cells in board(out).values()]
    assert list(board(out)) == ["tableilp", *(f"tableilp, {name}" for name in names)]
    assert (status, scores[0], scores[3:]) == (0, 100, [100, 100])
    assert max(scores[1:3]) <= 50


def test_against_lists_what_an_edit_fixed_and_broke():
    # The second exam has the first one's ids, for other questions.
    Path("other.jsonl").write_text(item("t0", "Which tool measures time?", MEASURES, "D"))
    exams, table = ("exam.jsonl", "other.jsonl"), Path("tools/tool.csv")
    table.write_text(TOOLS.replace("ruler,length", "clock,length"))
    tableilp("solve", *exams, "-o", "before.jsonl", *OWN)
    table.write_text(TOOLS.replace("balance,mass", "clock,mass"))
    first, second, _ = tableilp("evaluate", *exams, "--against", "before.jsonl", *OWN).out.split(
        "\n\n"
    )
    assert first.splitlines()[-4:] == [
        "Fixed: 1",
        "  t0  D to A, key A  Which tool measures length?",
        "Broken: 1",
        "  t1  B to D, key B  Which tool measures mass?",
    ]
    assert second.endswith("Fixed: 0\nBroken: 0")


def test_variants_against_their_original():
    tableilp(*PERTURB, "--kind", "shuffle", "--variants", 2, "-o", "variants.jsonl")
    with Path("variants.jsonl").open("a") as file:
        file.write(item("t0~typos-1", "Whxch?", ["zork", "quux"], "A"))
    out = tableilp("evaluate", "variants.jsonl", "--original", "exam.jsonl", *OWN).out
    assert "ensemble, shuffle (8): 100.0 to 100.0, relative drop 0.0%" in out
    assert "ensemble, typos (1): 100.0 to 0.0, relative drop 100.0%" in out


def test_explanations_against_gold():
    Path("gold.tsv").write_text("id\trows\nt0\tu0|CENTRAL u9|GROUNDING\tREADY\nt1\tu3|CENTRAL\n")
    arguments = ("evaluate", "exam.jsonl", "--explanations", "gold.tsv", *OWN)
    assert "the cited rows have no UID" in tableilp(*arguments).err
    rows = (f"{tool},{what},u{n}\n" for n, (tool, what) in enumerate(MEASURES.items()))
    Path("tools/tool.csv").write_text("tool,measures,[SKIP] UID\n" + "".join(rows))
    out = tableilp(*arguments).out
    assert "ensemble (2 questions): precision 50.0%, recall 33.3%" in out
    assert "BM25 (2 questions): precision 50.0%, recall 33.3%" in out


def test_overlap_with_the_training_questions_is_warned_of():
    seen = " ".join(map(fingerprint, read_exam("exam.jsonl")[:3]))
    Path("mine.toml").write_text(f'base = "tableilp"\n[trained]\nquestions = "{seen}"')
    assert tableilp("evaluate", "exam.jsonl", *OWN).err == ""
    err = tableilp("evaluate", "exam.jsonl", "--solver", "mine.toml", *OWN).err
    assert err.startswith("warning: exam.jsonl shares 3 questions with the training questions")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("evaluate", "keyless.jsonl"), "has no answer keys"),
        (("evaluate", "--ablate", "luck"), "Choose from: one-row"),
        (("evaluate", "--solver", "ir", "--ablate", "one-row"), "nothing to ablate"),
        (("evaluate", "--against", "exam.jsonl"), "exam.jsonl, line 1: this is no result"),
        (("evaluate", "--against", "binary"), "binary: this is not plain text"),
        (("evaluate", "--against", "results.jsonl"), "answer no question of exam.jsonl"),
        (("evaluate", "--original", "other.jsonl"), "has its id or stem in the original"),
        (("evaluate", "--explanations", "exam.jsonl"), "cover no question of exam.jsonl"),
        (("train", "-o", "no/mine.toml"), "its folder does not exist"),
        (("train", "-o", "mine.toml", "--solver", "ir"), "no weights to learn"),
        (("train", "-o", ".", "--solver", "ensemble.toml"), "Write elsewhere"),
    ],
)
def test_refusals_come_before_any_work(arguments, message, monkeypatch):
    Path("keyless.jsonl").write_text(item("x", "Why?", ["a", "b"]))
    Path("other.jsonl").write_text(item("x", "Why?", ["a", "b"], "A"))
    Path("results.jsonl").write_text('{"id": "t0", "stem": "Why?", "answer": []}')
    Path("binary").write_bytes(b"%PDF-1.7")
    Path("ensemble.toml").write_text('base = "ensemble"')
    monkeypatch.setattr(Solver, "read", None)
    status, out, err = tableilp(*arguments, "exam.jsonl", *OWN)
    assert (status, out) == (2, "")
    assert message in err


def test_perturb_depends_only_on_the_seed_and_the_question():
    ran = tableilp(*PERTURB)
    with started(*PERTURB, env={"PYTHONHASHSEED": "1"}) as process:
        assert finished(process) == ran
    kinds = ("distractors", "shuffle", "typos", "irrelevant")
    assert [r["id"] for r in ran.records] == [f"t{n}~{k}-1" for n in range(4) for k in kinds]
    assert tableilp(*PERTURB, "--seed", 1).out != ran.out
    Path("exam.jsonl").write_text(exam(4).splitlines()[-1])
    assert tableilp(*PERTURB, "--kind", "typos").records == [ran.records[-2]]


def test_perturb_names_a_bad_question_and_goes_on():
    Path("exam.jsonl").write_text(exam(1) + "{broken\n" + exam(2))
    ran = tableilp(*PERTURB, "--kind", "shuffle")
    assert (ran.status, len(ran.records)) == (1, 3)
    assert ran.err.startswith("error: exam.jsonl, line 2")
    assert "Choose from: distractors" in refusal(*PERTURB, "--kind", "luck")


@pytest.mark.parametrize(("output", "file"), [("mine.toml",) * 2, ("own", "own/ensemble.toml")])
def test_train_writes_a_solver_that_is_calibrated_on_these_tables(output, file, monkeypatch):
    monkeypatch.setattr("tableilp.evaluation.training.WORLDS", range(1))
    Path("own").mkdir()
    status, _, err = tableilp("train", "exam.jsonl", "-o", output, "--rounds", 1, *OWN)
    assert (status, err.splitlines()[-1]) == (0, f"Wrote {file}")
    trained, shipped = load_config(file), load_config("ensemble")
    assert trained.weights["lexical"] != shipped.weights["lexical"]
    assert trained.weights["semantic"] == shipped.weights["semantic"]
    solve = ("solve", "exam.jsonl", "--solver", file, "--format", "jsonl", *OWN)
    assert [(r["credit"], r["calibrated"]) for r in tableilp(*solve).records] == [(1, True)] * 4
    assert "shares 4 questions" in tableilp("evaluate", "exam.jsonl", "--solver", file, *OWN).err
    Path("tools/more.csv").write_text("animal,eats\nglimmet,quennock\n")
    assert not tableilp(*solve).records[0]["calibrated"]
