"""The engines against enumeration and against each other, and model files read back."""

import re
from functools import cache
from itertools import chain, product

import highspy
import numpy as np
import pulp
import pytest
from handmade import edge, evidence, header, join, path, solutions

from tableilp import Question, Solver, TableILPError
from tableilp.ilp.constraints import PATH_FAMILIES, PUBLISHED
from tableilp.ilp.engines import Matrix, Status, branching, load_engine, pulp_solvers
from tableilp.ilp.listing import describe, export
from tableilp.ilp.objective import PRECISION
from tableilp.ilp.program import Program
from tableilp.ilp.settings import Limits

SECONDS = 20.0
TABLES = {
    "animal": """
        animal,habitat,food
        polar bear,arctic tundra,seals
        arctic fox,arctic tundra,lemmings
        camel,sandy desert,thorny shrubs
        toucan,rain forest,fruit
        jaguar,rain forest,deer
    """,
    "climate": """
        habitat,climate
        arctic tundra,freezing
        sandy desert,scorching
        rain forest,humid
    """,
    "coat": """
        climate,coat
        freezing,thick fur
        scorching,pale fur
        humid,thin fur
    """,
}
QUESTIONS = [
    Question.of("Which food does the arctic fox eat in the tundra?", ["lemmings", "seals", "moss"]),
    Question.of("Which coat suits a polar bear or a camel?", ["thick fur", "thin fur"]),
]
open_engine = cache(load_engine)
pytestmark = pytest.mark.filterwarnings("ignore:PULP_CBC_CMD is deprecated")


@pytest.fixture(params=["auto", "highs", "scip", "cpsat", "pulp:HiGHS", "pulp:cbc"])
def engine(request):
    try:
        return open_engine(request.param)
    except TableILPError:
        if request.param != "pulp:cbc":
            raise
        pytest.skip("CBC is not installed")


@pytest.fixture(params=["tableilp", "paper"])
def programs(request, write_tables):
    solver = Solver(tables=write_tables(**TABLES), solver=request.param, aligner="lexical")
    found = [each for question in QUESTIONS for each in solver.programs(question)]
    return [program for program in found if program.evidence.rows]


def matrix_of(gains, rows, upper, equal=False):
    rows = np.array(rows, dtype=float).reshape(len(upper), len(gains))
    upper = np.array(upper, dtype=float)
    return Matrix(
        np.array(gains, dtype=float),
        np.append(0, (rows != 0).sum(axis=1).cumsum()).astype(np.int32),
        rows.nonzero()[1].astype(np.int32),
        rows[rows != 0],
        np.where(equal, upper, -np.inf),
        upper,
    )


def random_matrix(seed, size=12, height=8):
    """A matrix, and its optimum by enumeration. Large gains close together expose a loose gap."""
    random = np.random.default_rng(seed)
    rows = random.integers(-2, 4, (height, size)) * (random.random((height, size)) < 0.5)
    upper, equal = random.integers(0, 5, height), random.random(height) < 0.12
    gains = random.integers(-1, 3, size) * 100_000 + random.integers(-5, 6, size)
    points = np.array(list(product((0, 1), repeat=size)))
    totals = points @ rows.T
    allowed = np.where(equal, totals == upper, totals <= upper).all(axis=1)
    return matrix_of(gains, rows, upper, equal), max((points @ gains)[allowed], default=None)


RANDOM = [random_matrix(seed) for seed in range(25)]


def optimum(engine, matrix):
    status, chosen = engine(matrix, SECONDS)
    assert status == (Status.UNSUPPORTED if chosen is None else Status.OPTIMAL)
    if chosen is None:
        return None
    assert matrix.allows(chosen)
    return matrix.gains @ chosen


def test_random_matrices_match_enumeration(engine):
    expected = [best for _, best in RANDOM]
    assert 0 < expected.count(None) < len(expected) / 2
    assert [optimum(engine, matrix) for matrix, _ in RANDOM] == expected


@pytest.mark.parametrize("effort", [0, 200])
def test_a_program_handed_on_keeps_its_optimum(monkeypatch, effort):
    monkeypatch.setattr(branching, "EFFORT", effort)
    assert [optimum(branching.solve, matrix) for matrix, _ in RANDOM] == [b for _, b in RANDOM]


@cache
def tiny_programs():
    question = [edge(0, 0, 0), edge(1, 0, 0), edge(1, 1, 0), header(2, 1, row=0)]
    option = [edge(0, 0, 1), edge(0, 10, 11)]
    paths = [path([0], [], question[0], option[0]), path([1, 10], [0], question[2], option[1])]
    chained = evidence(question, option, [join((1, 1), (10, 10))], paths=paths)
    lookup = evidence([*question[:2], header(2, 1)], option[:1], short_options=True)
    cases = []
    for (found, families), (row, link) in product(
        [(chained, ["one-option", *PATH_FAMILIES]), (lookup, PUBLISHED)],
        [(-0.4, 1.0), (-2.0, 0.3), (0.7, -0.5)],
    ):
        weights = {"row": row, "edge": link, "join": -0.1, "near-tokens": 1, "which-used": 1.5}
        program = Program(found, families, Limits(), weights)
        gains = program.matrix.gains
        admitted = solutions(len(gains), chain(*program.constraints.values()))
        cases.append((program, max(gains[list(active)].sum() for active in admitted)))
    return cases


def test_tiny_programs_match_enumeration(engine):
    for program, best in tiny_programs():
        assert optimum(engine, program.matrix) == best


def test_engines_agree_on_real_programs(engine, programs):
    expected = [optimum(branching.solve, program.matrix) for program in programs]
    assert len(set(expected) - {None}) > 1
    assert [optimum(engine, program.matrix) for program in programs] == expected


@pytest.mark.parametrize(
    ("matrix", "best"),
    [
        pytest.param(matrix_of([3, -2, 0], [], []), 3, id="no constraints"),
        pytest.param(matrix_of([0, 0], [[1, 1]], [1], True), 0, id="no gains"),
        pytest.param(matrix_of([-3, -2], [[-1, -1]], [-1]), -2, id="negative optimum"),
        pytest.param(matrix_of([1, 1], [[0, 0], [1, 1]], [0, 1]), 1, id="empty sum"),
        pytest.param(matrix_of([1, 1], [[0, 0]], [-1]), None, id="empty sum infeasible"),
        pytest.param(matrix_of([1, 1], [[-1, -1]], [-3]), None, id="infeasible"),
        pytest.param(matrix_of([1, 1], [[2, 2]], [1], True), None, id="only fractions feasible"),
    ],
)
def test_degenerate_programs(engine, matrix, best):
    assert optimum(engine, matrix) == best


@pytest.mark.parametrize("seconds", [0.0, 1e-4])
def test_no_time_claims_nothing_false(engine, programs, seconds):
    real = [(each.matrix, optimum(branching.solve, each.matrix)) for each in programs]
    for matrix, best in RANDOM[:8] + real:
        status, chosen = engine(matrix, seconds)
        assert (chosen is not None) == (status in (Status.OPTIMAL, Status.FEASIBLE))
        assert status != Status.UNSUPPORTED or best is None
        assert chosen is None or matrix.allows(chosen)
        assert status != Status.OPTIMAL or matrix.gains @ chosen == best


@pytest.mark.parametrize(("name", "choice"), [("simplex", "cpsat"), ("pulp:simplex", "HiGHS")])
def test_an_unknown_engine_lists_the_choices(name, choice):
    with pytest.raises(TableILPError, match=f"'simplex'.*{choice}"):
        load_engine(name)


@pytest.mark.parametrize("installed", ["PULP_CBC_CMD", "COIN_CMD"])
def test_cbc_is_found_under_the_names_of_pulp_3_and_4(monkeypatch, installed):
    monkeypatch.setattr(pulp, "listSolvers", lambda onlyAvailable: ["HiGHS", installed])
    assert pulp_solvers.find("cbc") == installed


def optimum_of_file(file):
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 1)
    highs.setOptionValue("mip_rel_gap", 0.0)
    assert highs.readModel(str(file)) != highspy.HighsStatus.kError
    highs.run()
    if highs.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
        return None
    assert highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return round(highs.getObjectiveValue() * PRECISION)


@pytest.mark.parametrize("suffix", [".lp", ".mps"])
def test_a_model_file_has_the_same_optimum_and_no_user_text(programs, tmp_path, suffix):
    written = " ".join([*TABLES, *TABLES.values(), "eat suits moss"])
    private = set(re.findall("[a-z]+", written))
    unanswerable = Program(evidence([edge(0, 0, 0)]), PUBLISHED, Limits(), {"edge": 1})
    file = tmp_path / f"model{suffix}"
    for program in [*programs, unanswerable]:
        export(program, file)
        assert optimum_of_file(file) == optimum(branching.solve, program.matrix)
        assert not private & set(re.findall("[a-z]+", file.read_text().lower()))


def test_a_model_file_needs_a_known_suffix(tmp_path):
    program, _ = tiny_programs()[0]
    with pytest.raises(TableILPError, match=r"\.lp or \.mps"):
        export(program, tmp_path / "model.txt")
    assert not list(tmp_path.iterdir())


def test_a_listing_reads_as_algebra():
    found = evidence([edge(0, 0, 0), edge(0, 0, 1)])
    families = ["one-option", "token-degree", "question-used"]
    lines = describe(Program(found, families, Limits(), {"edge": 0.5, "row": -1}))
    assert [line.strip() for line in lines if line.startswith(" ")] == [
        "-1.0000 row_0",
        '+0.5000 question_edge_0  "word0"',
        '+0.5000 question_edge_1  "word0"',
        "option = 1",
        "question_edge_0 + question_edge_1 <= 2 token_0",
        "1 <= token_0",
    ]
