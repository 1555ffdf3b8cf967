"""The shipped tables and weights together, with both aligners."""

import pytest

from tableilp import Solver, bundled, read_exam
from tableilp.align.encoder import load_encoder

MONTHS = ["June", "March", "December", "September"]
SEASONS = [
    ("In {}, the longest period of daylight occurs during which month?", True),
    ("In which month is the shortest day in {}?", False),
    ("In {}, the shortest night occurs during which month?", True),
    ("During which month does {} have its longest night?", False),
]
NORTHERN = ["New York State", "New York", "Japan", "Turkey", "the United Kingdom", "South Dakota"]
SOUTHERN = ["New Zealand", "Australia", "Chile", "South Africa"]


@pytest.fixture(scope="module", params=["lexical", "semantic"])
def solver(request):
    if request.param == "semantic" and not load_encoder("auto"):
        pytest.skip("MiniLM cannot be downloaded here")
    return Solver(aligner=request.param)


@pytest.mark.parametrize(("wording", "june_in_the_north"), SEASONS)
def test_daylight_follows_the_hemisphere(solver, wording, june_in_the_north):
    for place in NORTHERN + SOUTHERN:
        result = solver.solve(wording.format(place), MONTHS)
        expected = "A" if (place in NORTHERN) == june_in_the_north else "C"
        assert result.answer == [expected], place


def test_the_daylight_proof_is_three_joined_rows(solver):
    support = solver.solve(SEASONS[0][0].format("New York State"), MONTHS).options[0].support
    tables = [row.table.rpartition("/")[2] for row in support.rows]
    assert tables == ["hemisphere", "daylight", "season_event"]
    assert [edge.source.text for edge in support.edges if edge.kind == "join"] in (
        ["Northern Hemisphere", "summer solstice"],
        ["summer solstice", "Northern Hemisphere"],
    )


def test_a_misspelling_is_repaired(solver):
    options = ["barometer", "thermometer", "ruler", "balance"]
    assert solver.solve("Which tool measures temperatrue?", options).answer == ["B"]


def test_the_bundled_exam_is_mostly_right(solver):
    results = list(solver.solve_all(read_exam(bundled.folder("questions") / "grade4.jsonl")))
    assert len(results) == 40
    assert sum(result.credit for result in results) >= 28
    assert {result.provenance.aligner for result in results} == {solver.aligner.name}


def test_the_practice_questions_are_a_sound_exam():
    paths = (bundled.folder("questions") / "practice").glob("*/*.tsv")
    questions = [question for path in paths for question in read_exam(path)]
    assert len(questions) > 10_000
    assert [each.id for each in questions if each.problem or not each.key] == []
