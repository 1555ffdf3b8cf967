"""Standard error: progress bars, notices and complaints."""

import io
import logging
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from time import monotonic
from typing import Any

from tableilp import notices
from tableilp.printable import printable

QUIET_SECONDS = 0.3  # work that ends sooner gets no bar
_SHOW_CURSOR = "\x1b[?25h"
_stopping = False


def say(message: str) -> None:
    if sys.stderr and not _stopping:
        with suppress(OSError):
            print(printable(message), file=sys.stderr, flush=True)


def complain(message: str) -> None:
    say(f"error: {message}")


def _progress(items: Iterable[Any], description: str, total: int | None) -> Iterator[Any]:
    items, started, done = iter(items), monotonic(), 0
    for item in items:
        if monotonic() - started > QUIET_SECONDS:
            break
        done += 1
        yield item
    else:
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        *progress.Progress.get_default_columns(),
        console=Console(stderr=True, markup=False, highlight=False, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )
    with bar:
        yield from bar.track(chain([item], items), total, completed=done, description=description)


class _Notices(logging.Handler):
    """Says each notice once, however many solvers or readings of a file meet its cause."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._said:
            self._said.add(message)
            say(message)


@contextmanager
def attached() -> Iterator[None]:
    """Show the library's notices, and its progress if someone is watching."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    handler = _Notices()
    notices.log.addHandler(handler)
    before = notices.tracker.set(_progress if sys.stderr and sys.stderr.isatty() else None)
    try:
        yield
    finally:
        notices.tracker.reset(before)
        notices.log.removeHandler(handler)


def interrupted() -> None:
    """End the workers, and have the last word: what fails from here on is only a consequence."""
    global _stopping
    _stopping = True
    if stream := sys.__stderr__:
        with suppress(OSError):
            cursor = _SHOW_CURSOR if stream.isatty() else ""
            os.write(stream.fileno(), f"{cursor}\nInterrupted.\n".encode())
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    # An import would wait for any that the command has begun.
    if children := getattr(sys.modules.get("multiprocessing"), "active_children", None):
        for child in children():
            child.kill()
