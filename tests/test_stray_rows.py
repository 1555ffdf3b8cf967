"""Rows that merely share a word with the question stay out of its proof."""

import pytest

from tableilp import Solver

SPEC = """format = 1
[kind]
reads = "{thing} is a kind of {kind}"
[use]
reads = "{tool} is used to {use}"
[action]
reads = "{actor} {action} {object}"
"""
PROSE = {
    "kind": "thing,kind\nfeather,object\ncushion,object\ntrowel,spade\nrake,tool\nspade,tool",
    "use": "tool,use\nspade,dig holes in soil\nrake,gather leaves\ncushion,soften a hard object",
    "action": "actor,action,object\nowl,hunts,mice\nfarmer,hides the winter grain beside,spade",
}
MEALS = "animal,eats,weight (kg)\nsnake,mice,9\nrabbit,leaves,2"
FREE = dict.fromkeys(("idle-text", "sideways-join", "common-join", "join", "row"), 0.0)


@pytest.fixture
def solver(write_tables):
    folder = write_tables(**PROSE, meals=MEALS)
    (folder / "tables.toml").write_text(SPEC)
    return Solver(folder, solver="tableilp", aligner="lexical")


def paths(solver, stem, options):
    reading = solver.aligner.read(stem, options)
    evidence = solver.aligner.evidence(reading, solver.tables.weights | FREE)[0]
    return {
        tuple(solver.index.row(row).cells[0] for row in path.rows): dict(path.terms)
        | {name: x for join in path.joins for name, x in evidence.joins[join].terms.items()}
        for path in evidence.paths
    }


def test_a_link_that_says_only_what_is_needed_pays_nothing_for_idle_text(solver):
    found = paths(solver, "What is a trowel for?", ["to dig holes", "to gather leaves"])
    assert not {"idle-text", "sideways-join"} & {*found["trowel", "spade"]}


def test_a_link_pays_for_the_cells_that_nothing_matches(solver):
    found = paths(solver, "What does a farmer do?", ["dig holes", "gather leaves"])
    assert found["farmer", "spade"]["idle-text"] == pytest.approx(1 / 3)


def test_two_things_of_one_kind_are_no_chain(write_tables):
    things = ("feather", "cushion", "cup", "coin", "stone", "nail", "shoe", "brick")
    folder = write_tables(
        **PROSE | {"kind": "thing,kind\n" + "".join(f"{each},object\n" for each in things)}
    )
    (folder / "tables.toml").write_text(SPEC)
    solver = Solver(folder, solver="tableilp", aligner="lexical")
    found = paths(solver, "What is a feather?", ["a cushion", "a spade"])
    assert found["feather", "cushion"]["sideways-join"] == 1


def terms_of(result, option):
    return {term.name for term in result.options[option].support.terms}


def test_a_record_that_shares_one_word_is_read_as_a_sentence(solver):
    stem = "A gardener must gather the fallen leaves from a lawn with which tool?"
    result = solver.solve(stem, ["rabbit", "rake"])
    assert result.answer == ["B"]
    assert not {"record", "record-values", "record-path"} & terms_of(result, 0)


@pytest.mark.parametrize(
    ("stem", "rival", "term"),
    [
        ("Which animal eats mice?", "owl", "record-path"),
        ("Whose favourite snack in the garden is mice?", "rabbit", "record-values"),
        ("Which of these is said to be heavier than 5 kg?", "owl", "comparison"),
    ],
)
def test_a_question_put_to_the_records_is_answered_from_them(solver, stem, rival, term):
    result = solver.solve(stem, ["snake", rival])
    assert result.answer == ["A"]
    assert {"record", term} <= terms_of(result, 0)
