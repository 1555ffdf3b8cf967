"""Exams with a row per question: CSV, TSV and XLSX, with or without a header."""

import re
from collections import Counter
from collections.abc import Iterator

from tableilp.errors import TableILPError
from tableilp.exams import records
from tableilp.exams.drafts import Draft, is_whole
from tableilp.exams.inline import leading_marker
from tableilp.exams.keys import readings
from tableilp.exams.question import Question
from tableilp.exams.records import draft_from_record, field_name, option_fields
from tableilp.files import Line

_LINES_TO_RECOGNISE = 30
_ID = re.compile(r"[\w.-]*\d[\w-]*")
_YES = {"1", "1.0", "true", "yes", "y"}
_KNOWN_FIELDS = {
    *records.ID_FIELDS,
    *records.STEM_FIELDS,
    *records.CHOICES_FIELDS,
    *records.KEY_FIELDS,
}


def read_sheet(name: str, lines: list[Line]) -> list[Draft]:
    """The sheet's questions, or none if it is not an exam."""
    for place, line in enumerate(lines[:_LINES_TO_RECOGNISE]):
        if _is_header(line, lines[place + 1 : place + _LINES_TO_RECOGNISE]):
            drafts = list(_under_header(name, line, lines[place + 1 :]))
            break
    else:
        drafts = _without_header(name, lines)
    # Is "2" the second option, or the option that reads "2"? The other rows tell.
    usual = Counter(kind for draft in drafts for kind in readings(draft.key, draft.options))
    for draft in drafts:
        draft.usual_keys, draft.may_be_written = usual, True
    return drafts


def _is_header(line: Line, below: list[Line]) -> bool:
    names = [field_name(cell) for cell in line.cells if cell]
    if set(names).isdisjoint(records.STEM_FIELDS):
        return False
    # A lone "Questions" may be a title instead: it is a header only above whole questions.
    return len(names) > 1 or all(len(row.cells) == 1 and _bare("", row).options for row in below)


def _under_header(name: str, header: Line, body: list[Line]) -> Iterator[Draft]:
    names = [field_name(cell) for cell in header.cells]
    if fault := header.fault or _header_fault(names):
        raise TableILPError(f"{name}, line {header.number}: {fault}")
    named = max(place for place, each in enumerate(names) if each) + 1
    for number, cells, fault in body:
        if cells == header.cells:  # two files, joined
            continue
        fields = dict(zip(names, cells))
        draft = draft_from_record(fields, f"{name}, line {number}")
        draft.needs_figure = fields.get("includesdiagram", "").lower() in _YES
        if any(cells[len(names) :]) or (len(cells) < named and not _ends_early(names, len(cells))):
            fault = fault or _miscount(len(cells), len(names))
        draft.fault = fault or draft.fault
        yield draft


def _ends_early(names: list[str], count: int) -> bool:
    """Whether a short row only leaves off its end, rather than moving its key under an option."""
    missing = set(names[count:])
    return missing.isdisjoint(records.KEY_FIELDS) or names[count - 1] not in option_fields(names)


def _header_fault(names: list[str]) -> str:
    options = option_fields(names)
    for name, count in Counter(names).items():
        if count > 1 and (name in _KNOWN_FIELDS or name in options):
            return f"{count} columns are named {name!r}. Rename or remove all but one."
    unlabelled = [n for n in names if re.match("distractor|incorrect|wrong|(option|choice)$", n)]
    if unlabelled and not options:
        return "cannot tell which columns are the options. Name them A, B, C and so on."
    return ""


def _miscount(found: int, expected: int) -> str:
    cure = "Put quotes around a cell that holds the separator"
    return (
        f"found {found} cells where {expected} are expected. "
        f"{cure if found > expected else 'Add the missing cells, even if they are empty'}."
    )


def _bare(name: str, line: Line, has_id: bool = False) -> Draft:
    """A row of: perhaps an id, the question, perhaps its options, the key."""
    cells = line.cells
    filled = [place for place, cell in enumerate(cells) if cell] or [0]
    cells = cells[filled[0] : filled[-1] + 1] or [""]
    own_id = cells.pop(0) if has_id and len(cells) > 1 else ""
    stem, *texts = cells
    if len(cells) in (2, 3) and is_whole(stem):  # inline options, the key, perhaps a remark
        texts = texts[:1]
    elif len(cells) == 2 and len(stem) == 1 and stem.isalpha():  # the key comes first
        stem, texts = cells[1], [stem]
    key = texts.pop() if texts else ""
    options = tuple(option for option in Question.of(stem, texts).options if option.text)
    draft = Draft(f"{name}, line {line.number}", own_id, stem, options, key, fault=line.fault)
    draft.find_options()
    return draft


def _without_header(name: str, lines: list[Line]) -> list[Draft]:
    rows = [line for line in lines if sum(map(bool, line.cells)) > 1]
    has_id = all(_ID.fullmatch(next(filter(None, row.cells))) for row in rows)
    sample = [_bare(name, line, has_id) for line in lines[:_LINES_TO_RECOGNISE]]
    titles = next((place for place, draft in enumerate(sample) if draft.options or draft.key), 0)
    if not rows or 2 * sum(map(_is_keyed, sample)) < len(sample) - titles:
        return []
    if any(_is_typed(draft) for draft in sample):
        return []
    widths = Counter(len(row.cells) for row in rows)
    width = max(widths, key=lambda each: (widths[each], each))
    drafts = []
    for line in lines[titles:]:
        drafts.append(draft := _bare(name, line, has_id))
        if any(line.cells[width:]):
            draft.fault = line.fault or _miscount(len(line.cells), width)
    return drafts


def _is_keyed(draft: Draft) -> bool:
    # A table's last column may also hold grades or small numbers, but not beside questions.
    words = len(draft.stem.split())
    by_letter = len(draft.key) == 1 and draft.key.isalpha()
    asks = draft.stem.endswith(("?", ":")) or words >= (2 if by_letter else 3)
    return asks and len(draft.options) > 1 and bool(readings(draft.key, draft.options))


def _is_typed(draft: Draft) -> bool:
    """Whether a line is a typed option, which may hold separators: "B) 1, 2, 3"."""
    marker = leading_marker(draft.stem)
    return bool(marker and marker.label in "Bb" and not draft.key.isalpha())
