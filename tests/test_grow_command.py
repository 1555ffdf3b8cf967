"""`tableilp grow` as a user runs it: its folder, reviews, later runs and errors."""

import io
import json
from pathlib import Path

import pytest

from tableilp.cli import run
from tableilp.grow import library
from tableilp.knowledge.readers import read_tables
from tableilp.knowledge.store import open_store

SEEDS = "animal,food\ncow,grass\npanda,bamboo\nsquirrel,acorn\n"
BOOK = (
    "Cows eat grass. Pandas eat bamboo. Squirrels eat acorns. Goats eat hay. Rabbits eat carrots."
)
GROW = ["grow", "--tables", "mine", "--corpus", "book.txt", "-o", "new"]


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine").mkdir()
    Path("mine/diet.csv").write_text(SEEDS)
    Path("book.txt").write_text(BOOK)


def loaded() -> dict[tuple[str, ...], bool]:
    tables = read_tables(open_store("new"))
    return {row.cells: row.unreviewed for table in tables for row in table.rows}


def review(monkeypatch, typed: str) -> None:
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert run(["grow", "--review", "-o", "new"]) == 0


def test_proposals_are_a_tablestore_and_the_seeds_stay(capsys):
    assert run(GROW) == 0
    assert "Proposed rows: 2." in capsys.readouterr().out
    assert Path("new/diet.csv").read_text().splitlines()[:2] == [
        "animal,food,[SKIP] confidence,[SKIP] source,[SKIP] review",
        "goat,hay,0.91,book.txt: Goats eat hay.,unreviewed",
    ]
    assert loaded() == {("goat", "hay"): True, ("rabbit", "carrot"): True}
    assert Path("mine/diet.csv").read_text() == SEEDS


def test_a_proof_marks_a_row_until_it_is_accepted(capsys, monkeypatch):
    question = "What food does a goat eat? (A) bamboo (B) hay"
    solve = ["solve", "--tables", "mine", "--tables", "new", "--aligner", "lexical", "-q", question]
    run(GROW)
    assert run(solve) == 0
    assert "(new/diet.csv, line 2, unreviewed)" in capsys.readouterr().out
    review(monkeypatch, "a\n")
    assert run(solve) == 0
    assert "(new/diet.csv, line 2)" in capsys.readouterr().out


def test_verdicts_persist(monkeypatch):
    run(GROW)
    review(monkeypatch, "what\naccept\nr\n")
    assert loaded() == {("goat", "hay"): False}
    assert run(GROW) == 0
    assert loaded() == {("goat", "hay"): False}
    stored = json.loads(Path("new/verdicts.json").read_text())
    assert stored["format"] == 1
    assert [(each["cells"], each["verdict"]) for each in stored["verdicts"]] == [
        (["goat", "hay"], "accepted"),
        (["rabbit", "carrot"], "rejected"),
    ]


def test_rejections_teach_that_a_wording_is_wrong(monkeypatch):
    Path("book.txt").write_text(f"{BOOK} Sheep eat clover.")
    run(GROW)
    review(monkeypatch, "r\nr\nq\n")
    assert len(loaded()) == 1
    run(GROW)
    assert not Path("new/diet.csv").exists()


def test_a_verdict_may_be_typed_into_the_table():
    run(GROW)
    table = Path("new/diet.csv")
    table.write_text(table.read_text().replace("hay.,unreviewed", "hay.,Rejected"))
    assert loaded() == {("rabbit", "carrot"): True}
    run(GROW)
    assert '"rejected"' in Path("new/verdicts.json").read_text()


def test_a_spreadsheet_s_empty_columns_and_capitals_lose_no_verdict():
    run(GROW)
    table = Path("new/diet.csv")
    text = table.read_text().replace("hay.,unreviewed", "hay.,accepted")
    table.write_text(text.replace("review\n", "Review\n").replace("\n", ",\n"))
    assert run(GROW) == 0
    assert loaded() == {("goat", "hay"): False, ("rabbit", "carrot"): True}


def test_a_table_with_an_added_column_is_not_passed_over(capsys):
    run(GROW)
    table = Path("new/diet.csv")
    table.write_text(table.read_text().replace("\n", ",note\n"))
    assert run(["grow", "--review", "-o", "new"]) == 2
    assert "line 1: the column 'note' was added" in capsys.readouterr().err


def reorder(name: str, order: list[int]) -> None:
    rows = [line.split(",") for line in Path(name).read_text().splitlines()]
    Path(name).write_text("".join(",".join(row[p] for p in order) + "\n" for row in rows))


def stored_verdicts() -> dict[tuple[str, ...], str]:
    stored = json.loads(Path("new/verdicts.json").read_text())["verdicts"]
    return {tuple(each["cells"]): each["verdict"] for each in stored}


@pytest.mark.parametrize("order", [[1, 0, 2, 3, 4], [4, 1, 3, 0, 2]])
def test_columns_are_read_by_their_headers(order, monkeypatch):
    run(GROW)
    table = Path("new/diet.csv")
    table.write_text(table.read_text().replace("hay.,unreviewed", "hay.,accepted"))
    reorder("new/diet.csv", order)
    review(monkeypatch, "r\n")
    assert stored_verdicts() == {("goat", "hay"): "accepted", ("rabbit", "carrot"): "rejected"}
    assert run(GROW) == 0
    assert loaded() == {("goat", "hay"): False}


def test_verdicts_follow_the_columns_of_the_source(monkeypatch):
    run(GROW)
    review(monkeypatch, "a\nr\n")
    reorder("mine/diet.csv", [1, 0])
    assert run(GROW) == 0
    assert stored_verdicts() == {("hay", "goat"): "accepted", ("carrot", "rabbit"): "rejected"}
    assert loaded() == {("hay", "goat"): False}


def test_without_a_record_of_the_columns_the_source_gives_them(capsys):
    run(GROW)
    Path("new/verdicts.json").write_text('{"format": 1, "verdicts": []}')
    table = Path("new/diet.csv")
    table.write_text(table.read_text().replace("hay.,unreviewed", "hay.,accepted"))
    reorder("new/diet.csv", [1, 0, 2, 3, 4])
    assert run(["grow", "--review", "-o", "new"]) == 2
    assert "run grow with --tables" in capsys.readouterr().err
    assert run(GROW) == 0
    assert stored_verdicts() == {("goat", "hay"): "accepted"}


def test_a_renamed_column_is_named_and_nothing_is_written(capsys):
    run(GROW)
    table = Path("new/diet.csv")
    table.write_text(edited := table.read_text().replace("food", "meal"))
    assert run(GROW) == 2
    assert "'food' is missing, and the column 'meal' was added" in capsys.readouterr().err
    assert table.read_text() == edited


def test_a_later_run_tags_only_new_text(monkeypatch):
    run(GROW)
    tagged, tag = [], library.tag_sentence
    monkeypatch.setattr(library, "tag_sentence", lambda text: tagged.append(text) or tag(text))
    Path("more.txt").write_text("Horses eat apples.")
    later = ["grow", "--tables", "mine", "--corpus", "more.txt", "-o", "new"]
    assert run(later) == 0
    assert tagged == ["Horses eat apples."]
    assert set(loaded()) == {("goat", "hay"), ("rabbit", "carrot"), ("horse", "apple")}
    assert run([*later, "--fresh"]) == 0
    assert not Path("new/diet.csv").exists()


def test_no_cell_is_a_formula_or_moves_the_cursor():
    Path("p.md").write_text("- cow: grass\n- panda: bamboo\n- squirrel: acorn\n- yak: =A1\x1bx\n")
    assert run(["grow", "--tables", "mine", "--corpus", "p.md", "-o", "new"]) == 0
    assert set(loaded()) == {("yak", "'=A1\\x1bx")}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*GROW[:-1], "mine"], "is, holds or lies in the input mine"),
        ([*GROW[:-1], "mine/new"], "is, holds or lies in the input mine"),
        ([*GROW[:-1], "."], "is, holds or lies in the input mine"),
        ([*GROW[:-1], "other"], "holds other files than proposals"),
        ([*GROW[:-1], "other/diet.csv"], "it is a file"),
        ([*GROW, "--corpus", "missing.txt"], "cannot read missing.txt"),
        ([*GROW, "--corpus", "other"], "holds no text files"),
        ([*GROW, "--corpus", "other/scan.pdf"], "is not text"),
        (["grow", "--tables", "mine", "-o", "new"], "--corpus"),
        (["grow", "--review", "-o", "other"], "holds no proposals"),
    ],
)
def test_bad_input_is_refused(arguments, message, capsys):
    Path("other").mkdir()
    Path("other/diet.csv").write_text(SEEDS)
    Path("other/scan.pdf").write_text("%PDF-1.7")
    assert run(arguments) == 2
    assert message in capsys.readouterr().err
    assert Path("mine/diet.csv").read_text() == Path("other/diet.csv").read_text() == SEEDS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"format": 2, "verdicts": []}', "format 2 is not known"),
        ('{"format": 1, "verdicts": [{"table": "diet"', "is no verdict file"),
        ('{"format": 1, "verdicts": [{"table": "t", "cells": [], "verdict": "x"}]}', "accepted or"),
    ],
)
def test_a_verdict_file_that_is_not_understood_is_left_alone(content, message, capsys):
    run(GROW)
    Path("new/verdicts.json").write_text(content)
    assert run(GROW) == 2
    assert message in capsys.readouterr().err
    assert Path("new/verdicts.json").read_text() == content
