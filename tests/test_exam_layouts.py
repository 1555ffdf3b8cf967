"""One exam, in every layout and as people save it."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import Workbook

from tableilp import files
from tableilp.errors import TableILPError
from tableilp.exams import read_exam, stream_exam

FIXTURES = Path(__file__).parent / "fixtures" / "exams"
SAMPLES = sorted(FIXTURES.iterdir())
EXPECTED = [
    ("Which tool shows 20 °C?", ["ruler", "thermometer", "balance"], "B", None),
    ("In a café, what does boiling water become?", ["steam, a gas", "ice", "salt"], "A", None),
    ("How many legs has a beetle?", ["2", "4", "6"], "C", None),
]
SAVED = {
    "plain": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "pasted": lambda text: f"```text\n{text}```\n".encode(),
    "old-mac": lambda text: text.replace("\n", "\r").encode(),
    "blank-lines": lambda text: f"\n\n{text}\n\n".encode(),
}


def content(path):
    return [(q.stem, [o.text for o in q.options], q.key, q.problem) for q in read_exam(path)]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_every_layout_is_told_from_its_content(sample, saved, monkeypatch):
    data = SAVED[saved](sample.read_text(encoding="utf-8"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert content("-") == EXPECTED


def test_ids_are_the_files_own_or_counted():
    assert [q.id for q in read_exam(FIXTURES / "typed.txt")] == ["1", "2", "3"]
    assert [q.id for q in read_exam(FIXTURES / "aiken.txt")] == ["q1", "q2", "q3"]


def test_workbook(tmp_path, caplog):
    book = Workbook()
    book.active.append(["Written for", "class 4"])
    sheet = book.create_sheet("Quiz")
    sheet.append(["Questions"])
    sheet.append([])
    sheet.append([None, "Question", "A", "B", "C", "Correct answer"])
    for stem, options, key, _ in EXPECTED:
        sheet.append([None, stem, *(int(o) if o.isdigit() else o for o in options), key])
    book.save(tmp_path / "quiz.xlsx")
    assert content(tmp_path / "quiz.xlsx") == EXPECTED
    assert "sheet Sheet holds no questions" in caplog.text


def test_parquet(tmp_path):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    path = tmp_path / "exam.parquet"
    for name in ("openbookqa.jsonl", "mmlu.jsonl"):
        records = list(map(json.loads, (FIXTURES / name).read_bytes().splitlines()))
        parquet.write_table(pyarrow.Table.from_pylist(records), path)
        assert content(path) == EXPECTED
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(TableILPError, match="damaged"):
        read_exam(path)


def test_parquet_without_pyarrow_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    (tmp_path / "exam").write_bytes(b"PAR1")
    with pytest.raises(TableILPError, match=r"tableilp\[parquet\]"):
        read_exam(tmp_path / "exam")


@pytest.mark.parametrize("first_line", [b"", b'{"id": "broken\n'])
def test_json_lines_are_read_only_as_far_as_asked(first_line, monkeypatch):
    source = io.BytesIO(first_line + (FIXTURES / "arc.jsonl").read_bytes() * 1000)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(source))
    for count, _ in zip(range(1, 50), stream_exam("-")):
        assert source.tell() < 250 * (count + 1)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"Dear reader,\n\nThis is a letter, not a quiz.\n", "holds no questions"),
        (b"Setup\n\n1. Unpack it.\n2. Run it.\n", "holds no questions"),
        (b"animal,legs,eyes,wings\nbarn owl,2,2,2\nhouse cat,4,2,0\n", "holds no questions"),
        (b"question,A,B,answer\n", "holds no questions"),
        (b'{"name": "settings"}', "holds no questions"),
        (b"[]", "holds no questions"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not plain text"),
        (b"%PDF-1.7", "not plain text"),
        (b"PK\x03\x04 cut short", "not a readable workbook"),
        (b'[\n{"question": "Why?",\n', "line 3: not valid JSON"),
        (b"[" * 100_000, "nested more than 100"),
        (b"question,A,A,answer\nWhy?,x,y,A\n", "line 1: 2 columns are named"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_exam_is_refused(tmp_path, data, message):
    (tmp_path / "thing").write_bytes(data)
    with pytest.raises(TableILPError, match=f"thing.*{message}"):
        read_exam(tmp_path / "thing")


def test_missing_file_folder_and_size_limit(tmp_path, monkeypatch):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(TableILPError, match="cannot read"):
            read_exam(path)
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 10)
    (tmp_path / "long.txt").write_text("line\n" * 100)
    with pytest.raises(TableILPError, match="larger than"):
        read_exam(tmp_path / "long.txt")


def test_importing_loads_no_heavy_library():
    code = "import sys, tableilp.exams; print({'openpyxl', 'pyarrow', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "text",
    [
        "Where is Oz?\nIn Oz, who rules?",
        'question\r\nWhere is Oz?\r\n"In Oz, who rules?"\r\n',
        "\ufeffWhere is Oz?  \r\rIn Oz, who rules?\r",
    ],
)
def test_a_bare_list_of_open_questions(tmp_path, text):
    (path := tmp_path / "open.txt").write_bytes(text.encode())
    found = [(question.stem, question.options) for question in read_exam(path)]
    assert found == [("Where is Oz?", ()), ("In Oz, who rules?", ())]


def test_a_first_line_that_is_no_header_stays_in_a_bare_list(tmp_path):
    (path := tmp_path / "open.txt").write_text("List the towns.\nWhere is Oz?")
    assert [question.stem for question in read_exam(path)] == ["List the towns.", "Where is Oz?"]
