"""What is written is read back, and nothing else ends in a traceback."""

import csv
import io
import json
import sys
from contextlib import suppress
from unittest.mock import patch

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tableilp.errors import TableILPError
from tableilp.exams import (
    Question,
    parse_question,
    question_from_record,
    question_to_record,
    read_exam,
)
from tableilp.knowledge.readers import read_tables
from tableilp.knowledge.store import Store

quick = settings(
    max_examples=80,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


def joined(pieces, between=" ", least=1, most=5):
    return st.lists(st.sampled_from(pieces), min_size=least, max_size=most).map(between.join)


WORDS = ["ice", "H₂O", "café", "5 °C", "1,000", "2.5", "NA", '"hot"', "it's", "salt;", "x/y", "007"]
phrases = joined(WORDS)
stems = joined([*WORDS, "Celsius (C)", "jar (A)", "E. coli"]).map("Is {} so?".format)
questions = st.builds(
    Question.of, stems, st.lists(phrases, min_size=2, max_size=8), key=st.sampled_from("AB")
)
exams = st.lists(questions, min_size=1, max_size=4)
NOISE = [
    *("(A)", "(B)", "(C)", "(1)", "(2)", "A.", "B.", "a)", "b)", "1.", "2.", "*", "?", "word"),
    *("ANSWER:", "Answer key", "True", "question", "answer", "A", "B", "Part I", "sep=", "²"),
    *("\n", "\n", "\n\n", "\r", " ", " ", "\t", ",", ";", '"', "{", "}", "[", "]", ":"),
]
noise = joined(NOISE, "", 0, 40)
FIELDS = ["id", "question", "stem", "choices", "text", "label", "answer", "answerKey", "A", "B"]
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | phrases,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS), inner),
    max_leaves=8,
)


def read(text):
    with patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode()))):
        return read_exam("-")


def content(exam):
    return [(q.stem, q.options, q.key, q.problem) for q in exam]


def delimited(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@quick
@given(exams, st.sampled_from([None, 2]))
def test_json_round_trip(exam, indent):
    records = list(map(question_to_record, exam))
    assert read(json.dumps(records, indent=indent)) == exam
    assert read("\n".join(json.dumps(record, indent=indent) for record in records)) == exam


@quick
@given(questions, st.sampled_from([" ", "", "\n"]))
def test_inline_round_trip(question, space):
    text = space.join([question.stem, *(f"({o.label}) {o.text}" for o in question.options)])
    assert content([parse_question(text)]) == [(question.stem, question.options, None, None)]


@quick
@given(exams, st.sampled_from(["{})", "{}.", "({})"]), st.sampled_from(["", "{}. ", "Q{}: "]))
def test_typed_round_trip(exam, label, numbering):
    lines = []
    for number, question in enumerate(exam, 1):
        lines.append(numbering.format(number) + question.stem)
        lines += [f"{label.format(option.label)} {option.text}" for option in question.options]
        lines.append(f"ANSWER: {question.key}")
    assert content(read("\n".join(lines))) == content(exam)


@quick
@given(exams, st.sampled_from(",;\t"))
def test_spreadsheet_round_trip(exam, separator):
    rows = [["question", *"ABCDEFGH", "answer"]]
    for question in exam:
        texts = [option.text for option in question.options]
        rows.append([question.stem, *texts, *[""] * (8 - len(texts)), question.key])
    assert content(read(delimited(rows, separator))) == content(exam)


@quick
@given(st.lists(st.tuples(phrases, phrases | st.just("two\nlines"))), st.sampled_from(",;\t"))
def test_table_round_trip(rows, separator):
    data = delimited([("thing", "kind"), *rows], separator).encode()
    (table,) = read_tables(Store("", {"t.csv": data}))
    assert [row.cells for row in table.rows] == rows


@quick
@given(noise)
def test_any_text_gives_questions_or_a_message(text):
    with suppress(TableILPError):
        parse_question(text)
    list(read_tables(Store("", {"t.csv": text.encode(), "u.tsv": text.encode()}), lambda _: None))
    exam = []
    with suppress(TableILPError):
        exam = read(text)
    for question in exam:
        if question.problem is None:
            question.check()
            assert question.key in {None, *(option.label for option in question.options)}


@quick
@given(st.dictionaries(st.sampled_from(FIELDS), json_values))
def test_any_record_gives_a_question(record):
    question = question_from_record(record, "q1")
    if question.problem is None:
        question.check()
