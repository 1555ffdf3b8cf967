"""Small tables on one theme, such as a teacher or a hobbyist might keep."""

from pathlib import Path
from random import Random

from .exam import draw_exam, write_files
from .shapes import build_tables
from .themes import THEMES

COUNTS = {
    "lookup": 5,
    "chain2": 5,
    "chain3": 5,
    "chain4": 5,
    "merge": 4,
    "conditions": 4,
    "parallel": 4,
    "direction": 6,
    "relation": 4,
    "yesno": 4,
    "negation": 4,
    "superlative": 3,
    "threshold": 3,
    "order": 4,
}


def write_world(folder: Path, seed: int) -> None:
    """Write folder/tables/*.csv and folder/exam.jsonl. Consecutive seeds cycle through themes."""
    rng = Random(f"world {seed}")
    theme = THEMES[seed % len(THEMES)]
    tables = build_tables(theme, rng)
    write_files(folder, tables, draw_exam(tables, theme.asks, COUNTS, rng, seed))
