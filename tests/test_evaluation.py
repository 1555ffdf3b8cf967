"""The statistics against known values, and the variants of a question."""

from dataclasses import replace
from pathlib import Path

import pytest
from commands import MEASURES, desk  # noqa: F401
from openpyxl import Workbook
from scipy.stats import binomtest

from tableilp import Question, Solver
from tableilp.errors import TableILPError
from tableilp.evaluation import comparing, scoring
from tableilp.evaluation.ablation import ablate
from tableilp.evaluation.overlap import fingerprint
from tableilp.evaluation.perturb import KINDS, variant
from tableilp.evaluation.scoring import Mark
from tableilp.solvers.config import load_config

MASS = Question.of("Which tool measures mass?", list(MEASURES), key="B")


def marks(credits, confidences=None):
    return [
        Mark(f"q{n}", f"stem {n}", ["A"], "A", credit, confidence, [], None)
        for n, (credit, confidence) in enumerate(zip(credits, confidences or [0.5] * len(credits)))
    ]


@pytest.mark.parametrize(("right", "count"), [(0, 10), (1, 1), (8, 10), (81, 263), (40, 40)])
def test_the_interval_is_wilsons(right, count):
    expected = binomtest(right, count).proportion_ci(method="wilson")
    low, high = scoring.interval(marks([1] * right + [0] * (count - right)))
    assert (low, high) == pytest.approx(tuple(expected), abs=1e-4)
    assert 0 <= low < high <= 1


@pytest.mark.parametrize(("wins", "losses"), [(1, 0), (5, 0), (9, 3), (20, 35), (4, 4)])
def test_the_paired_test_is_mcnemars_without_ties(wins, losses):
    one, other = (
        marks([1] * wins + [0] * losses + [1, 0]),
        marks([0] * wins + [1] * losses + [1, 0]),
    )
    exact = binomtest(wins, wins + losses).pvalue
    assert scoring.paired_p(one, other) == pytest.approx(exact, abs=0.01)


def test_the_paired_test_weighs_ties():
    # Of the eight sums ±1 ±0.5 ±0.5, two reach 2 in size.
    assert scoring.paired_p(marks([1, 0.5, 0.5]), marks([0] * 3)) == pytest.approx(0.25, abs=0.02)
    assert scoring.paired_p(marks([1, 0]), marks([1, 0])) == 1


def test_calibration_and_coverage():
    scored = marks([0, 1, 1, 0.5], [0.92, 1.0, 0.35, 0.5])
    assert scoring.accuracy(scored) == 0.625
    assert scoring.calibration_error(scored) == pytest.approx((0.92 + 0.65 + 0) / 4)
    assert [scoring.accuracy_at(scored, share) for share in (0.25, 0.5, 1)] == [1, 0.5, 0.625]


def test_precision_and_recall_are_over_all_rows():
    cited = [(["a", "b"], {"a", "c", "d"}), (["e"], {"e", "f"}), ([], {"g"})]
    assert comparing.overlap_with_gold(cited) == (2 / 3, 2 / 6)


def test_variants_find_their_originals_by_id_or_by_stem():
    wrong, right = marks([0, 1])
    variants = [wrong._replace(id="q1~typos-1"), right._replace(id="x", stem=" stem  0")]
    assert comparing.against_originals(variants, [wrong, right]) == {
        "typos": (1, 0, 1),
        "all": (0, 1, 1),
    }


def test_a_fingerprint_ignores_labels_distractors_and_case():
    same = Question.of("which tool  measures MASS", ["balance", "spoon"], "other", "A")
    assert fingerprint(same) == fingerprint(MASS) != fingerprint(replace(MASS, key="A"))


def test_any_family_can_be_dropped():
    config = load_config("tableilp")
    for family in config.families:
        lesser = ablate(config, family)
        assert set(config.families) - set(lesser.families) == {family}
        assert Solver("tools", solver=lesser, aligner="lexical").solve(MASS).options[1].support


@pytest.mark.parametrize("kind", KINDS)
def test_a_variant_differs_and_keeps_its_answer(kind):
    solver = Solver("tools", solver="ir")
    question = Question.of("Which tool is wholly for mass?", ["spoon", "balance"], key="B")
    for number in range(30):
        made = variant(solver, question, kind, number, seed=0)
        assert (made.stem, made.options) != (question.stem, question.options)
        assert [each.label for each in made.options] == ["A", "B"]
        assert [each.label for each in made.options if each.text == "balance"] == [made.key]


@pytest.mark.parametrize("last", ["all of the above", "both A and B"])
def test_options_that_name_places_are_not_shuffled(last):
    question = Question.of("Which is a tool?", ["ruler", "clock", last], key="C")
    assert variant(Solver("tools", solver="ir"), question, "shuffle", 1, seed=0) is None


GOLD = {"t0": {"u0", "u9"}, "t1": {"u3", "u4"}}


@pytest.mark.parametrize(
    "text",
    [
        "t0,u0|A u9|B\nt1,u3|A u4|B",
        "Gold\nid;rows\nt0;u0|A u9|B\nt1;u3|A u4|B\nt2;",
        '"t0"\t"u0|A\nu9|B"\n"t1"\t"u3|A u4|B"',
        "rows\tstatus\tQuestionID\nu0|A u9|B\tREADY\tt0\nu3|A u4|B\tREADY\tt1",
        "no\tid\trows\n1\tt0\tu0|A u9|B\n2\tt1\tu3|A u4|B",
        " t0 \tu0 | A, u9 | B\nt1\tu3|A\nt1\tu4|B",
    ],
)
def test_gold_as_people_save_it(text):
    Path("gold.tsv").write_text(text)
    assert comparing.read_gold(Path("gold.tsv")) == GOLD


def test_gold_in_a_workbook():
    book = Workbook()
    for row in (["t0", "u0|A u9|B"], ["t1", "u3|A u4|B"]):
        book.active.append(row)
    book.save("gold.xlsx")
    assert comparing.read_gold(Path("gold.xlsx")) == GOLD


@pytest.mark.parametrize(
    ("line", "cause"), [("t1 u3|A", "found no question's id"), ("t1\t<b>u3|A", "'<b>u3' is no UID")]
)
def test_a_gold_line_that_would_be_misread_is_refused(line, cause):
    Path("gold.tsv").write_text(f"t0\tu0|A\n{line}")
    with pytest.raises(TableILPError, match=f"line 2: {cause}"):
        comparing.read_gold(Path("gold.tsv"))


def test_earlier_answers_that_were_edited(caplog):
    path = Path("before.jsonl")
    path.write_text(
        '{"id": 1, "answer": ["A"]}\n{"id": 1, "answer": "10"}\n{"id": 2, "answer": [2]}'
    )
    assert comparing.read_answers(path) == {("1", None): ["10"], ("2", None): ["2"]}
    assert "line 2: 1 is answered again" in caplog.text
    path.write_text('{"id": 1, "answer": "A;B"}')
    with pytest.raises(TableILPError, match=r"line 1: .* a list as its answer"):
        comparing.read_answers(path)
