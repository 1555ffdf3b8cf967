"""Odd questions are answered or refused, and never crash."""

import json

import pytest
from commands import TOOLS
from hypothesis import example, given, settings
from hypothesis import strategies as st
from toy_model import write_model

from tableilp import Question, Solver, TableILPError
from tableilp.exams.question import MAX_OPTION_LENGTH, MAX_OPTIONS, MAX_STEM_LENGTH
from tableilp.explain import records, text

PIECES = [
    *(
        "",
        " ",
        "?",
        "...",
        "(",
        "'s",
        "-",
        ";",
        "\n",
        "\0",
        "\x1b[0m",
        "\ud83d",
        "\u0301",
        "İ",
        "ß",
    ),
    *("🙂", "质量", "0", "007", "-1.5", "1e999", "1/0", "9" * 400, "½", "²", "٣", "5 kg", "100 °C"),
    *("not", "EXCEPT", "least", "most", "than", "because", "and", "from", "to", "by", "the"),
    *("Which", "tool", "measures", "mass", "balance", "ruler", "gram", "all of the above"),
]
TEXTS = st.one_of(
    st.lists(st.sampled_from(PIECES), max_size=7).map(" ".join),
    st.lists(st.sampled_from(PIECES), max_size=4).map("".join),
    st.text(max_size=12),
)


@pytest.fixture(scope="module", params=["tableilp lexical", "paper lexical", "ensemble semantic"])
def solver(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    (folder / "tool.csv").write_text(TOOLS)
    (folder / "unit.csv").write_text("quantity,unit,size\nmass,gram,5 kg\nlength,metre,007\n")
    name, aligner = request.param.split()
    write_model(folder / ".model", ["tool", "measures", "mass", "balance"])
    return Solver(folder, solver=name, aligner=aligner, model=folder / ".model")


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(TEXTS, st.lists(TEXTS, min_size=2, max_size=4))
@example("?", ["", ""])
@example("Which tool measures mass?", ["", "balance", "balance"])
@example("🙂", ["🙂", "!"])
@example("mass \ud83d", ["balance \ud83d", "ruler"])
@example("1", ["1", "1.0"])
def test_any_text(solver, stem, options):
    if not stem.strip():
        with pytest.raises(TableILPError, match="no text"):
            solver.solve(stem, options)
        return
    result = solver.solve(stem, options)
    assert [option.text for option in result.options] == options
    assert sum(option.score for option in result.options) == pytest.approx(1, abs=1e-4)
    assert len({(o.text, o.score, o.label in result.answer) for o in result.options}) == len(
        set(options)
    )
    json.dumps(records.record(result), allow_nan=False)
    shown = text.explanation(result, True) + text.why_not(result, "A") + records.csv_row(result)
    assert b"\x1b" not in shown.encode()


@pytest.mark.parametrize(
    ("stem", "options", "message"),
    [
        ("mass " * 1_000_000, ["a", "b"], "longer than 10,000 characters"),
        ("Which?", ["a", "b " * 1_000_000], "longer than 2,000 characters"),
        ("Which?", ["a"] * 10_000, "2 to 26 options, but this has 10000"),
        ("Which?", ["a"], "2 to 26 options"),
        ("Which?", "ab", "a list of texts"),
        ("mass " * 1_000_000 + "(A) a (B) b", None, "longer than"),
    ],
    ids=["stem", "option", "many", "few", "text", "inline"],
)
def test_past_a_limit_nothing_is_read(solver, stem, options, message, monkeypatch):
    monkeypatch.setattr(solver.aligner, "read", None)
    with pytest.raises(TableILPError, match=message):
        solver.solve(stem, options)


def test_at_the_limits_a_question_is_answered(solver):
    stem = ("It rains. " * MAX_STEM_LENGTH + "Which tool measures mass?")[-MAX_STEM_LENGTH:]
    options = [
        "balance",
        *(f"zork{n} ".ljust(MAX_OPTION_LENGTH, "z") for n in range(1, MAX_OPTIONS)),
    ]
    assert solver.solve(Question.of(stem, options)).options[0].support
