"""Output files that a failed run can't harm, and that a killed run can resume."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from tableilp.errors import TableILPError
from tableilp.knowledge.store import TABLE_SUFFIXES


def partial_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.partial")


def protect_inputs(output: Path | None, inputs: Iterable[str | Path | None]) -> None:
    """Refuse an output that is an input, or that an input folder's next reading would take in."""
    from tableilp.knowledge.corpus import TEXT_SUFFIXES

    if output is None:
        return
    for source in (Path(each) for each in inputs if each and Path(each).exists()):
        same = any(
            each.is_file() and each.samefile(source) for each in (output, partial_of(output))
        )
        read = (
            output.suffix.lower() in (*TABLE_SUFFIXES, *TEXT_SUFFIXES)
            or output.name == "tables.toml"
        )
        if same or (read and source.resolve() in output.resolve().parents):
            raise TableILPError(f"{output} is, or lies in, the input {source}. Write elsewhere.")


@contextmanager
def open_output(path: Path | None, resume: bool = False) -> Iterator[TextIO]:
    """Writes beside the file, and takes its place only when the run has succeeded."""
    if path is None or str(path) == "-":
        yield sys.stdout
        return
    direct = path.exists() and not path.is_file()  # a device or a pipe
    path = path if direct else path.resolve()
    target = path if direct else partial_of(path)
    try:
        file = target.open(
            "a" if resume else "w", encoding="utf-8", errors="backslashreplace", newline=""
        )
    except OSError as error:
        raise TableILPError(f"cannot write {path}: {error.strerror}.") from None
    try:
        with file:
            yield file
    except BaseException:
        if not direct and not target.stat().st_size:
            target.unlink()
        raise
    if not direct:
        if path.exists():
            target.chmod(path.stat().st_mode)
        target.replace(path)


def finished_records(path: Path) -> Iterator[dict[str, Any]]:
    """What an earlier run wrote whole. A line that the kill cut short is dropped at the end."""
    from shutil import copyfile

    partial = partial_of(path.resolve())
    if not partial.exists():
        if not path.is_file():
            return
        copyfile(path, partial)
    with partial.open("rb+") as file:
        size = 0
        for line in file:
            if not line.endswith(b"\n"):
                break
            try:
                found = json.loads(line)
                found["id"], found["tables_hash"]
            except (ValueError, KeyError, TypeError):
                raise TableILPError(f"cannot resume {path}: it holds no JSONL results.") from None
            size += len(line)
            yield found
        file.truncate(size)
