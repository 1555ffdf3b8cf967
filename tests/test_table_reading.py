"""Table files as people save them."""

from dataclasses import replace
from datetime import date, datetime, time

import pytest
from openpyxl import Workbook

from tableilp import files
from tableilp.errors import TableILPError
from tableilp.knowledge.readers import read_tables
from tableilp.knowledge.store import Store, open_store

HEADER = ["animal", "home"]
ROWS = [("owl", "barn; tree"), ("NA", "007")]


def load(**contents):
    named = {name.replace("_", "."): text.encode() for name, text in contents.items()}
    return list(read_tables(Store("mine", named)))


def grid(table):
    return [column.name for column in table.schema.columns], [row.cells for row in table.rows]


def saved(book, folder):
    book.save(folder / "book.xlsx")
    return list(read_tables(open_store(folder)))


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("animal,home\nowl,barn; tree\nNA,007", [2, 3]),
        ('animal;home\r\nowl;"barn; tree"\r\nNA;007\r\n', [2, 3]),
        ('sep=;\nanimal;home\nowl;"barn; tree"\nNA;007', [3, 4]),
        ('"animal"\t"home"\nowl\t"barn; tree"\nNA\t007', [2, 3]),
        ('\ufeff animal , home \rowl , "barn; tree" \rNA,007', [2, 3]),
        ("Homes\n\nanimal,home\n\nowl,barn; tree\n,\nNA,007", [5, 7]),
        ('Homes, 2020\nanimal;home\nowl;"barn; tree"\nNA;007', [3, 4]),
        (",Homes,,,\n,animal,,home,\n,owl,,barn; tree,\n,NA,,007,", [3, 4]),
        ('"Homes\nof animals",\nanimal,home\nowl,barn; tree\nNA,007', [4, 5]),
        (",animal,home\n0,owl,barn; tree\n1,NA,007", [2, 3]),
        ("animal,home\nowl,barn; tree,\nanimal,home\nNA,007", [2, 4]),
    ],
)
def test_delimited_text(text, lines):
    (table,) = load(homes_csv=text)
    assert grid(table) == (HEADER, ROWS)
    assert [row.line for row in table.rows] == lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    (table,) = read_tables(Store("", {"t.csv": "a,b\n“café”,5 °C".encode(encoding)}))
    assert table.rows[0].cells == ("“café”", "5 °C")


def test_quotes_in_tsv_are_text_unless_they_enclose_the_cell():
    (table,) = load(
        t_tsv='a\tb\n"big" cat\t"open\n5" nail\tshut"\n"say ""hi"""\t"two\nlines"\nx\ty'
    )
    assert [(row.line, *row.cells) for row in table.rows] == [
        (2, '"big" cat', '"open'),
        (3, '5" nail', 'shut"'),
        (4, 'say "hi"', "two\nlines"),
        (6, "x", "y"),
    ]


def test_notes_above_the_header_and_single_columns():
    assert grid(*load(t_csv="Exported:,2 May,\na,b,c\nx,y,z")) == (["a", "b", "c"], [tuple("xyz")])
    assert grid(*load(t_csv="name\nheat; warmth\nlight"))[1] == [("heat; warmth",), ("light",)]
    assert grid(*load(t_tsv="name\na, b\nc, d"))[1] == [("a, b",), ("c, d",)]


def test_filler_skipped_and_withdrawn():
    header = "[FILL ] a\tTHING\t\tKIND\t[SKIP] DEP\t[SKIP] UID\t\n"
    (table,) = load(t_tsv=header + "an\towl\tis a\tbird\t\tu1\t\na\tbat\tis a\tbird\twrong\tu2\t")
    assert [column.filler for column in table.schema.columns] == [True, False, True, False]
    assert table.rows == [(("an", "owl", "is a", "bird"), 2, "u1", False)]


def test_duplicate_headers_keep_both_columns():
    assert grid(*load(t_csv="part,part\nx,y")) == (["part", "part"], [("x", "y")])


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ({"t_csv": "a,b,c\nx,y,z\n\nx,y"}, r"t\.csv, line 4: found 2 cells"),
        ({"t_csv": "a;b\nx;y; z\nv;w"}, "line 2: found 3 cells(?s:.*)quotes"),
        ({"t_csv": 'a,b\nx,"y\nv,w'}, "line 2: a quote"),
        ({"t_csv": "a;b,c\nx;1,5"}, "line 1: either , or ;.*sep="),
        ({"t_csv": "a,b\nx," + "y" * 10_001}, "line 2: a cell is longer"),
        ({"t_csv": "a," * 2000}, "line 1: there are more than 1,000 columns"),
        ({"t_csv": '"a",' * 2000}, "line 1: there are more than 1,000 columns"),
        ({"t_csv": "a\0b"}, "not plain text"),
        ({"t_xlsx": "PK\x03\x04"}, "not a readable workbook"),
        ({"t_csv": "a,b", "t_tsv": "a\tb"}, r"t\.csv is also the table 't'"),
        ({"homes_csv": "a,b", "tables_toml": "[home]"}, r"tables\.toml.*Did you mean \[homes\]"),
        ({"t_csv": "a,a", "tables_toml": '[t]\nkey = ["A"]'}, "2 columns have that header"),
        ({"t_csv": "a,b", "tables_toml": '[t]\nskip = ["c"]'}, "unknown column"),
        ({"t_csv": "a,b", "tables_toml": "[t"}, "not valid TOML"),
        ({"t_csv": "a,b", "tables_toml": "x = " + "[" * 5000}, "nested|TOML"),
    ],
)
def test_refusals(contents, message):
    with pytest.raises(TableILPError, match=message):
        load(**contents)


def test_all_problems_are_reported_in_one_pass():
    contents = {"a.csv": b"x,y\n1\n2,3\n4,5,6\n7,8", "b.csv": b"\0", "tables.toml": b"[b]\n[c]"}
    problems = []
    (table,) = read_tables(Store("", contents), problems.append)
    assert len(table.rows) == 2
    assert [p[:2] for p in problems] == [
        ("a.csv", 2),
        ("a.csv", 4),
        ("b.csv", None),
        ("tables.toml", None),
    ]


def test_folder_with_stray_files(tmp_path, caplog):
    (tmp_path / "__MACOSX").mkdir()
    for stray in (".DS_Store", "~$book.xlsx", "README.csv", "._t.csv", "__MACOSX/t.csv", "old.xls"):
        (tmp_path / stray).write_bytes(b"\0")
    (tmp_path / "Homes.CSV").write_text("a,b\nx,y")
    assert [table.schema.name for table in read_tables(open_store(tmp_path))] == ["Homes"]
    assert "old.xls is left out" in caplog.text


def test_one_file_ignores_the_entries_of_its_neighbours(tmp_path):
    (tmp_path / "t.csv").write_text("a,b\nx,y")
    (tmp_path / "tables.toml").write_text('[t]\nreads = "{a} likes {b}"\n[other]')
    (table,) = read_tables(open_store(tmp_path / "t.csv"))
    assert table.schema.reads == "{a} likes {b}"


def test_file_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 8000)
    with pytest.raises(TableILPError, match="unpacked, it is larger"):
        saved(Workbook(), tmp_path)
    (tmp_path / "t.csv").write_text("a,b\n" * 3000)
    with pytest.raises(TableILPError, match=r"t\.csv is larger"):
        open_store(tmp_path)


def test_bundled_tables_read_strictly():
    problems = []
    assert list(read_tables(replace(open_store("builtin"), strict=True), problems.append))
    assert problems == []


def test_a_sheet_is_a_table(tmp_path):
    book = Workbook()
    for name in ("homes", "hidden", "diet"):
        sheet = book.create_sheet(name)
        for row in (["A title"], [], HEADER, *ROWS):
            sheet.append(row)
        sheet.merge_cells("A1:B1")
    book["hidden"].sheet_state = "hidden"
    book["homes"]["XFD1048576"].number_format = "0.0"
    book["diet"].merge_cells("A4:A5")
    homes, diet = saved(book, tmp_path)
    assert (homes.schema.name, diet.schema.name) == ("book/homes", "book/diet")
    assert grid(homes) == (HEADER, ROWS) and homes.rows[0].line == 4
    assert diet.rows[1].cells == ("owl", "007")


def test_values_read_as_they_are_shown(tmp_path):
    cases = [
        (7, "General", "7"),
        (7, "000", "007"),
        (0.1 + 0.2, "General", "0.3"),
        (0.00001, "General", "0.00001"),
        (2.5, "0", "3"),
        (-1234.5, "#,##0.00", "-1,234.50"),
        (1.5, "0.0#", "1.5"),
        (0.125, "0.0%", "12.5%"),
        (5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "$5.00"),
        (5, "0\\ [$€-407]", "5 €"),
        (12, '0 "kg"', "12 kg"),
        (150000, "0.00E+00", "1.50E+05"),
        (1.5, "# ?/?", "1 1/2"),
        (True, "General", "TRUE"),
        (date(2020, 3, 4), "mm-dd-yy", "2020-03-04"),
        (date(2020, 3, 4), "dd/mm/yyyy", "04/03/2020"),
        (date(2020, 3, 4), "[$-409]mmmm\\ d, yyyy;@", "March 4, 2020"),
        (datetime(2020, 3, 4, 15, 5), "yyyy-mm-dd h:mm:ss", "2020-03-04 15:05:00"),
        (time(15, 5), "h:mm AM/PM", "3:05 PM"),
    ]
    book = Workbook()
    book.active.append(["name", "value"])
    for row, (value, pattern, _) in enumerate(cases, 2):
        book.active.append(["x", value])
        book.active.cell(row, 2).number_format = pattern
    (table,) = saved(book, tmp_path)
    assert [row.cells[1] for row in table.rows] == [shown for *_, shown in cases]


def test_formula_without_a_value_is_not_an_empty_cell(tmp_path):
    book = Workbook()
    for row in (HEADER, ["owl", "=1+1"]):
        book.active.append(row)
    with pytest.raises(TableILPError, match="line 2: a formula has no saved value"):
        saved(book, tmp_path)


@pytest.mark.parametrize(
    "title",
    [
        "Animal survey, 2024",
        "Animal survey,2024,",
        "Animal survey,,2/5/24",
        "Zoo\nAnimal survey,May 2024,\nBy,Ms Lee,",
        "Survey,Ms Lee,\n,,",
    ],
)
def test_a_title_of_several_cells(title):
    (table,) = load(t_csv=f"{title}\nanimal,home,food\nowl,barn,mice\nfox,den,mice")
    rows = [("owl", "barn", "mice"), ("fox", "den", "mice")]
    assert grid(table) == (["animal", "home", "food"], rows)


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("Survey,Ms Lee,\nanimal,home,legs\nowl,barn,2\nfox,den,4", "animal,home,legs"),
        ("Survey,Ms Lee,\nKEY animal,home,food\nowl,barn,mice", "animal,home,food"),
        ("Owl count,May 2024,\nplace,2023,2024\nbarn,2,3", "place,2023,2024"),
        ("Owl count,2024,\nplace,kind,note\nbarn,tawny,\nwood,snowy,", "place,kind,note"),
        ("Owl count,2024,,\n,place,kind,age\n0,barn,tawny,old\n1,wood,snowy,old", "place,kind,age"),
        ("THING,,KIND\nowl,is a,bird\nbats,are,mammals", "THING,,KIND"),
        ("animal,food,\nowl,mice,daily\nfox,eggs,daily", "animal,food,"),
        ("animal,home,\nowl,barn,\nfox,den,check\nbat,cave,", "animal,home,"),
        ("place name,2024,\nbarn,2,check\nwood,3,done", "place name,2024,"),
        (",home,food\nowl,barn,mice\nfox,den,eggs", ",home,food"),
    ],
)
def test_a_title_is_told_from_a_header_with_nameless_columns(text, header):
    assert grid(*load(t_csv=text))[0] == header.split(",")


@pytest.mark.parametrize("first", ["Survey,Ms Lee", "Survey,Ms Lee,", "Survey,,Ms Lee"])
def test_a_line_that_could_be_title_or_header_is_named(first):
    with pytest.raises(TableILPError, match=r"line 1: .* or a title above the header in line 2"):
        load(t_csv=f"{first}\nanimal,home,food\nowl,barn,mice\nfox,den,eggs")
