"""A tablestore: the bytes of the table files in a folder, read once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from tableilp import bundled
from tableilp.errors import TableILPError
from tableilp.files import read_bytes
from tableilp.knowledge.spec import SPEC_FILE

BUILTIN = "builtin"
LEXICON = "lexicon"
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")


@dataclass(frozen=True)
class Store:
    label: str
    """The folder as the user knows it, for citing rows."""
    files: dict[str, bytes]

    @cached_property
    def digest(self) -> str:
        content = sha256()
        for name, data in sorted(self.files.items()):
            content.update(f"{name}\0{len(data)}\0".encode(errors="replace") + data)
        return content.hexdigest()

    def path(self, file: str) -> str:
        return (Path(self.label) / file).as_posix()


def is_lexicon(file: str) -> bool:
    return file.startswith(f"{LEXICON}/")


def _wanted(relative: Path) -> bool:
    if any(part.startswith((".", "~$", "__")) for part in relative.parts):
        return False
    return relative.name == SPEC_FILE or relative.suffix.lower() in TABLE_SUFFIXES


def _read_folder(root: Path, within: str = "") -> dict[str, bytes]:
    found = (path.relative_to(root) for path in (root / within).rglob("*.*") if path.is_file())
    return {path.as_posix(): read_bytes(root / path) for path in found if _wanted(path)}


def open_store(source: str | Path) -> Store:
    """A folder, one table file, or the word `builtin`."""
    if source == BUILTIN:
        return Store("tables", _read_folder(bundled.folder("tables")))
    path = Path(source)
    if not path.exists():
        raise TableILPError(f"no tables at {path}. Name a folder, a table file, or '{BUILTIN}'.")
    if path.is_dir():
        store = Store(str(path), _read_folder(path))
    else:
        beside = [each for each in (path, path.with_name(SPEC_FILE)) if each.is_file()]
        store = Store(str(path.parent), {each.name: read_bytes(each) for each in beside})
    if not any(name.lower().endswith(TABLE_SUFFIXES) for name in store.files):
        raise TableILPError(f"{path} holds no table. Tables are {', '.join(TABLE_SUFFIXES)} files.")
    return store


def open_stores(sources: Sequence[str | Path]) -> list[Store]:
    """The chosen tables and the bundled lexicon, in an order that does not depend on the user's."""
    stores = [open_store(source) for source in sources]
    if BUILTIN not in sources:
        stores.append(Store("tables", _read_folder(bundled.folder("tables"), LEXICON)))
    return sorted({store.digest: store for store in stores}.values(), key=lambda s: s.digest)
