"""`tableilp solve`: formats, totals, and the views of an answer."""

import csv
import io
import json
import re
from pathlib import Path

import highspy
import pytest
from commands import MASS, OWN, desk, item, refusal, tableilp  # noqa: F401

from tableilp import Solver, __version__, read_exam

MIXED = """\
1. Which tool measures mass? (A) ruler (B) balance
2. Which tool measures length? (A) ruler (B) clock
3. Which tool measures colour? (A) ruler
4. Explain why the sky is blue.
5. Which tool measures time? (A) clock (B) clock

Answer key
1. B
2. B
3. A
5. A
"""


def test_one_question_shows_its_proof():
    status, out, err = tableilp("solve", "-q", MASS, *OWN)
    assert (status, err) == (0, "")
    assert re.search(r"Answer: \(B\) balance  \[confidence [01]\.\d\d, uncalibrated\]", out)
    assert "tool: balance, measures: mass.  (tools/tool.csv, line 3)" in out
    assert "lexical aligner" in out


def test_an_exam_gets_a_line_a_question_and_a_total():
    status, out, _ = tableilp("solve", "exam.jsonl", *OWN)
    *lines, total = out.splitlines()
    assert [line.split()[:3] for line in lines] == [
        [f"t{n}", "right", f"({label})"] for n, label in enumerate("ABCD")
    ]
    assert (status, total) == (0, "Score: 4 of 4 (100.0%), lexical aligner.")
    assert tableilp("solve", "exam.jsonl", "--explain", *OWN).out.count("tool.csv, line") >= 4


def test_verbose_terms_add_up_to_the_score():
    out = tableilp("solve", "-q", MASS, "-v", *OWN).out
    score = float(re.search(r"Score (\S+), proven optimal", out)[1])
    terms = re.findall(r"^ +([+-]\d+\.\d{4})  [a-z-]+$", out, re.MULTILINE)
    assert sum(map(float, terms)) == pytest.approx(score)


def test_jsonl_holds_the_promised_fields():
    ran = tableilp("solve", "exam.jsonl", "--format", "jsonl", *OWN)
    assert [(r["id"], r["answer"]) for r in ran.records] == [
        (f"t{n}", [label]) for n, label in enumerate("ABCD")
    ]
    record = ran.records[1]
    option = record["options"][1]
    support = option["support"]
    assert (option["label"], option["text"]) == ("B", "balance")
    assert option["score"] == record["confidence"]
    assert sum(each["score"] for each in record["options"]) == pytest.approx(1, abs=1e-5)
    assert support["status"] == "optimal"
    assert {"question", "option"} <= {edge["kind"] for edge in support["edges"]}
    assert [(row["table"], row["line"], row["sentence"]) for row in support["rows"]] == [
        ("tool", 3, "tool: balance, measures: mass")
    ]
    assert sum(term["value"] for term in support["terms"]) == pytest.approx(support["objective"])
    assert (record["version"], record["aligner"]) == (__version__, "lexical")
    assert record["calibrated"] is False
    assert all(re.fullmatch("[0-9a-f]{16}", record[h]) for h in ("tables_hash", "solver_hash"))
    assert ran.err == "Score: 4 of 4 (100.0%), lexical aligner.\n"


def test_csv_and_leaderboard():
    Path("more.jsonl").write_text(item("x", "Who wrote Hamlet?", ["Marlowe", "Shakespeare"]))
    arguments = ("solve", "exam.jsonl", "more.jsonl", *OWN, "--format")
    rows = list(csv.DictReader(io.StringIO(tableilp(*arguments, "csv").out)))
    assert [row["answer_text"] for row in rows] == ["ruler", "balance", "thermometer", "clock", ""]
    assert rows[1]["proof"] == "tool: balance, measures: mass (tools/tool.csv:3)"
    assert tableilp(*arguments, "leaderboard").out == "t0,A\nt1,B\nt2,C\nt3,D\nx,A;B\n"


@pytest.mark.parametrize("format", ["text", "jsonl", "csv", "leaderboard"])
def test_a_file_holds_what_the_screen_would_show(format):
    shown = tableilp("solve", "exam.jsonl", "--format", format, *OWN).out
    status, out, err = tableilp("solve", "exam.jsonl", "-o", f"out.{format}", *OWN)
    assert (status, out, err) == (0, "", "Score: 4 of 4 (100.0%), lexical aligner.\n")
    assert Path(f"out.{format}").read_text() == shown
    assert tableilp("solve", "exam.jsonl", "-o", "-", "--format", format, *OWN).out == shown
    assert not list(Path().glob("*.partial"))


def test_a_bad_question_gets_a_record_counts_as_wrong_and_sets_the_status():
    Path("mixed.txt").write_text(MIXED)
    ran = tableilp("solve", "mixed.txt", "--format", "jsonl", *OWN)
    assert ran.status == 1
    assert [r["answer"] for r in ran.records] == [["B"], ["A"], [], [], ["A", "B"]]
    assert [r["credit"] for r in ran.records] == [1, 0, 0, None, 0.5]
    assert ran.records[2]["error"].startswith("mixed.txt, line 3: found no options")
    assert ran.records[3]["needs_person"]
    assert ran.err.startswith(
        "Score: 1.5 of 4 (37.5%), 1 without a key, 1 in error, 1 not answered"
    )


def test_a_fault_in_one_question_does_not_lose_the_run(monkeypatch):
    solve = Solver.solve
    monkeypatch.setattr(Solver, "solve", lambda s, q: 1 / 0 if q.id == "t1" else solve(s, q))

    results = list(Solver("tools", aligner="lexical").solve_all(read_exam("exam.jsonl")))
    assert [result.credit for result in results] == [1, 0, 1, 1]
    assert "ZeroDivisionError" in results[1].error


def test_why_not_sets_the_loser_beside_the_winner():
    asked = "Which tool measures mass in Zembla? (A) ruler (B) balance"
    out = tableilp("solve", "-q", asked, "--why-not", "a", *OWN).out
    why = out[out.index("Why not (A) ruler?") :]
    assert re.search(r'covers .*"mass".*"Zembla"', why)
    assert "(B) balance is not beaten" in tableilp("solve", "-q", MASS, "--why-not", "B", *OWN).out


def test_why_not_without_any_answer_names_the_unknown_words():
    asked = "Who wrote Hamlet? (A) Marlowe (B) Shakespeare"
    assert (
        'covers "wrote" and "Hamlet"' in tableilp("solve", "-q", asked, "--why-not", "B", *OWN).out
    )


def test_why_not_lists_the_terms_that_differ():
    Path("tools/tool.csv").write_text("tool,measures\nruler,length\nbalance,small mass\nscale,mass")
    asked = "Which tool measures a small mass? (A) scale (B) balance"
    out = tableilp("solve", "-q", asked, "--why-not", "A", "--solver", "tableilp", *OWN).out
    loser, winner = map(float, re.search(r"^ +score +(\S+) +(\S+)$", out, re.MULTILINE).groups())
    assert "Terms that differ" in out
    assert loser < winner


def test_why_not_passes_over_an_exam_question_without_that_label():
    Path("more.jsonl").write_text(item("x", "Which tool measures mass?", ["ruler", "balance"]))
    status, out, _ = tableilp("solve", "more.jsonl", "exam.jsonl", "--why-not", "D", *OWN)
    assert (status, out.count("has no option D"), out.count("Why not (D)")) == (0, 1, 3)


def test_show_model_prints_each_program_by_family():
    out = tableilp("solve", "-q", MASS, "--show-model", *OWN).out
    assert re.findall("Program for (.*)", out) == ["(A) ruler", "(B) balance"]
    for family in Solver("tools", aligner="lexical").config.families:
        assert re.search(rf"^{family} \(\d+\): \w", out, re.MULTILINE)


@pytest.mark.parametrize("suffix", ["lp", "mps"])
def test_an_exported_model_has_the_reported_optimum(suffix):
    asked = f"{MASS} (C) zzyzx"
    ran = tableilp("solve", "-q", asked, "--export-model", f"m.{suffix}", "--format", "jsonl", *OWN)
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.readModel(f"m-B.{suffix}")
    highs.run()
    objective = ran.records[0]["options"][1]["support"]["objective"]
    assert highs.getObjectiveValue() == pytest.approx(objective, abs=1e-3)
    assert "balance" not in Path(f"m-B.{suffix}").read_text()
    assert "no row bears on (C)" in ran.err
    assert not list(Path().glob("*partial*"))


def test_exported_models_of_an_exam_are_numbered():
    tableilp("solve", "exam.jsonl", "--export-model", "m.lp", *OWN)
    assert {"m-1-A.lp", "m-2-B.lp", "m-4-D.lp"} <= {path.name for path in Path().iterdir()}


def test_min_confidence_abstains():
    Path("two.jsonl").write_text(item("x", "Which tool measures mass?", ["balance"] * 2, "A"))
    arguments = ("solve", "two.jsonl", *OWN, "--format", "jsonl", "--min-confidence")
    low, high = (tableilp(*arguments, least).records[0] for least in (0.5, 0.6))
    assert (low["answer"], low["abstained"], low["credit"]) == (["A", "B"], False, 0.5)
    assert (high["answer"], high["abstained"], high["credit"]) == ([], True, 0)


def test_a_corpus_answers_what_the_tables_cannot():
    Path("notes.txt").write_text("The glorp lives in caves. The snib lives in trees.\n")
    asked = (
        "solve",
        "-q",
        "Where does the glorp live? (A) trees (B) caves",
        "--solver",
        "ir",
        *OWN,
    )
    assert "No answer" in tableilp(*asked).out
    out = tableilp(*asked, "--corpus", "notes.txt").out
    assert "Answer: (B) caves" in out
    assert '"The glorp lives in caves."' in out


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"1. {MASS}".encode())))
    assert tableilp("solve", "-", "--format", "leaderboard", *OWN).out == "1,B\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "name an exam"),
        (("nowhere.jsonl",), "cannot read nowhere.jsonl"),
        (("exam.jsonl", "nowhere.jsonl"), "cannot read nowhere.jsonl"),
        (("-q", "No options here"), "found no options"),
        (("-q", MASS, "--why-not", "Z"), "Choose from: A, B"),
        (("-q", MASS, "--why-not", "A", "--format", "csv"), "need --format text"),
        (("-q", MASS, "--show-model", "--solver", "ir"), "builds no graphs"),
        (("-q", MASS, "--export-model", "m.txt"), "ends in .lp or .mps"),
        (("-q", MASS, "--export-model", "no/m.lp"), "its folder does not exist"),
        (("-q", MASS, "-o", "no/out.txt"), "its folder does not exist"),
        (("-q", MASS, "-o", "tools"), "it is a folder"),
        (("-q", MASS, "--resume"), "--resume needs"),
        (("-q", MASS, "--resume", "-o", "-", "--format", "jsonl"), "--resume needs"),
        (("-q", MASS, "--engine", "abacus"), "Choose from: auto, highs"),
        (("-q", MASS, "--solver", "oracle"), "Choose from: ensemble"),
        (("-q", MASS, "--aligner", "psychic"), "Choose from: auto, semantic"),
        (("-q", MASS, "--tables", "nowhere"), "no tables at nowhere"),
        (("-q", MASS, "--corpus", "nowhere"), "cannot read nowhere"),
        (("-q", MASS, "--engine", "pulp:abacus"), "PuLP solver 'abacus'"),
    ],
)
def test_refusals(arguments, message):
    assert message in refusal("solve", *OWN, *arguments)


@pytest.mark.parametrize(
    "options", [("--explain", "-v", "--show-model", "--why-not", "A"), ("--format", "csv"), ()]
)
def test_escape_codes_and_markup_stay_text(options):
    code = "\x1b[2J[bold]"
    Path("tools/tool.csv").write_text(f"tool,measures\nruler,length\nbalance {code},mass\n")
    stem = f"Which tool {code} measures mass?"
    Path("odd.jsonl").write_text(item(f"id{code}", stem, ["ruler", f"balance {code}"]))
    _, out, err = tableilp("solve", "odd.jsonl", *options, *OWN)
    assert "\x1b" not in out + err
    assert r"balance \x1b[2J[bold]" in out
    assert "\x1b" not in refusal("solve", f"missing{code}", *OWN)


def test_formulas_stay_text_in_csv_and_unchanged_in_jsonl():
    stem = "=1+1 Which tool measures mass?"
    Path("odd.jsonl").write_text(item("@id", stem, ["ruler", "+balance"]))
    _, row = csv.reader(io.StringIO(tableilp("solve", "odd.jsonl", "--format", "csv", *OWN).out))
    assert row[:4] == ["'@id", f"'{stem}", "B", "'+balance"]
    assert json.loads(tableilp("solve", "odd.jsonl", "--format", "jsonl", *OWN).out)["stem"] == stem
