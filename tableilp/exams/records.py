"""Questions as named fields: a JSON object, a Parquet row, or a row under a header."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from tableilp.errors import TableILPError
from tableilp.exams.drafts import Draft
from tableilp.exams.inline import split_inline
from tableilp.exams.keys import KeyKind
from tableilp.exams.question import Option, Question

# Each in order of preference.
ID_FIELDS = ("id", "questionid", "qid", "number", "questionnumber", "questionno", "no", "#")
STEM_FIELDS = ("stem", "questionstem", "questiontext", "question", "questions", "prompt")
CHOICES_FIELDS = ("choices", "options")
KEY_FIELDS = (
    *("answerkey", "correctanswer", "correctoption", "correctchoice", "rightanswer"),
    *("answer", "key", "correct", "answerindex", "answers"),
)
_OPTION_FIELD = re.compile(r"(?:option|opt|choice|answer|ans|)([a-z]|[0-9]{1,2})")
_NO_STEM = 'found no question. Give it in a field named "question", and its options in "choices".'
_BAD_CHOICES = 'cannot read the options. Give a list, such as [{"label": "A", "text": "ice"}, ...].'


@lru_cache(maxsize=1024)
def field_name(title: str) -> str:
    """A field's name without the case, spaces and punctuation that people vary."""
    return re.sub(r"[\W_]", "", title.casefold()) or title.strip()


def _fields(record: Mapping[Any, Any]) -> dict[str, Any]:
    return {field_name(str(title)): value for title, value in record.items() if value is not None}


def _first(fields: Mapping[str, Any], names: Iterable[str]) -> Any:
    return next((fields[name] for name in names if fields.get(name, "") != ""), None)


def is_question(value: object) -> bool:
    return isinstance(value, Mapping) and isinstance(
        _first(_fields(value), STEM_FIELDS), str | dict
    )


def option_fields(names: Iterable[str]) -> dict[str, str]:
    """The label of each field that holds one option: A, "Option B", choice_3."""
    found = {name: match[1].upper() for name in names if (match := _OPTION_FIELD.fullmatch(name))}
    # Far down the alphabet, only an unbroken series counts: a column "N" may be a count.
    series = set("ABCDEFGH012345678")
    for label in sorted(found.values(), key=lambda label: label.zfill(2)):
        if label in series:
            series.add(str(int(label) + 1) if label.isdigit() else chr(ord(label) + 1))
    kept = {name: label for name, label in found.items() if label in series}
    return dict(sorted(kept.items(), key=lambda pair: pair[1].zfill(2)))


def _text(value: object, what: str) -> str:
    if isinstance(value, Mapping | list | tuple):
        raise TableILPError(f"{what} is a list or an object. Give it as one piece of text.")
    # JSON can hold half of a surrogate pair, which no output could encode.
    return "" if value is None else str(value).encode(errors="replace").decode().strip()


def _option(label: object, text: object) -> Option:
    if text is None or not (name := _text(label, "a label")):
        raise TableILPError('an option lacks its "label" or its "text". Give both.')
    return Option(name, _text(text, "an option"))


def _options(choices: object) -> tuple[tuple[Option, ...], bool]:
    """The options, and whether the file labels them."""
    if isinstance(choices, str) and (options := split_inline(choices)[1]):
        return options, True
    if isinstance(choices, Mapping):
        arrays = _fields(choices)
        if "text" not in arrays:
            given = (_option(*pair) for pair in choices.items() if pair[1] is not None)
            return tuple(sorted(given, key=lambda option: option.label.zfill(2))), True
        texts, labels = arrays["text"], arrays.get("label")
    elif isinstance(choices, list | tuple):
        parts = [_fields(each) if isinstance(each, Mapping) else {"text": each} for each in choices]
        texts = [each.get("text") for each in parts]
        labels = [each.get("label") for each in parts] if any("label" in p for p in parts) else None
    else:
        raise TableILPError(_BAD_CHOICES)
    labelled = labels is not None
    if not labelled and isinstance(texts, list):
        labels = [option.label for option in Question.of("", texts).options]
    if not (isinstance(texts, list) and isinstance(labels, list) and len(texts) == len(labels)):
        raise TableILPError('"text" and "label" must be lists of one length. Give each its pair.')
    return tuple(map(_option, labels, texts)), labelled


def _fill(draft: Draft, record: object) -> None:
    if not isinstance(record, Mapping):
        raise TableILPError(_NO_STEM)
    fields = _fields(record)
    if isinstance(fields.get("question"), Mapping):
        inner = _fields(fields.pop("question"))
        fields = {"stem": inner.get("text", "")} | inner | fields
    draft.id = _text(_first(fields, ID_FIELDS), "the id")
    if fields.keys().isdisjoint(STEM_FIELDS):
        raise TableILPError(_NO_STEM)
    draft.stem = _text(_first(fields, STEM_FIELDS), "the question")
    key = _first(fields, KEY_FIELDS)
    draft.key = _text(key[0] if isinstance(key, list) and len(key) == 1 else key, "the key")
    if choices := _first(fields, CHOICES_FIELDS):
        draft.options, labelled = _options(choices)
        if not labelled and "answerkey" not in fields:  # MMLU, whose answers count from 0
            draft.usual_keys = Counter({KeyKind.FROM_ZERO: 1, KeyKind.LABEL: 1})
            draft.usual_keys[KeyKind.TEXT] = isinstance(key, str)
    else:
        options = (_option(label, fields[name]) for name, label in option_fields(fields).items())
        draft.options = tuple(option for option in options if option.text)


def draft_from_record(record: object, where: str) -> Draft:
    draft = Draft(where)
    try:
        _fill(draft, record)
    except TableILPError as error:
        draft.fault = str(error)
    draft.find_options()
    return draft


def question_from_record(record: Mapping[str, Any], default_id: str = "q1") -> Question:
    """Read an object in any JSON layout. A bad one gives a question with its `problem` set."""
    return draft_from_record(record, "").question(default_id)


def question_to_record(question: Question) -> dict[str, Any]:
    """A question in ARC's JSON layout."""
    choices = [{"label": option.label, "text": option.text} for option in question.options]
    record = {"id": question.id, "question": {"stem": question.stem, "choices": choices}}
    return record if question.key is None else record | {"answerKey": question.key}
