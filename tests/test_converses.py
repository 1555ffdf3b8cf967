"""A comparison holds one way round, however the question words it."""

import pytest

from tableilp import Solver

SPEC = """format = 1
[comparison]
reads = "{thing} is {comparison} than {other}"
relations = [["thing", "exceeds", "other"]]
"""
ROWS = "thing,comparison,other\nVesk,larger,Orlim\nTarn,larger,Vesk\nOrlim,hotter,Tarn\n"


@pytest.fixture(scope="module")
def solver(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    (folder / "tables.toml").write_text(SPEC)
    (folder / "comparison.csv").write_text(ROWS)
    return Solver(folder, aligner="lexical")


@pytest.mark.parametrize(
    ("stem", "right", "wrong"),
    [
        ("Compared to Vesk, Orlim is", "smaller", "larger"),
        ("Compared with Orlim, Vesk is", "larger", "smaller"),
        ("Orlim is ____ than Vesk.", "smaller", "larger"),
        ("Which is larger than Vesk?", "Tarn", "Orlim"),
        ("Which is smaller than Vesk?", "Orlim", "Tarn"),
        ("Vesk is larger than", "Orlim", "Tarn"),
        ("Vesk is smaller than", "Tarn", "Orlim"),
        ("How does Orlim differ?", "It is smaller than Vesk.", "It is larger than Vesk."),
    ],
)
def test_the_converse_holds_and_the_reverse_does_not(solver, stem, right, wrong):
    result = solver.solve(stem, [wrong, right])
    assert result.answer == ["B"]
    assert not result.options[0].support.complete
