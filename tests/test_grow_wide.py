"""Tables of three or more columns grow by whole rows."""

import pytest

from benchmarks.growing import invent_wide, score_world
from tests.test_grow import grown, rows

PROCESS = {
    "process.csv": "process,input,output\nmelting,ice,water\n",
    "tables.toml": '[process]\nreads = "{process} turns {input} into {output}"\n'
    'relations = [["input", "becomes", "output"]]',
}
NEED = {
    "need.csv": "thing,need,purpose\nplant,light,make food\nfish,water,stay alive\n",
    "tables.toml": '[need]\nreads = "{thing} needs {need} to {purpose}"\n'
    'relations = [["thing", "needs", "need"]]',
}
ANIMALS = {"animal.csv": "animal,food,home\ncow,grass,field\npanda,bamboo,forest\nyak,moss,hill\n"}
KNOWN = (
    "Cows eat grass. Pandas eat bamboo. Yaks eat moss. "
    "Cows live in fields. Pandas live in forests. Yaks live in hills. "
)


def cells(folder, tables, text, name="book.txt"):
    return {row[1:] for row in rows(grown(folder, tables, text, name))}


@pytest.mark.parametrize(
    "text",
    [
        "Fermentation turns sugar into alcohol.",
        "Fermentation converts sugar to alcohol, which is a liquid.",
        "Sugar is transformed into alcohol by fermentation.",
    ],
)
def test_a_row_is_read_in_the_table_s_words_or_the_lexicon_s(tmp_path, text):
    assert cells(tmp_path, PROCESS, text) == {("fermentation", "sugar", "alcohol")}


@pytest.mark.parametrize(
    "text",
    [
        "Fermentation never turns sugar into gold.",
        "Alchemists wrote that fire turns lead into gold.",
        "When fire turns lead into gold, kings cheer.",
        "Fire turns lead into gold in fairy tales.",
        "This process turns sugar into alcohol.",
        "Fermentation turns sugar.",
    ],
)
def test_no_row_comes_from_less_than_a_whole_statement(tmp_path, text):
    assert not cells(tmp_path, PROCESS, text)


def test_subjects_are_parted_and_other_lists_kept(tmp_path):
    assert cells(tmp_path, PROCESS, "Fires and engines turn fuel and oxygen into smoke.") == {
        ("fire", "fuel and oxygen", "smoke"),
        ("engine", "fuel and oxygen", "smoke"),
    }


def test_a_cell_may_be_an_action(tmp_path):
    text = "Birds need twigs to build nests. Seeds require water in order to grow."
    assert cells(tmp_path, NEED, text) == {
        ("bird", "twig", "build nests"),
        ("seed", "water", "grow"),
    }


def test_a_bare_wording_needs_familiar_cells(tmp_path):
    tables = {
        "state.csv": "substance,state,heat\nwater,liquid,room temperature\n",
        "tables.toml": '[state]\nreads = "{substance} is a {state} at {heat}"',
    }
    text = "Mercury is a liquid at room temperature. Smith is a teacher at night."
    assert cells(tmp_path, tables, text) == {("mercury", "liquid", "room temperature")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Goats eat hay. Goats live in mountains.", ("goat", "hay", "mountain")),
        ("Goats eat hay and live in mountains.", ("goat", "hay", "mountain")),
        ("Goats eat hay and beans. Goats live in barns.", ("goat", "bean; hay", "barn")),
        ("Cows eat hay.", ("cow", "hay", "field")),
    ],
)
def test_a_plain_table_gathers_a_subject_s_facts(tmp_path, text, expected):
    assert cells(tmp_path, ANIMALS, KNOWN + text) == {expected}


def test_a_cell_stays_empty_only_if_the_text_does_not_state_it(tmp_path):
    tables = {"animal.csv": "animal,eats,lives_in\ncow,grass,field\n"}
    text = "Goats eat hay. Goats live in barns. Rabbits eat carrots."
    assert cells(tmp_path, tables, text) == {("goat", "hay", "barn"), ("rabbit", "carrot", "")}


def test_cells_that_depend_on_each_other_come_from_one_sentence(tmp_path):
    tables = {
        "work.csv": "place,input,output\nmill,wheat,flour\nmill,wood,paper\ndairy,milk,cheese\n"
    }
    text = (
        "Mills turn wheat into flour. Mills turn wood into paper. Dairies turn milk into cheese. "
        "Factories turn sand into glass. Factories turn ore into steel."
    )
    assert cells(tmp_path, tables, text) == {
        ("factory", "sand", "glass"),
        ("factory", "ore", "steel"),
    }


def test_a_page_gives_a_plain_table_whole_rows(tmp_path):
    page = ANIMALS["animal.csv"].replace("home\n", "home\n-,-,-\n") + "goat,hay,barn\n"
    assert cells(tmp_path, ANIMALS, page.replace(",", "|"), "p.md") == {("goat", "hay", "barn")}


def test_an_invented_world():
    right, proposed, facts = score_world(0, world=invent_wide)
    assert right / proposed >= 0.95
    assert right / facts >= 0.8
