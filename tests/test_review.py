"""Verdicts on a test's keys."""

from dataclasses import replace
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from benchmarks.review import plant, with_key
from tableilp.explain.review import Verdict, review
from tests import scenes
from tests.commands import OWN, desk, refusal, tableilp  # noqa: F401

TEST = """\
1. Which tool measures mass? (A) ruler (B) balance
Answer: B
2. Which tool measures length? (A) ruler (B) violin
Answer: B
3. Who composed operas? (A) Verdi (B) Rodin
Answer: A
"""


@pytest.fixture(scope="module")
def solver(tmp_path_factory):
    return scenes.scene_solver(tmp_path_factory.mktemp("tables"))


@pytest.mark.parametrize(
    ("chances", "key", "verdict"),
    [
        ((0.8, 0.1, 0.1), "A", Verdict.SUPPORTED),
        ((0.8, 0.1, 0.1), "C", Verdict.RIVAL),
        ((0.8, 0.1, 0.1), None, Verdict.KEYLESS),
        ((0.7, 0.1, 0.2), "C", Verdict.UNCOVERED),
        ((0.5, 0.1, 0.4), "A", Verdict.TWO),
        ((0.5, 0.1, 0.4), "C", Verdict.TWO),
        ((0.55, 0.05, 0.4), "B", Verdict.RIVAL),
        ((0.36, 0.3, 0.34), "A", Verdict.UNCOVERED),
    ],
)
def test_the_verdict_follows_the_probabilities(solver, chances, key, verdict):
    result = solver.solve(scenes.TIE)
    options = [replace(option, score=chance) for option, chance in zip(result.options, chances)]
    assert review(with_key(replace(result, options=options, answer=["A"]), key)).verdict == verdict


def test_a_tie_names_both_answers(solver):
    verdict, reason, _ = review(with_key(solver.solve(scenes.TIE), "C"))
    assert verdict == Verdict.TWO
    assert '(A) "clock" and (C) "stopwatch"' in reason


def test_no_key_is_doubted_without_a_row(solver):
    assert review(with_key(solver.solve(scenes.UNKNOWN), "A")).verdict == Verdict.UNCOVERED


def test_the_odd_one_out_is_backed_by_the_other_options(solver):
    verdict, _, cited = review(with_key(solver.solve(scenes.ODD_ONE), "B"))
    assert (verdict, {option.label for option in cited}) == (Verdict.SUPPORTED, {"A", "C"})


def test_the_command_gives_a_line_a_record_or_a_report():
    Path("test.txt").write_text(TEST)
    expected = ["Key supported", "Another option better supported", "Not covered"]
    status, out, err = tableilp("review", "test.txt", *OWN)
    assert status == 0
    assert [line.split("  ")[1].split(".")[0] for line in out.splitlines()] == expected
    assert 'The key is (B) "violin", but the tables point to (A) "ruler".' in out
    assert "Another option better supported: 1. Not covered: 1. Key supported: 1." in err
    records = tableilp("review", "test.txt", *OWN, "--format", "jsonl").records
    assert [each["review"]["verdict"] for each in records] == expected
    tableilp("review", "test.txt", *OWN, "-o", "review.html")
    page = BeautifulSoup(Path("review.html").read_text("utf-8"), "html.parser")
    assert [badge.text for badge in page.select("h2 .badge")] == expected
    assert [link["href"] for link in page.select("#score a")] == ["#item-2"]
    assert page.select_one("#item-2 ul.grounds small").text == "tool, line 2"


def test_the_test_itself_is_never_overwritten():
    assert "Write elsewhere" in refusal("review", "exam.jsonl", *OWN, "-o", "exam.jsonl")


def test_planting_changes_a_tenth_of_the_keys(solver):
    planted, rest = plant([with_key(solver.solve(scenes.LOOKUP), "B")] * 30, seed=1)
    assert [each.credit for each in planted + rest] == [0] * 3 + [1] * 27
