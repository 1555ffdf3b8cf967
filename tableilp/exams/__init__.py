"""Questions, and the readers of exam files."""

from tableilp.exams.drafts import parse_question
from tableilp.exams.layouts import read_exam, stream_exam
from tableilp.exams.question import Option, Question
from tableilp.exams.records import question_from_record, question_to_record

__all__ = [
    "Option",
    "Question",
    "parse_question",
    "question_from_record",
    "question_to_record",
    "read_exam",
    "stream_exam",
]
