"""A tablestore: the bytes of the table files in a folder, read once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from tableilp import bundled
from tableilp.errors import TableILPError
from tableilp.files import read_bytes, unreadable
from tableilp.knowledge.spec import SPEC_FILE
from tableilp.notices import notify

BUILTIN = "builtin"
LEXICON = "lexicon"
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
_OTHER_SPREADSHEETS = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers")


@dataclass(frozen=True)
class Store:
    label: str
    """The folder as the user knows it, for citing rows."""
    files: dict[str, bytes]
    strict: bool = True
    """Whether an entry of `tables.toml` without a table is an error. It is not for one file out
    of a folder, nor for the bundled tables, which users can't repair and the tests check."""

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


def _is_stray(name: str) -> bool:
    """Hidden files, Office's lock files, __MACOSX, and notes about the tables."""
    return name.startswith((".", "~$", "__")) or name.partition(".")[0].lower() == "readme"


def _table_files(folder: Path) -> Iterator[Path]:
    try:
        paths = [path for path in folder.iterdir() if not _is_stray(path.name)]
    except OSError as error:
        raise unreadable(folder, error) from None
    for path in paths:
        if path.is_dir():
            if not (path.is_symlink() and folder.resolve().is_relative_to(path.resolve())):
                yield from _table_files(path)
        elif path.name == SPEC_FILE or path.suffix.lower() in TABLE_SUFFIXES:
            yield path
        elif path.suffix.lower() in _OTHER_SPREADSHEETS:
            notify(f"{path} is left out. Save it as XLSX or CSV to use it as a table.")


def _read_folder(root: Path, within: str = "") -> dict[str, bytes]:
    found = _table_files(root / within)
    return {path.relative_to(root).as_posix(): read_bytes(path) for path in found}


def open_store(source: str | Path) -> Store:
    """A folder, one table file, or the word `builtin`."""
    if source == BUILTIN:
        return Store("tables", _read_folder(bundled.folder("tables")), strict=False)
    path = Path(source)
    if not path.exists():
        raise TableILPError(f"no tables at {path}. Name a folder, a table file, or '{BUILTIN}'.")
    if path.is_dir():
        store = Store(str(path), _read_folder(path))
    else:
        beside = [each for each in (path, path.with_name(SPEC_FILE)) if each.is_file()]
        store = Store(
            str(path.parent), {each.name: read_bytes(each) for each in beside}, strict=False
        )
    if not any(name.lower().endswith(TABLE_SUFFIXES) for name in store.files):
        raise TableILPError(f"{path} holds no table. Tables are {', '.join(TABLE_SUFFIXES)} files.")
    return store


def open_stores(sources: Sequence[str | Path]) -> list[Store]:
    """The chosen tables and the bundled lexicon, in an order that does not depend on the user's."""
    stores = [open_store(source) for source in sources]
    if BUILTIN not in sources:
        stores.append(
            Store("tables", _read_folder(bundled.folder("tables"), LEXICON), strict=False)
        )
    return sorted({store.digest: store for store in stores}.values(), key=lambda s: s.digest)
