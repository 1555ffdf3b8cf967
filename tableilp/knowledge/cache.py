"""Built indexes on disk: folders of plain arrays and JSON, named by a hash of what they hold."""

import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from platformdirs import user_cache_path

from tableilp.arrays import Array, Ragged
from tableilp.notices import notify

KEPT_ENTRIES = 12  # of each kind
KEPT_BYTES = 4 << 30


class Bundle(NamedTuple):
    arrays: dict[str, Array]
    meta: dict[str, Any]

    def ragged(self, name: str) -> Ragged:
        return Ragged(self.arrays[f"{name}.starts"], self.arrays[f"{name}.items"])


def pack(meta: dict[str, Any], **parts: Array | Ragged) -> Bundle:
    arrays = {}
    for name, part in parts.items():
        if isinstance(part, Ragged):
            arrays |= {f"{name}.starts": part.starts, f"{name}.items": part.items}
        else:
            arrays[name] = part
    return Bundle(arrays, meta)


def cache_folder() -> Path:
    return Path(os.environ.get("TABLEILP_CACHE") or user_cache_path("tableilp"))


@cache
def code_digest() -> str:
    """Hashes the code that builds indexes, so that no other version's index is ever used."""
    package = Path(__file__).parents[1]
    sources = [package / "files.py", *package.glob("text/*.py"), *package.glob("knowledge/*.py")]
    return sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()


def cached(kind: str, parts: list[str], build: Callable[[], Bundle]) -> Bundle:
    """The bundle for `parts`, memory-mapped; built first if it is missing or damaged."""
    folder = cache_folder() / kind / sha256(" ".join(parts).encode()).hexdigest()[:24]
    if bundle := _load(folder):
        with suppress(OSError):
            os.utime(folder)
        return bundle
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / "lock"):
            if not (bundle := _load(folder)):
                bundle = build()
                _save(folder, bundle)
    except OSError as error:
        notify(f"Cannot write the cache in {cache_folder()} ({error.strerror}); going on without.")
    return _load(folder) or bundle or build()


def earlier(kind: str) -> Iterator[Bundle]:
    """The bundles of a kind, most recently used first."""
    return filter(None, map(_load, _entries(cache_folder() / kind)))


def _entries(parent: Path) -> list[Path]:
    folders = (path for path in parent.glob("*") if path.is_dir())
    return sorted(folders, key=lambda path: -path.stat().st_mtime)


def _load(folder: Path) -> Bundle | None:
    try:
        names, meta = json.loads((folder / "meta.json").read_bytes())
        mapped = {name: np.load(folder / f"{name}.npy", mmap_mode="r") for name in names}
    except (OSError, ValueError, EOFError):
        return None
    # Plain views index several times faster than np.memmap objects.
    return Bundle({name: array.view(np.ndarray) for name, array in mapped.items()}, meta)


def _save(folder: Path, bundle: Bundle) -> None:
    draft = folder.with_name("draft")
    for stale in (draft, folder):
        shutil.rmtree(stale, ignore_errors=True)
    try:
        draft.mkdir()
        for name, array in bundle.arrays.items():
            np.save(draft / f"{name}.npy", array, allow_pickle=False)
        (draft / "meta.json").write_text(json.dumps([list(bundle.arrays), bundle.meta]))
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    size = 0
    for count, entry in enumerate(_entries(folder.parent)):
        size += sum(path.stat().st_size for path in entry.iterdir())
        if entry != folder and (count >= KEPT_ENTRIES or size > KEPT_BYTES):
            shutil.rmtree(entry, ignore_errors=True)
