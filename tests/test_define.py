"""Profiles of terms, from rows and from text."""

import pytest
from commands import tableilp

from tableilp import Asker, TableILPError

SPEC = """
[meaning]
reads = "{term} means {meaning}"
relations = [["term", "means", "meaning"]]
[kind]
reads = "{thing} is a kind of {kind}"
relations = [["thing", "kind-of", "kind"]]
[part]
reads = "{part} is part of {whole}"
relations = [["part", "part-of", "whole"]]
[function]
reads = "{thing} serves to {function}"
relations = [["thing", "serves", "function"]]
"""
TEXT = """A glimmet is a lantern that burns moss. Sailors prize the glimmet, a gift of the fen folk.
Nobody saw a glimmet on Tuesday. The wick of a glimmet is a thread."""


@pytest.fixture
def folder(write_tables):
    folder = write_tables(
        function="thing,function\nglimmet,mark safe paths",
        kind="thing,kind\nglimmet,marsh lamp\nglimmet,beacon\ntorch,beacon",
        meaning="term,meaning\nglimmet,small green marsh lamp",
        part="part,whole\nwick,glimmet",
    )
    (folder / "tables.toml").write_text(SPEC)
    return folder


def test_facets_come_in_order_and_repeats_are_dropped(folder):
    lines = Asker(folder, aligner="lexical").define("Glimmets").lines
    assert [(line.facet, line.text) for line in lines] == [
        ("definition", "Glimmet means small green marsh lamp."),
        ("kind", "Glimmet is a kind of beacon."),
        ("part", "Wick is part of glimmet."),
        ("function", "Glimmet serves to mark safe paths."),
    ]
    assert lines[1].source.endswith("kind.csv, line 3")


def test_text_gives_copulas_and_appositives_about_the_term_alone(folder, tmp_path):
    (tmp_path / "notes.txt").write_text(TEXT)
    lines = Asker(folder, corpus=tmp_path / "notes.txt", aligner="lexical").define("glimmet").lines
    assert [line.text for line in lines if line.source.endswith("notes.txt, line 1")] == [
        "A glimmet is a lantern that burns moss.",
        "Sailors prize the glimmet, a gift of the fen folk.",
    ]


def test_the_length_cuts_the_later_facets(folder):
    asker = Asker(folder, aligner="lexical")
    assert [line.facet for line in asker.define("glimmet", 70).lines] == ["definition", "kind"]
    with pytest.raises(TableILPError, match="length"):
        asker.define("glimmet", 0)


def test_the_command(folder):
    ran = tableilp("define", "glimmet", "--tables", folder, "--format", "jsonl")
    assert ran.records[0]["lines"][0]["text"] == "Glimmet means small green marsh lamp."
    unknown = tableilp("define", "snark", "hunt", "--tables", folder)
    assert unknown.status == 1
    assert 'Found nothing on "snark hunt"' in unknown.out


def test_unreviewed_rows_are_marked(write_tables):
    folder = write_tables(diet="animal,food,[SKIP] review\ngoat,hay,unreviewed\nowl,mice,accepted")
    assert "line 2, unreviewed)" in tableilp("define", "goat", "--tables", folder).out
    assert "line 3)" in tableilp("define", "owl", "--tables", folder).out
    ran = tableilp("define", "goat", "--tables", folder, "--format", "jsonl")
    assert ran.records[0]["lines"][0]["unreviewed"] is True
