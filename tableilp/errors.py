"""The one exception that users are meant to see."""

from collections.abc import Iterable


class TableILPError(ValueError):
    """Bad input. The message says where, what, and what to do next."""


def unknown(what: str, name: object, choices: Iterable[str]) -> TableILPError:
    return TableILPError(f"unknown {what} {name!r}. Choose from: {', '.join(choices)}.")
