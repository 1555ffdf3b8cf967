"""Seeded tables and exams about invented things, which only the tables can answer.

A model wrote the themes and wordings without reading or running the solver. Every answer key is
computed from the rows.
"""

from .export import write_export
from .world import write_world

__all__ = ["write_export", "write_world"]
