"""Solver files."""

from pathlib import Path

import pytest
import tomli_w
from commands import MASS, OWN, desk, refusal  # noqa: F401

from tableilp.solvers.config import bundled_solvers, load_config

BASE = 'base = "tableilp"\n'


def load(text):
    Path("mine.toml").write_text(text, encoding="utf-8")
    return load_config("mine.toml")


@pytest.mark.parametrize("name", bundled_solvers())
def test_a_solver_survives_being_written_out(name):
    config = load_config(name)
    copy = load(tomli_w.dumps(config.to_toml()))
    assert (copy.to_toml(), copy.digest()) == (config.to_toml(), config.digest())


def test_a_file_changes_only_what_it_names():
    base = load_config("tableilp")
    mine = load(f"\ufeff{BASE}[limits]\nseconds = 2\n[weights.lexical]\nrow = -9")
    assert (mine.name, mine.limits.seconds, mine.families) == ("mine", 2, base.families)
    assert mine.weights_for("lexical") == base.weights_for("lexical") | {"row": -9}
    assert mine.weights_for("semantic") == base.weights_for("semantic")
    assert mine.digest() != base.digest()


def test_a_weight_for_any_aligner_replaces_those_of_the_base():
    mine = load(f"{BASE}[weights.any]\nrow = -9\n[weights.semantic]\nrow = -8")
    assert [mine.weights_for(name)["row"] for name in ("lexical", "semantic")] == [-9, -8]


def test_a_base_is_found_beside_its_file():
    Path("own").mkdir()
    Path("own/low.toml").write_text(f"{BASE}[limits]\nrows = 2")
    Path("own/top.toml").write_text('base = "low.toml"')
    assert load_config("own/top.toml").limits.rows == 2


BAD = {
    "not valid TOML: ": "method = ",
    "nested too deeply": "a = " + "[" * 5000,
    "format 2 is not known": "format = 2",
    "a number, without quotes": 'format = "1"',
    "not plain text": "{\\rtf1 base}",
    "go round in a circle": 'base = "mine.toml"',
    "unknown solver 'gone.toml'": 'base = "gone.toml"',
    "unknown solver 'xxx": f'base = "{"x" * 5000}"',
    "it needs families": "",
    "it needs [ensemble]": f'{BASE}method = "ensemble"',
    "unknown method 'guess'": f'{BASE}method = "guess"',
    "unknown setting 'colour'": f"{BASE}colour = 1",
    "families must be a list": f'{BASE}families = "one-lead"',
    "unknown constraint family ['a']": f'{BASE}families = [["a"]]',
    "limits must be a [section]": f"{BASE}limits = 3",
    "weights must be a [section]": f"{BASE}weights = 3",
    "any must be a [section]": f"{BASE}[weights]\nany = 3",
    "unknown setting of [limits] 'row'": f"{BASE}[limits]\nrow = 1",
    "rows of [limits] must be like its default": f'{BASE}[limits]\nrows = "4"',
    "rows of [search] must be above 0": f"{BASE}[search]\nrows = 0",
    "seconds of [limits] must be above 0": f"{BASE}[limits]\nseconds = nan",
    "and at most 100,000": f"{BASE}[limits]\nrows = {10**30}",
    "chain_length can be at most": f"{BASE}[search]\nchain_length = 9",
    'needs method = "paths"': f'{BASE}[search]\nmethod = "tables"',
    "unknown part of [weights] 'row'": f"{BASE}[weights]\nrow = 1",
    "unknown term of [weights.any] 'luck'": f"{BASE}[weights.any]\nluck = 1",
    "the weight row must be": f"{BASE}[weights.any]\nrow = nan",
    "must be a number within": f"{BASE}[weights.any]\nrow = {10**400}",
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_file_is_named_with_its_fault(message):
    Path("mine.toml").write_text(BAD[message])
    said = refusal("solve", "-q", MASS, "--solver", "mine.toml", *OWN)
    assert said.startswith("error: mine.toml: ")
    assert message in said


@pytest.mark.parametrize("text", ["method = ", f"{BASE}colour = 1"])
def test_a_fault_in_a_base_names_the_base(text):
    Path("low.toml").write_text(text)
    Path("mine.toml").write_text('base = "low.toml"')
    assert "low.toml: " in refusal("solve", "-q", MASS, "--solver", "mine.toml", *OWN)


def test_a_solver_needs_weights_for_the_aligner_in_use():
    load('families = ["one-option"]\n[weights.semantic]\nrow = -1')
    assert "[weights.lexical]" in refusal("solve", "-q", MASS, "--solver", "mine.toml", *OWN)


@pytest.mark.parametrize(
    "text",
    [
        'base = "tableilp"\r[limits]\rrows = 2\r',
        'base =\xa0"tableilp"\n[limits]\nrows\xa0= 2',
        f"```toml\n{BASE}[limits]\nrows = 2\n```\n",
    ],
)
def test_a_file_as_it_is_pasted_or_saved(text):
    assert load(text).limits.rows == 2
