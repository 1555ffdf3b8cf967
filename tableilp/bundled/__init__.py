"""Finds the tables, exams and solver files that ship with the package."""

from importlib.resources import files
from pathlib import Path
from typing import Literal


def folder(kind: Literal["tables", "questions", "solvers"]) -> Path:
    return Path(str(files(f"tableilp.bundled.{kind}")))
