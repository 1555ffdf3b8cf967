"""A bare list of open questions, one on each line."""

from tableilp.exams.drafts import Draft
from tableilp.exams.records import STEM_FIELDS, field_name


def read_open_list(name: str, text: str) -> list[Draft]:
    """The questions, or none unless every line after the first ends in a question mark."""
    numbered = enumerate(text.split("\n"), 1)
    lines = [(number, line.strip()) for number, line in numbered if line.strip()]
    asks = [line.removesuffix('"').endswith("?") for _, line in lines]
    if not any(asks) or not all(asks[1:]):
        return []
    if not asks[0] and field_name(lines[0][1]).removesuffix("s") in STEM_FIELDS:
        del lines[0]
    return [
        Draft(f"{name}, line {number}", "", _unquoted(line), may_be_written=True)
        for number, line in lines
    ]


def _unquoted(line: str) -> str:
    """A spreadsheet saves a cell that holds a comma in quotes."""
    return line[1:-1].replace('""', '"') if line[0] == line[-1] == '"' else line
