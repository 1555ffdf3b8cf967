"""The picture says what the support graph says."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tableilp import Question, TableILPError
from tableilp.explain.drawing.columns import shared_out
from tableilp.explain.drawing.lettering import Paragraph
from tests import scenes


@pytest.fixture(scope="module")
def solver(tmp_path_factory):
    return scenes.scene_solver(tmp_path_factory.mktemp("tables"))


def styled(element, *styles):
    element = ElementTree.fromstring(element) if isinstance(element, str) else element
    return [each for each in element.iter() if {*styles} <= {*each.get("class", "").split()}]


def words(element):
    return [each.text for each in element.iterfind(".//{*}text")]


def test_a_lookup_shows_its_row_its_words_and_every_option(solver):
    svg = solver.solve(scenes.LOOKUP).svg()
    (row,), (stem,) = styled(svg, "row"), styled(svg, "stem")
    assert [words(each) for each in styled(row, "column")] == [
        ["tool", "balance"],
        ["measures", "mass"],
    ]
    assert words(styled(row, "source")[0]) == ["1. tool", "line 3"]
    assert [words(each) for each in styled(row, "word")] == [["tool"], ["measures"], ["mass"]]
    assert len(styled(stem, "mark")) == 3
    assert [words(o)[0] for o in styled(svg, "choice")] == [
        "(A) ruler",
        "(B) balance",
        "(C) violin",
    ]
    assert words(styled(svg, "drawn", "won")[0])[0] == "(B) balance"


def test_a_chain_has_its_joins_in_order(solver):
    svg = solver.solve(scenes.CHAIN).svg()
    joined = [edge.findtext("{*}title").split('"')[1] for edge in styled(svg, "edge", "join")]
    assert sorted(joined) == ["France", "Lyon", "Zorblat"]
    captions = [words(each)[0] for each in styled(svg, "source")]
    assert captions == ["1. staff", "2. office", "3. map", "4. money"]


def test_a_wide_row_keeps_the_columns_and_the_alternative_in_use(solver):
    svg = solver.solve(scenes.WIDE).svg()
    columns = [words(each) for each in styled(svg, "column")]
    assert (columns[0], columns[-1]) == (["planet", "Mars"], ["moon", "Deimos", "+2 more"])
    assert words(styled(svg, "source")[0])[1] == "line 2, 25 columns not shown"


def test_ties_and_missing_graphs_are_said(solver):
    tie = solver.solve(scenes.TIE).svg()
    assert [words(each)[1].split()[-1] for each in styled(tie, "won")] == ["tied", "tied"]
    assert "No rows link the question to this option." in solver.solve(scenes.LOOKUP).svg("C")
    assert "asks for the option with the least support" in solver.solve(scenes.ODD_ONE).svg()
    assert "needs 2 to 26 options" in solver.attempt(Question.of("Why?", [])).svg()


def test_a_faint_edge_is_thin_and_gives_its_weight(solver):
    result = solver.solve(scenes.LOOKUP)
    option = result.options[1]
    edges = [replace(e, weight=0.2) if e.source.text == "tool" else e for e in option.support.edges]
    result.options[1] = replace(option, support=replace(option.support, edges=tuple(edges)))
    faint, plain = styled(result.svg(), "edge", "question")
    assert faint.get("class") == "edge question faint"
    assert [e.find("{*}path").get("stroke-width") for e in (faint, plain)] == ["1.2", "3"]
    assert words(styled(result.svg(), "word", "faint")[0]) == ["tool 0.20"]


def test_any_text_gives_well_formed_svg_without_its_markup(solver):
    result = solver.solve(scenes.HOSTILE)
    stem = result.question.stem + " \x00\x1b\ud800\uffff\u202e ]]> &amp;"
    svg = replace(result, question=replace(result.question, stem=stem)).svg()
    tags = {each.tag.split("}")[1] for each in ElementTree.fromstring(svg.encode()).iter()}
    assert tags == {"svg", "style", "g", "title", "rect", "text", "path"}


def test_a_result_draws_and_saves_itself(solver, tmp_path):
    result = solver.solve(scenes.LOOKUP)
    result.save_svg(tmp_path / "b.svg")
    assert (tmp_path / "b.svg").read_text("utf-8") == result._repr_svg_() == result.svg("B")
    with pytest.raises(TableILPError, match="Choose from: A, B, C"):
        result.save_svg(tmp_path / "z.svg", "Z")


def test_wrapping_keeps_every_letter_within_the_room():
    text = Paragraph.wrapped("a short\nline, " + "W" * 40 + " 光合作用" * 9, 13, 90)
    assert text.width <= 90
    kept = "".join(text.text[start:end] for start, end in text.lines)
    assert kept.replace(" ", "") == text.text.replace(" ", "")


def test_room_that_one_column_does_not_want_goes_to_the_others():
    assert shared_out([10, 10, 10], [20, 400, 400], 220) == pytest.approx([20, 100, 100])
    assert shared_out([50, 50], [90, 90], 60) == [50, 50]
