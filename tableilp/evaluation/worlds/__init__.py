"""Invented worlds: seeded plain tables of made-up values, and questions that need their chains.

Exams alone teach that a second row is worthless. Training on these beside them keeps chains,
parallel rows and direction worth what they should be.
"""

import csv
import io
from random import Random

import tomli_w

from tableilp.evaluation.worlds.questions import Asker
from tableilp.evaluation.worlds.world import World
from tableilp.exams import Question
from tableilp.knowledge.spec import SPEC_FILE
from tableilp.knowledge.store import Store

__all__ = ["invent"]


def invent(seeds: range, questions_each: int) -> tuple[Store, list[Question]]:
    """One tablestore with a folder for each world, and their questions."""
    files, questions, taken = {}, [], set[str]()
    for seed in seeds:
        world = World(seed, Random(seed), taken)
        for name, rows in world.tables().items():
            text = io.StringIO()
            csv.writer(text).writerows(rows)
            files[f"world{seed}/{name}.csv"] = text.getvalue().encode()
        files[f"world{seed}/{SPEC_FILE}"] = tomli_w.dumps(world.templates()).encode()
        questions += Asker(world).ask(questions_each)
    return Store("invented", files), questions
