"""The `tableilp tables` commands, as a user runs them."""

import tomllib

import pytest
from typer.testing import CliRunner

from tableilp.cli.tables import app
from tableilp.errors import TableILPError


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def cells(result):
    return [line.split() for line in result.stdout.splitlines()]


@pytest.fixture
def shop(write_tables):
    return write_tables(
        customers="id,name,age,member\n1,Ada,2,yes\n2,Bob,34,no\n3,Cy,51,yes",
        orders="order_id,customer_id,item\n71,1,lamp\n72,1,desk\n73,2,lamp\n74,9,rug",
        pets="pet,vaccinated\nRex,yes\nTom,no",
    )


def test_check_shows_the_inferred_joins(shop):
    result = run("check", shop)
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "Joins between plain tables:",
        "  orders.customer_id = customers.id (2 values)",
        "Checked 9 rows in 3 tables: 0 errors, 0 warnings.",
    ]


def test_errors_fail_the_check_and_warnings_do_not(write_tables):
    assert run("check", write_tables(t="a,b\nfox,hen\nfoxes,hens")).exit_code == 0
    result = run("check", "--tables", write_tables(t="a,b\nfox,hen\nfox"))
    assert result.exit_code == 1
    assert "t.csv, line 3: found 1 cells, but the header has 2." in result.stdout


def test_a_table_without_rows_is_a_warning(write_tables):
    result = run("check", write_tables(t="a,b"))
    assert result.stdout.endswith("Checked 0 rows in 1 table: 0 errors, 1 warning.\n")


def test_the_draft_passes_the_check(shop):
    draft = run("check", shop, "--draft").stdout
    spec = tomllib.loads(draft)
    assert spec["format"] == 1
    assert spec["orders"] == {"key": ["order_id"], "joins": [["customer_id", "customers", "id"]]}
    assert spec["pets"] == {"key": ["pet"], "no_join": ["vaccinated"]}
    (shop / "tables.toml").write_text(draft.replace("# reads", "reads"))
    assert run("check", shop).exit_code == 0
    assert run("check", shop, "--draft").stdout == ""


def test_stats_count_only_real_joins(shop):
    assert [line[1:] for line in cells(run("stats", shop))[1:]] == [
        ["1", "3", "3", "66.7%"],
        ["1", "4", "4", "75.0%"],
        ["1", "2", "2", "0.0%"],
        ["3", "9", "9", "55.6%"],
    ]


def test_stats_leave_out_repeats_and_joins_within_a_table(write_tables):
    folder = write_tables(t="eater,food\nfox,hen\nhen,corn\nfox,hen")
    assert cells(run("stats", folder))[-1] == ["total", "1", "3", "2", "0.0%"]


def test_search_puts_the_best_row_first(write_tables):
    folder = write_tables(t="tool,use\nruler,length\nbalance,mass\nspring balance,weight")
    assert run("search", "spring", "balances", "--tables", folder).stdout.splitlines() == [
        f"{folder}/t.csv, line 4: tool: spring balance, use: weight",
        f"{folder}/t.csv, line 3: tool: balance, use: mass",
    ]
    assert run("search", "zebra", "--tables", folder).stdout.startswith("No row holds")


def test_show_prints_escape_codes_and_markup_as_text(write_tables):
    folder = write_tables(notes="a,b\n\x1b[31mred,[bold]x")
    assert cells(run("show", "notes", "--tables", folder))[-1] == [
        "2",
        r"\x1b[31mred",
        "|",
        "[bold]x",
    ]


def test_show_helps_with_the_name(shop, write_tables):
    with pytest.raises(TableILPError, match="Did you mean orders"):
        run("show", "ordres", "--tables", shop)
    other = write_tables(pets="pet,food\nRex,bone")
    with pytest.raises(TableILPError, match="2 tables are called 'pets'"):
        run("show", "pets", "--tables", shop, "--tables", other)
    assert "bone" in run("show", f"{other.name}/pets", "--tables", shop, "--tables", other).stdout


def test_new_writes_a_sound_folder_and_never_overwrites(tmp_path):
    folder = tmp_path / "mine"
    run("new", folder)
    assert run("check", folder).stdout.splitlines()[1:] == [
        "  meeting.room = rooms.room (3 values)",
        "Checked 9 rows in 3 tables: 0 errors, 0 warnings.",
    ]
    (folder / "rooms.csv").write_text("edited")
    with pytest.raises(TableILPError, match="already exists"):
        run("new", folder)
    assert (folder / "rooms.csv").read_text() == "edited"


def test_gaps_rank_much_asked_and_little_known_terms_first(write_tables, tmp_path):
    exam = tmp_path / "exam.txt"
    exam.write_text(
        "1. Which is a comet? (A) ice (B) rock\n\n2. What are comets? (A) ice (B) dust\n\n"
        "3. What is in a comet? (A) ice (B) rock\n"
    )
    folder = write_tables(t="thing,state\nice,solid\nrock,solid\nrock,hard")
    assert cells(run("gaps", exam, "--tables", folder))[1:] == [
        ["comet", "3", "0", "1"],
        ["ice", "3", "1", "1"],
        ["dust", "1", "0", "2"],
        ["rock", "2", "2", "1"],
    ]
