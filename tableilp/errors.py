"""The one exception that users are meant to see."""

import os
from collections.abc import Iterable


class TableILPError(ValueError):
    """Bad input. The message says where, what, and what to do next."""


def unknown(what: str, name: object, choices: Iterable[str]) -> TableILPError:
    return TableILPError(f"unknown {what} {name!r}. Choose from: {', '.join(choices)}.")


def problem(error: Exception) -> str:
    """What to say of an error. TABLEILP_DEBUG raises one that no input should cause instead."""
    if isinstance(error, TableILPError):
        return str(error)
    if os.environ.get("TABLEILP_DEBUG"):
        raise error
    if isinstance(error, MemoryError):
        return "memory ran out. Use fewer workers, or smaller tables or a smaller corpus."
    return (
        f"a fault in tableilp itself ({type(error).__name__}: {error}). "
        "Please report it, with what the same run prints under TABLEILP_DEBUG=1."
    )
