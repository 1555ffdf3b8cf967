"""Questions that restate a row of any table of sentences, with one of its cells left open."""

from random import Random

from tableilp.ask.training.lessons import Lesson
from tableilp.knowledge.index import Index
from tableilp.knowledge.table import Row, Schema

_GAP = "\0"
_IN_PLACE = ("_______", "_______", "what", "what {header}", "which {header}")
_IN_FRONT = ("What", "Which of these", "Which of the following", "Which {header}", "_______")
SKIPPED_WORD = 0.12  # people leave words out


def _cloze(schema: Schema, rows: list[Row], random: Random) -> Lesson | None:
    cells = [
        [*map(column.alternatives, texts)]
        for column, *texts in zip(schema.columns, *(r.cells for r in rows))
    ]
    line, asked = random.randrange(len(rows)), random.randrange(len(cells))
    if not all(column[line] for column in cells):
        return None
    given = {
        place: random.choice(column[line]) for place, column in enumerate(cells) if place != asked
    }
    alike = [n for n in range(len(rows)) if all(text in cells[p][n] for p, text in given.items())]
    shown = [_abridged(given[p], random) if p in given else _GAP for p in range(len(cells))]
    before, _, after = schema.sentence(shown).partition(_GAP)
    if before.endswith("("):  # a label, which the sentence does not need
        return None
    if not after and random.random() < 0.25:
        text = before
    else:
        opening = random.choice(_IN_PLACE if before else _IN_FRONT)
        asking = opening.format(header=schema.columns[asked].name)
        text = before + asking + after.partition(" (")[0] + ("." if "_" in opening else "?")
    return Lesson.of(text, "cloze", [each for n in alike for each in cells[asked][n]])


def _abridged(text: str, random: Random) -> str:
    return " ".join(word for word in text.split() if random.random() > SKIPPED_WORD) or text


def clozes(index: Index, each: int) -> list[Lesson]:
    """Up to so many for each table."""
    random, lessons = Random(0), []
    for table, schema in enumerate(index.schemas):
        if not schema.plain:
            rows = [*map(index.row, range(*index.table_rows[table : table + 2]))]
            lessons += [_cloze(schema, rows, random) for _ in range(each)]
    return [lesson for lesson in lessons if lesson]
