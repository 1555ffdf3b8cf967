"""`--format html`."""

import gzip
from base64 import b64decode
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tableilp.explain.report import UNPACKED
from tests.commands import MEASURES, OWN, desk, exam, item, tableilp  # noqa: F401
from tests.scenes import MARKUP


def report(*arguments, status=0):
    assert tableilp("solve", "exam.jsonl", *OWN, *arguments, "-o", "r.html").status == status
    return BeautifulSoup(Path("r.html").read_text("utf-8"), "html.parser")


def said(element):
    return " ".join(element.get_text().split())


def test_it_gives_the_score_and_tags_misses_and_doubts():
    Path("exam.jsonl").write_text(
        exam(2)
        + item("wrong", "Which tool measures mass?", MEASURES, "A")
        + item("keyless", "Who composed operas?", ["Verdi", "Rodin"])
        + item("broken", "Why?", ["alone"], "A")
    )
    page = report(status=1)
    assert said(page.select_one("#score")) == "Score: 2 of 4 (50.0%) and 1 without a key"
    tags = [each["data-tags"].split() for each in page.select(".item")]
    assert ["miss" in each for each in tags] == [False, False, True, False, True]
    assert "low" in tags[3]
    assert not page.select("[src], [href]")


def test_every_option_has_its_graph_its_votes_and_terms_that_add_up():
    first = report().select_one(".item")
    options = first.select("details.option")
    assert [len(each.select("svg")) for each in options] == [1, 1, 1, 1]
    assert [each.has_attr("open") for each in options] == [True, False, False, False]
    assert said(options[0].select_one(".votes")).split()[::3] == ["TableILP", "IR", "PMI"]
    *terms, total = (float(row.select(".number")[0].text) for row in options[0].select("tr")[1:])
    assert sum(terms) == pytest.approx(total, abs=0.005 * len(terms))
    assert said(options[1].select_one(".why")).startswith("Why it lost to (A).")


def test_later_questions_are_packed():
    Path("exam.jsonl").write_text(exam(UNPACKED + 1))
    (packed,) = report("--workers", 1).select("[data-packed]")
    assert gzip.decompress(b64decode(packed["data-packed"])).count(b"<svg") == 4


@pytest.mark.parametrize("solver", ["ir", "pmi", "paper"])
def test_every_solver_has_a_report(solver):
    page = report("--solver", solver)
    assert len(page.select("details.option")) == 16
    assert len(page.select("svg")) == (16 if solver == "paper" else 0)


def test_text_is_never_markup():
    Path("tools/tool.csv").write_text(f"tool,{MARKUP}\n{MARKUP} gauge,pressure\n")
    Path("exam.jsonl").write_text(item(MARKUP, f"{MARKUP} pressure?", [f"{MARKUP} gauge", "b"]))
    page = report()
    assert (len(page.select("script")), page.select("img")) == (1, [])
    assert MARKUP in said(page.select_one(".rows"))
