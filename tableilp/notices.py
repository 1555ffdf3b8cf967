"""How the library tells of notices and progress without printing."""

import logging
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
Tracker = Callable[[Iterable[Any], str, int | None], Iterable[Any]]

log = logging.getLogger("tableilp")
tracker: ContextVar[Tracker | None] = ContextVar("tracker", default=None)


def notify(message: str) -> None:
    log.warning(message)


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """Iterate under the progress bar of the command line, if there is one."""
    show = tracker.get()
    return show(items, description, total) if show else items
