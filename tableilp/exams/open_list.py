"""A bare list of open questions, one on each line."""

from tableilp.exams.drafts import Draft


def read_open_list(name: str, text: str) -> list[Draft]:
    """The questions, or none if any line but a first title does not end in a question mark."""
    numbered = enumerate(text.split("\n"), 1)
    lines = [(number, line.strip()) for number, line in numbered if line.strip()]
    asks = [line.removesuffix('"').endswith("?") for _, line in lines]
    if not all(asks[1:]):
        return []
    return [
        Draft(f"{name}, line {number}", "", _unquoted(line), may_be_written=True)
        for (number, line), is_question in zip(lines, asks)
        if is_question
    ]


def _unquoted(line: str) -> str:
    """A spreadsheet saves a cell that holds a comma in quotes."""
    return line[1:-1].replace('""', '"') if line[0] == line[-1] == '"' else line
