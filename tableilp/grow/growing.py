"""One run: from tables, texts and verdicts to a folder of proposals."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tableilp import bundled
from tableilp.errors import TableILPError
from tableilp.grow.bootstrap import Settings
from tableilp.grow.learning import Growth, propose
from tableilp.grow.library import SUFFIXES, read_library
from tableilp.grow.open_rows import OPEN
from tableilp.grow.proposals import columns_of, write_proposals
from tableilp.grow.verdicts import VERDICT_FILE, Verdicts
from tableilp.knowledge.corpus import text_files
from tableilp.knowledge.lexicon import Lexicon, build_lexicon
from tableilp.knowledge.readers import read_tables
from tableilp.knowledge.store import BUILTIN, is_lexicon, open_stores
from tableilp.knowledge.table import Table


def read_knowledge(sources: Sequence[str | Path]) -> tuple[list[Table], Lexicon]:
    """Unreviewed rows are no seeds."""
    tables = [table for store in open_stores(sources) for table in read_tables(store)]
    lexicon = build_lexicon([table for table in tables if is_lexicon(table.schema.file)])
    return [
        Table(table.schema, [row for row in table.rows if not row.unreviewed])
        for table in tables
        if not is_lexicon(table.schema.file)
    ], lexicon


def check_folder(folder: Path, inputs: Iterable[str | Path]) -> None:
    """The proposals' folder is apart from every input, and is new, empty or an earlier run's."""
    for given in inputs:
        path = Path(bundled.folder("tables") if given == BUILTIN else given).resolve()
        if folder.resolve().is_relative_to(path) or path.is_relative_to(folder.resolve()):
            raise TableILPError(
                f"{folder} is, holds or lies in the input {given}. Write elsewhere."
            )
    if folder.exists() and not folder.is_dir():
        raise TableILPError(f"cannot write {folder}: it is a file. Name a folder.")
    if folder.exists() and any(folder.iterdir()) and not (folder / VERDICT_FILE).exists():
        raise TableILPError(f"{folder} holds other files than proposals. Name a new folder.")


def grow(
    sources: Sequence[str | Path],
    corpus: Sequence[Path],
    folder: Path,
    settings: Settings,
    open_relations: bool = False,
    fresh: bool = False,
) -> Growth:
    check_folder(folder, [*sources, *corpus])
    tables, lexicon = read_knowledge(sources)
    files = text_files(corpus, SUFFIXES)
    verdicts = Verdicts(folder, columns_of([OPEN, *(table.schema for table in tables)]))
    verdicts.save()
    documents = read_library(folder, files, fresh)
    given = list(verdicts.given.values())
    growth = propose(tables, lexicon, documents, settings, given, open_relations)
    write_proposals(folder, growth.proposals)
    verdicts.columns |= columns_of({each.schema for each in growth.proposals})
    verdicts.save()
    return growth
