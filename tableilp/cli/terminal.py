"""Standard error: progress bars, notices and complaints."""

import io
import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from time import monotonic
from typing import Any

from tableilp import notices
from tableilp.printable import printable

QUIET_SECONDS = 0.3  # work that ends sooner gets no bar
_SHOW_CURSOR = "\x1b[?25h"
_stopping = False


def say(message: str) -> None:
    if not _stopping:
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
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def attach() -> None:
    """Show the library's notices, and its progress if someone is watching."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    notices.log.addHandler(_Notices())
    if sys.stderr.isatty():
        notices.tracker.set(_progress)


def interrupted() -> None:
    from multiprocessing import active_children

    global _stopping
    _stopping = True
    for child in active_children():
        child.kill()
    stream = sys.__stderr__
    if stream:
        print(f"{_SHOW_CURSOR if stream.isatty() else ''}\nInterrupted.", file=stream, flush=True)
