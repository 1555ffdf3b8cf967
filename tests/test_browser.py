"""The pictures, the reports and the page in headless Chromium."""

import os
import shutil
import time
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.review import with_key
from tableilp.explain import report
from tableilp.explain.drawing import svg_document
from tests import scenes

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need chromium on PATH")

# Every text that leaves the picture, meets another text, or is crossed by a line.
COLLISIONS = """() => {
  const frame = document.querySelector("svg").getBBox(), found = [];
  const texts = [...document.querySelectorAll("text")].map((t) => [t.textContent, t.getBBox()]);
  const points = [...document.querySelectorAll("path")].flatMap((path) =>
    Array.from({ length: path.getTotalLength() / 4 }, (_, n) => path.getPointAtLength(4 * n)));
  const meet = (a, b) => a.x + 1 < b.x + b.width && b.x + 1 < a.x + (a.width ?? 0)
    && a.y + 1 < b.y + b.height && b.y + 1 < a.y + (a.height ?? 0);
  for (const [text, box] of texts) {
    if (texts.some(([, other]) => other !== box && meet(box, other))) found.push(`meets: ${text}`);
    if (points.some((point) => meet(point, box))) found.push(`crossed: ${text}`);
  }
  const paper = document.querySelector(".paper").getBBox();
  return frame.width > paper.width || frame.height > paper.height ? ["overflows"] : found;
}"""


@pytest.fixture(scope="module")
def solver(tmp_path_factory):
    return scenes.scene_solver(tmp_path_factory.mktemp("tables"))


@pytest.fixture(scope="module")
def url(solver):
    with scenes.serving(solver) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM,
            chromium_sandbox=not (hasattr(os, "geteuid") and os.geteuid() == 0),
            args=["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )


@pytest.fixture
def page(browser, url):
    """A page that must throw no error, run no text as a script, and load nothing from outside."""
    page, faults = browser.new_page(), []
    page.set_default_timeout(15_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    page.on("request", lambda r: r.url.startswith((url, "file:")) or faults.append(r.url))
    yield page
    assert (faults, page.evaluate("window.ran"), page.locator("img").count()) == ([], None, 0)
    page.close()


def written(write, results, folder):
    with (folder / "report.html").open("w", encoding="utf-8") as file:
        write(results, results[0].provenance, file)
    return (folder / "report.html").as_uri()


def ask(page, url, text):
    page.goto(url)
    page.get_by_label("Paste a multiple-choice question").fill(text)
    page.keyboard.press("Control+Enter")


def parallel(result):
    """The chain's four rows, each with long cells and each giving the option."""
    option, long = result.options[1], "a long cell that runs on and on " * 5 + "W" * 30
    end, edges = option.support.edges[-1], []
    for edge in option.support.edges:
        edges.append(replace(edge, target=replace(edge.target, text=long)))
    edges += [replace(end, source=replace(end.source, row=row, text=long)) for row in range(3)]
    option = replace(option, support=replace(option.support, edges=tuple(edges)))
    return replace(result, options=[result.options[0], option])


@pytest.mark.parametrize("width", [320, 800])
def test_no_text_is_overlapped_or_crossed(page, solver, width):
    questions = (scenes.LOOKUP, scenes.CHAIN, scenes.TIE, scenes.WIDE, scenes.HOSTILE)
    results = [*map(solver.solve, questions), parallel(solver.solve(scenes.CHAIN))]
    for result in results:
        for option in result.options:
            page.set_content(svg_document(result, option.label, width))
            assert page.evaluate(COLLISIONS) == []
    page.evaluate("document.querySelector('.value').setAttribute('font-size', 90)")
    assert page.evaluate(COLLISIONS) != []


def test_a_report_of_2000_opens_at_once_filters_and_unpacks(page, solver, tmp_path, monkeypatch):
    right, wrong = (with_key(solver.solve(scenes.LOOKUP), key) for key in "BA")
    last = with_key(solver.solve(scenes.HOSTILE), "A")
    drawn = {id(each): report.question_html(each) for each in (right, wrong, last)}
    monkeypatch.setattr(report, "question_html", lambda result: drawn[id(result)])
    address = written(report.write_report, [right] * 1990 + [wrong] * 9 + [last], tmp_path)
    started = time.monotonic()
    page.goto(address)
    expect(page.locator("#score")).to_have_text("Score: 1990 of 2000 (99.5%)")
    assert time.monotonic() - started < 5
    assert page.evaluate("document.querySelectorAll('svg').length") == 3 * report.UNPACKED
    page.check("[value=miss]")
    expect(page.locator("output")).to_have_text("10 of 2000 shown")
    page.fill("[name=words]", "PRESSURE tool")
    item = page.locator(".item:not([hidden])")
    item.locator("summary").press("Enter")
    expect(item.locator(".won .rows")).to_contain_text(scenes.MARKUP)
    item.locator("details.won [data-option='0']").click()
    expect(item.locator(".why")).to_be_visible()


def test_a_review_prints_its_sentences_without_the_controls(page, solver, tmp_path):
    results = [with_key(solver.solve(each), "A") for each in (scenes.HOSTILE, scenes.TIE)]
    page.goto(written(report.write_review, results, tmp_path))
    page.emulate_media(media="print", color_scheme="dark")
    printed = page.inner_text("body")
    assert "Another option better supported: 1. Two defensible answers: 1." in printed
    assert "tool: stopwatch, measures: time." in printed
    assert "See the reasoning" not in printed
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_row_is_switched_off_and_on_by_keyboard(page, url):
    ask(page, url, scenes.TIE)
    answer = page.locator(".answer")
    expect(answer).to_contain_text("A tie between (A) clock and (C) stopwatch")
    for _ in range(10):
        if page.evaluate("document.activeElement.textContent") != "Switch off":
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".change")).to_contain_text("the answer changes")
    assert answer.inner_text().startswith("(C) stopwatch")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(answer).to_contain_text("A tie between")


def test_a_whole_test_is_reviewed_and_a_loser_explained(page, url):
    ask(
        page, url, f"1. {scenes.LOOKUP}\nAnswer: C\n2. {scenes.HOSTILE}\nAnswer: B\n3. Explain why."
    )
    expect(page.locator("#status")).to_contain_text("3 of 3 done")
    verdicts = page.locator(".outcome .badge:visible")
    expect(verdicts).to_have_text(["Another option better supported", "Key supported"])
    expect(page.locator(".answer").last).to_contain_text("needs a written answer")
    page.locator(".item > summary").first.click()
    page.locator("details.option > summary", has_text="violin").click()
    expect(page.locator(".why:visible")).to_contain_text("Why it lost to (B). It has no graph.")


def test_the_tables_are_searched_and_faults_are_told(page, url):
    ask(page, url, " ")
    expect(page.locator("#status")).to_contain_text("Error: the text is empty")
    page.get_by_label("Search the tables").fill("pressure")
    page.keyboard.press("Enter")
    expect(page.locator("#hits span")).to_have_text(
        f"tool: {scenes.MARKUP} gauge, measures: pressure"
    )


def test_the_page_fits_a_dark_narrow_screen(page, url):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    ask(page, url, scenes.CHAIN)
    expect(page.locator("details.won .paper")).to_have_css("fill", "rgb(20, 24, 29)")
    assert page.locator("details.won svg").bounding_box()["width"] < 360
    assert page.evaluate("document.documentElement.scrollWidth") == 360
