"""`tables check`: each rule from both sides, and the bundled tables."""

import pytest

from tableilp.knowledge.audit.check import check_tables
from tableilp.knowledge.audit.stats import table_stats

COMPARISON = """
[t]
reads = "{thing} is {comparison} than {other}"
relations = [["thing", "exceeds", "other"]]
"""


@pytest.fixture
def check(write_tables):
    """The findings for some tables, as (rule, file, line)."""

    def run(spec="", **tables):
        folder = write_tables(**tables)
        (folder / "tables.toml").write_text("format = 1" + spec)
        return [
            (rule, problem.file.removeprefix(f"{folder}/"), problem.line)
            for rule, problem, _ in check_tables([folder]).findings
        ]

    return run


def test_one_pass_reports_every_fault_with_its_line(check):
    spec = """
        [tool]
        reads = "{tool} measures {amount}"
        [part]
        reads = "{part} is part of {whole}"
        joins = [["whole", "tool", "tool"]]
        [gone]
    """
    assert check(
        spec,
        tool="tool,quantity\nruler,length\nscale\nruler,length",
        part="part,whole,note\nwheel,car,x\nleaf,,y\n;,;,;",
        broken="%PDF-1.4",
    ) == [
        ("unreadable", "broken.csv", None),
        ("empty cell", "part.csv", 3),
        ("empty row", "part.csv", 4),
        ("unreadable", "tables.toml", 2),
        ("template", "tables.toml", 4),
        ("join", "tables.toml", 4),
        ("unreadable", "tables.toml", 7),
        ("unreadable", "tool.csv", 3),
        ("duplicate", "tool.csv", 4),
    ]


def test_a_plain_table_may_leave_cells_empty(check):
    assert check(people="name,phone,city\nAda,,Paris\nBo,,\nCy,555,") == []


@pytest.mark.parametrize(
    ("join", "sound"),
    [('"b", "Room"', True), ('"b", "floor"', False), ('"b", "x"', False), ('"c", "room"', False)],
)
def test_a_declared_join_must_match(check, join, sound):
    spec = f'\n[a]\njoins = [["room", {join}]]'
    found = check(spec, a="club,room\nchoir,halls", b="room,floor\nHall,attic")
    assert found == ([] if sound else [("join", "tables.toml", 2)])


def test_duplicates_are_found_across_tables_of_one_relation(check):
    spec = (
        '\n[a]\nreads = "{x} eats {y}"\n[b]\nreads = "{p} eats {q}"\n[c]\nreads = "{x} fears {y}"'
    )
    found = check(spec, a="x,y\nowl,mouse", b="q,p\nmouse,owl\nowl,mouse", c="x,y\nowl,mouse")
    assert found == [("duplicate", "b.csv", 2)]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("fox; wolf,rabbit\nwolf; fox,rabbit", [("duplicate", 3)]),
        ("fox,a rabbit\nFoxes,rabbits", [("near-duplicate", 3)]),
        ("wolf,rabbit\nfox; wolf,rabbit; mouse", [("near-duplicate", 2)]),
        ("fox; vixen,rabbit\nfox; red fox,rabbit", [("near-duplicate", 3)]),
        ("fox,rabbit\nfox,mouse\nowl,mouse", []),
        ("pike,perch\nperch,pike", []),
        ("Co,x\nCO,x\nvitamin A,x\nvitamin,x\nm × v,x\nm / v,x\nAB-12,x\nAB-13,x", []),
    ],
)
def test_repeats(check, rows, expected):
    assert [(rule, line) for rule, _, line in check(t=f"eater,food\n{rows}")] == expected


@pytest.mark.parametrize(
    ("spec", "table", "line"),
    [
        ("", "thing,property\nice,cold\nice,hot", 3),
        ("", "thing,property\nice,cold\nlava,hot\nice,hard", None),
        ("", "bird,flies\nemu,no\nemu,yes", 3),
        ("", "thing,property\nglass,magnetic\nglass,not magnetic", 3),
        ("", "thing,has\nmagnet,north pole\nmagnet,south pole", None),
        (COMPARISON, "thing,comparison,other\nlead,heavier,tin\ntin,heavier,lead", 3),
        (COMPARISON, "thing,comparison,other\nlead,heavier,tin\nlead,lighter,tin", 3),
        (COMPARISON, "thing,comparison,other\nlead,heavier,tin\ntin,lighter,lead", None),
        ('\n[t]\nreads = "{a} is taller than {b}"', "a,b\nAda,Bob\nBob,Ada", 3),
        ("", "thing,value,unit\nrope,5,meter\nrope,8,meter", 3),
        ("", "thing,length\nrope,5 m\nrope,8 m", 3),
        ("", "thing,value,unit\nrope,5,meter\nrope,16,foot\nrope,5.1,meter", None),
        ("", "customer,order\nAda,17\nAda,52", None),
        ("", "thing,kind\ndog,mammal\nmammal,animal\nanimal,dog", 4),
        ("", "thing,kind\ndog,mammal\nmammal,animal\ndog,animal", None),
        ("", "piece,part_of\nleaf,tree\ntree,leaf", 3),
    ],
)
def test_contradictions(check, spec, table, line):
    assert check(spec, t=table) == ([("contradiction", "t.csv", line)] if line else [])


def test_nothing_has_what_it_lacks(check):
    found = check(has="thing,x\nsnake,scales\ndog,legs", lacks="thing,x\nsnake,legs\nsnake,scale")
    assert found == [("contradiction", "lacks.csv", 3)]


def test_a_users_lexicon_is_checked(write_tables):
    folder = write_tables(t="a,b\nx,y")
    (folder / "lexicon").mkdir()
    (folder / "lexicon/synonym.csv").write_text("one,two\nbig,large\n")
    (finding,) = check_tables([folder]).findings
    assert str(finding).endswith("lexicon/synonym.csv: the header must be word, synonym.")


def test_the_bundled_tables_pass():
    assert [str(finding) for finding in check_tables(["builtin"]).findings] == []


def test_the_bundled_tables_are_many_and_join():
    total = table_stats(["builtin"]).total
    assert total.distinct >= 30_000
    assert total.joined_share >= 0.8
