"""Built indexes on disk: folders of plain arrays and JSON, named by a hash of what they hold."""

import gc
import json
import os
import re
import shutil
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from platformdirs import user_cache_path

from tableilp.arrays import Array, Ragged
from tableilp.notices import notify

# Of each kind, small and large apart: trying many small tables should not evict a costly index.
KEPT_ENTRIES, LARGE_BYTES = 8, 8 << 20
KEPT_BYTES = 4 << 30
SILENT_WAIT = 2.0  # seconds
_INDEXING = ("arrays.py", "files.py", "text/*.py", "knowledge/*.py")
_ENTRY = re.compile("[0-9a-f]{24}")  # nothing else in the cache's folder is ever removed


class Bundle(NamedTuple):
    arrays: dict[str, Array]
    meta: dict[str, Any]

    def ragged(self, name: str) -> Ragged:
        return Ragged(self.arrays[f"{name}.starts"], self.arrays[f"{name}.items"])


def pack(meta: dict[str, Any], **parts: Array | Ragged) -> Bundle:
    arrays: dict[str, Array] = {}
    for name, part in parts.items():
        if isinstance(part, Ragged):
            arrays |= {f"{name}.starts": part.starts, f"{name}.items": part.items}
        else:
            arrays[name] = part
    return Bundle(arrays, meta)


def cache_folder() -> Path:
    return Path(os.environ.get("TABLEILP_CACHE") or user_cache_path("tableilp"))


@cache
def code_digest(patterns: tuple[str, ...] = _INDEXING) -> str:
    """Hashes the code that builds a bundle, so that no other version's is ever used."""
    package = Path(__file__).parents[1]
    sources = [path for pattern in patterns for path in package.glob(pattern)]
    return sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()


def cached(kind: str, parts: list[str], build: Callable[[], Bundle]) -> Bundle:
    """The bundle for `parts`, memory-mapped; built first if it is missing or damaged."""
    folder = cache_folder() / kind / sha256(" ".join(parts).encode()).hexdigest()[:24]
    if bundle := _load(folder):
        with suppress(OSError):
            os.utime(folder)
        return bundle
    try:
        with _turn(folder.parent):
            if not (bundle := _load(folder)):
                bundle = _without_collection(build)
                _save(folder, bundle)
                # The mapped copy is shared between processes, and the built one is not.
                bundle = _load(folder) or bundle
    except (OSError, NotImplementedError) as error:  # some file systems have no locks
        cause = getattr(error, "strerror", None) or error
        notify(
            f"Cannot write the cache in {cache_folder()} ({cause}); going on without. "
            "Set TABLEILP_CACHE to use another folder."
        )
    return bundle or build()


def _without_collection(build: Callable[[], Bundle]) -> Bundle:
    """A build makes millions of small objects and no cycles; a search for any would slow it."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        return build()
    finally:
        if enabled:
            gc.enable()


def earlier(kind: str) -> Iterator[Bundle]:
    """The bundles of a kind, most recently used first."""
    return filter(None, map(_load, _entries(cache_folder() / kind)))


@contextmanager
def _turn(parent: Path) -> Iterator[None]:
    """One process at a time builds in a folder. The others then find its work done."""
    from filelock import FileLock, Timeout

    parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(parent / "lock")
    try:
        held = lock.acquire(timeout=SILENT_WAIT)
    except Timeout:
        notify(f"Waiting for another run that is writing to {parent}.")
        held = lock.acquire()
    with held:
        yield


def _entries(parent: Path) -> list[Path]:
    used = {}
    with suppress(OSError):
        for path in parent.iterdir():
            if _ENTRY.fullmatch(path.name) and path.is_dir():
                used[path] = path.stat().st_mtime_ns
    return sorted(used, key=used.__getitem__, reverse=True)


def _checksum(name: str, files: list[Path]) -> str:
    """A damaged array of the right length would load, and give wrong answers."""
    total = zlib.crc32(name.encode())
    for path in files:
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                total = zlib.crc32(block, total)
    return str(total)


def _files(folder: Path) -> list[Path]:
    return [folder / "meta.json", *sorted(folder.glob("*.npy"))]


def _load(folder: Path) -> Bundle | None:
    try:
        if (folder / "checksum").read_text() != _checksum(folder.name, _files(folder)):
            return None
        names, meta = json.loads((folder / "meta.json").read_bytes())
        mapped = {name: np.load(folder / f"{name}.npy", mmap_mode="r") for name in names}
    except (OSError, ValueError, EOFError):
        return None
    # Plain views index several times faster than np.memmap objects.
    return Bundle({name: array.view(np.ndarray) for name, array in mapped.items()}, meta)


def _save(folder: Path, bundle: Bundle) -> None:
    draft = folder.with_name("tableilp-draft")
    for stale in (draft, folder):
        shutil.rmtree(stale, ignore_errors=True)
    try:
        draft.mkdir()
        for name, array in bundle.arrays.items():
            np.save(draft / f"{name}.npy", array, allow_pickle=False)
        (draft / "meta.json").write_text(json.dumps([list(bundle.arrays), bundle.meta]))
        (draft / "checksum").write_text(_checksum(folder.name, _files(draft)))
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    total, counts = 0, Counter[bool]()
    for entry in [folder, *(each for each in _entries(folder.parent) if each != folder)]:
        size = sum(path.stat().st_size for path in entry.iterdir())
        total += size
        counts[size > LARGE_BYTES] += 1
        if entry != folder and (counts[size > LARGE_BYTES] > KEPT_ENTRIES or total > KEPT_BYTES):
            shutil.rmtree(entry, ignore_errors=True)
