"""JSON and spreadsheet exams: keys, and items that go wrong."""

import json

import pytest

from tableilp.exams import Question, question_from_record, question_to_record, read_exam

GOOD = json.dumps(question_to_record(Question.of("Which is a gas?", ["ice", "steam"], "ok", "B")))


@pytest.fixture
def read(tmp_path):
    def write_and_read(*lines):
        (tmp_path / "exam").write_text("\n".join(lines), encoding="utf-8")
        return read_exam(tmp_path / "exam")

    return write_and_read


@pytest.mark.parametrize(
    ("labels", "key", "expected"),
    [
        ("ABC", " b ", "B"),
        ("ABC", "(B)", "B"),
        ("ABC", "B) steam", "B"),
        ("ABC", "Steam.", "B"),
        ("ABC", "2", "B"),
        ("ABC", ["B"], "B"),
        ("123", "B", "2"),
        ("123", 2, "2"),
        ("abc", "B", "b"),
        ("ABC", "", None),
        ("ABC", None, None),
    ],
)
def test_keys(labels, key, expected):
    choices = {"label": list(labels), "text": ["ice", "steam", "salt"]}
    question = question_from_record({"stem": "Gas?", "choices": choices, "answerKey": key}, "q7")
    assert (question.id, question.key, question.problem) == ("q7", expected, None)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"choices": ["x", "y"], "answerKey": "E"}, "'E' matches no single option"),
        ({"choices": ["x", "y"], "answerKey": "A, B"}, "matches no single option"),
        ({"choices": ["x", "y"], "answerKey": "(A) (B)"}, "matches no single option"),
        ({"choices": ["x", "y"], "answer": 2}, "matches no single option"),
        ({"choices": ["1", "2"], "answer": "1"}, "could mean option A or B"),
        ({"choices": ["x"]}, "2 to 26 options"),
        ({"choices": []}, "no options"),
        ({"choices": 7}, "cannot read the options"),
        ({"choices": {"text": ["x", "y"], "label": ["A"]}}, "one length"),
        ({"choices": [{"label": "A"}, {"label": "B"}]}, "lacks"),
        ({"choices": [["x"], ["y"]]}, "one piece of text"),
        ({"choices": ["x", "y" * 3000]}, "longer than"),
    ],
)
def test_bad_record_keeps_its_id_and_stem(record, cause):
    question = question_from_record({"id": 5, "question": "Why?"} | record, "q1")
    assert (question.id, question.stem, question.needs_person) == ("5", "Why?", False)
    assert cause in question.problem


def test_an_index_is_not_an_options_text():
    assert question_from_record({"question": "?", "choices": [1, 2], "answer": 1}, "q").key == "B"


def test_json_questions_are_attempted_despite_a_figure():
    record = {"question": "The diagram below shows a", "choices": ["cell", "star"]}
    assert question_from_record(record, "q1").problem is None


@pytest.mark.parametrize(
    ("bad", "own_id", "cause"),
    [
        ('{"id": "cut", "question": {"ste', "cut", "not valid JSON"),
        ("nonsense", "q2", "not valid JSON"),
        ("7", "q2", "found no question"),
        ('{"id": "deep", "x": ' + "[" * 5000, "deep", "nested more than"),
        ('{"question": "' + "x" * (3 << 20) + '"}', "q2", "longer than 1 MB"),
    ],
    ids=["cut", "text", "number", "deep", "long"],
)
def test_bad_line_loses_no_other(read, bad, own_id, cause):
    first, broken, last = read(GOOD, "", bad, GOOD)
    assert first == last and first.problem is None
    assert broken.id == own_id and "exam, line 3: " in broken.problem and cause in broken.problem


def test_items_of_an_array_know_their_lines(read):
    for opening, closing in (("[", "]"), ('{"questions": [', "]}")):
        questions = read(opening, f"{GOOD},", '{"question": "Why?"},', GOOD, closing)
        assert [bool(q.problem) for q in questions] == [False, True, False]
        assert "line 3" in questions[1].problem


def test_numbers_stay_as_written_and_text_can_be_printed(read):
    (question,) = read('{"question": "Cost \\ud83d?", "choices": [1.50, 2]}')
    assert [option.text for option in question.options] == ["1.50", "2"]
    question.stem.encode()


def test_the_other_rows_tell_what_a_key_means(read):
    header, blood, sums = "question,A,B,C,answer", "Which type?,B,A,O,A", "Sum?,2,3,1,2"
    assert read(header, blood, "Gas?,ice,steam,salt,B")[0].key == "A"
    assert read(header, blood, "Gas?,ice,steam,salt,steam")[0].key == "B"
    assert read(header, sums, "Gas?,ice,steam,salt,2")[0].key == "B"
    assert read(header, sums, "Gas?,steam,ice,salt,0")[0].key == "C"
    assert read(header, sums, "Gas?,ice,steam,salt,steam")[0].key == "A"
    assert "could mean" in read(header, sums)[0].problem


def test_spreadsheet_items_of_every_kind(read):
    five, two, truth, written, figure, comma, quote = read(
        "Unit 3 quiz",
        "question,a,b,c,d,e,answer,includesDiagram",
        "Pick one,NA,None,007,TT,Tt,Tt,0",
        "Gas?,ice,steam,,,,B,0",
        "Ice floats.,,,,,,TRUE,0",
        "Explain rain.,,,,,,,0",
        "Which part?,root,stem,,,,A,1",
        "If hot, what?,v,w,x,y,z,A,0",
        '"Open,v,w,x,y,z,A,0',
    )
    assert [o.text for o in five.options] == ["NA", "None", "007", "TT", "Tt"] and five.key == "E"
    assert len(two.options) == 2
    assert [o.text for o in truth.options] == ["True", "False"] and truth.key == "A"
    assert written.needs_person and "line 6" in written.problem
    assert figure.needs_person and figure.key == "A"
    assert "line 8: found 9 cells" in comma.problem and not comma.needs_person
    assert "line 9: a quote" in quote.problem


def test_rows_without_a_header(read):
    digits, unkeyed = read("Gas? (1) ice(2) steam\tB", "Solid? (1) ice(2) steam")
    assert (digits.key, unkeyed.key, unkeyed.problem) == ("2", None, None)
    for row in ("B\tGas? (A) ice (B) steam", "Gas? (A) ice (B) steam\tB\tfrom unit 2"):
        assert [(q.stem, q.options[1].text, q.key) for q in read(row)] == [("Gas?", "steam", "B")]
    good, _, shifted = read("x1,A gas?,ice,air,B", "x2,A solid?,ice,air,A", "x3,If so, why?,x,y,A")
    assert (good.id, good.stem) == ("x1", "A gas?") and "Put quotes" in shifted.problem
