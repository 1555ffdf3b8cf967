"""Answer multiple-choice questions from knowledge tables, and show the proof."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tableilp.errors import TableILPError
from tableilp.version import VERSION as __version__

if TYPE_CHECKING:
    from tableilp.ask.asker import Asker
    from tableilp.exams import Question, read_exam
    from tableilp.solvers.result import Result
    from tableilp.solvers.solver import Solver

__all__ = ["Asker", "Question", "Result", "Solver", "TableILPError", "__version__", "read_exam"]

# Imported on first use, so that `tableilp --help` loads no numerical library.
_HOMES = {
    "Asker": "tableilp.ask.asker",
    "Question": "tableilp.exams",
    "read_exam": "tableilp.exams",
    "Result": "tableilp.solvers.result",
    "Solver": "tableilp.solvers.solver",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tableilp' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
