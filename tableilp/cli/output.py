"""Output files that a failed run can't harm, and that a killed run can resume."""

import errno
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from tableilp.cli.options import exam_path
from tableilp.errors import TableILPError
from tableilp.knowledge.store import BUILTIN, TABLE_SUFFIXES

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def partial_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.partial")


def is_stream(path: Path) -> bool:
    """Standard output, a device or a pipe: there is no file to replace, or to read back."""
    named = str(path) in ("-", "/dev/stdout", "/dev/stderr") or path.parent == Path("/dev/fd")
    return named or (path.exists() and not path.is_file() and not path.is_dir())


def _identity(source: str | Path) -> os.stat_result | None:
    with suppress(OSError, ValueError, AttributeError):
        return os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
    return None


def protect_inputs(output: Path | None, inputs: Iterable[str | Path | None]) -> None:
    """Refuse an output that is an input, or that an input folder's next reading would take in."""
    from tableilp import bundled
    from tableilp.align.encoder import FILES
    from tableilp.knowledge.corpus import TEXT_SUFFIXES
    from tableilp.knowledge.spec import SPEC_FILE

    if output is None or is_stream(output):
        return
    output, shown = output.resolve(), output
    written = [each.stat() for each in (output, partial_of(output)) if each.is_file()]
    read = output.suffix.lower() in (*TABLE_SUFFIXES, *TEXT_SUFFIXES)
    read = read or output.name in (SPEC_FILE, *(Path(name).name for name in FILES))
    for given in filter(None, inputs):
        source = bundled.folder("tables") if given == BUILTIN else exam_path(str(given))
        own, path = _identity(source), Path(source).resolve()
        same = own and any(os.path.samestat(own, each) for each in written)
        spec = path.suffix.lower() in TABLE_SUFFIXES and output == path.with_name(SPEC_FILE)
        if same or spec or (read and path in output.parents):
            name = "standard input" if given == "-" else f"the input {given}"
            raise TableILPError(f"{shown} is, or lies in, {name}. Write elsewhere.")


def check_writable(path: Path) -> None:
    """Find out before the work is done, not after it."""
    folder = path.resolve().parent
    if is_stream(path):
        return
    if path.is_dir():
        raise TableILPError(f"cannot write {path}: it is a folder. Name a file.")
    if not folder.is_dir():
        raise TableILPError(f"cannot write {path}: its folder does not exist. Create it first.")
    if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise TableILPError(f"cannot write {path}: it is read-only. Write elsewhere.")


@contextmanager
def _telling(path: Path) -> Iterator[None]:
    """An error in writing names no file by itself."""
    try:
        yield
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        cure = "Make room, or write elsewhere."
        raise TableILPError(f"cannot write {path}: {error.strerror}. {cure}") from None


@contextmanager
def replacing(path: Path, draft: Path, keep: bool = False) -> Iterator[None]:
    """The draft takes the file's place if all goes well. If not, `keep` leaves it to be resumed."""
    check_writable(path)
    try:
        with _telling(path):
            yield
    except BaseException:
        with suppress(OSError):
            if not (keep and draft.stat().st_size):
                draft.unlink()
        raise
    if path.exists():
        draft.chmod(path.stat().st_mode)
    draft.replace(path.resolve())


def _open(path: Path, append: bool) -> TextIO:
    return path.open(
        "a" if append else "w", encoding="utf-8", errors="backslashreplace", newline=""
    )


@contextmanager
def open_output(path: Path | None, resume: bool = False, keep: bool = False) -> Iterator[TextIO]:
    """Writes beside the file, and takes its place only when the run has succeeded."""
    if path is None or str(path) == "-":
        yield sys.stdout
    elif is_stream(path):
        with _telling(path), _open(path, append=True) as file:
            yield file
    else:
        draft = partial_of(path.resolve())
        with replacing(path, draft, keep), _open(draft, append=resume) as file:
            yield file


def _filled_lines(path: Path) -> Iterator[tuple[int, str]]:
    with path.open(encoding="utf-8-sig") as file:
        yield from ((number, line) for number, line in enumerate(file, 1) if line.strip())


def finished_records(path: Path) -> Iterator[dict[str, Any]]:
    """What an earlier run wrote whole.

    Nothing changes until the last record has been accepted. Then the partial file holds just
    these, without the line that a kill may have cut short.
    """
    partial = partial_of(path.resolve())
    source, count = partial if partial.exists() else path, 0
    if not source.is_file():
        return

    def refusal(cause: str) -> TableILPError:
        return TableILPError(f"cannot resume {source}: {cause}. Leave out --resume to start again.")

    try:
        for number, line in _filled_lines(source):
            try:
                found = json.loads(line)
                found["id"], found["tables_hash"]
            except (ValueError, KeyError, TypeError, RecursionError) as error:
                last = line.startswith("{") and not line.endswith("\n")
                if last and isinstance(error, json.JSONDecodeError):
                    break
                cause = f"line {number} is no JSONL result (one JSON object, alone on its line)"
                raise refusal(cause) from None
            count += 1
            yield found
    except UnicodeDecodeError:
        raise refusal("it is not UTF-8 text, and must be saved as that") from None
    draft = partial_of(partial)
    with replacing(partial, draft), _open(draft, append=False) as file:
        file.writelines(f"{line.strip()}\n" for _, line in islice(_filled_lines(source), count))
