"""One run: from tables, texts and verdicts to a folder of proposals."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tableilp.errors import TableILPError
from tableilp.grow.bootstrap import Bootstrap, Findings, Settings
from tableilp.grow.categories import Categories
from tableilp.grow.grids import GridFindings
from tableilp.grow.library import Document, read_library, text_files
from tableilp.grow.mentions import Reading
from tableilp.grow.ontology import Ontology, Pattern, Relation
from tableilp.grow.open_rows import OPEN, open_rows
from tableilp.grow.proposals import ACCEPTED, Proposal, as_written, write_proposals
from tableilp.grow.rules import Rule, Rules
from tableilp.grow.scoring import naive_bayes
from tableilp.grow.verdicts import VERDICT_FILE, Verdict, Verdicts
from tableilp.knowledge.lexicon import Lexicon, build_lexicon
from tableilp.knowledge.readers import read_tables
from tableilp.knowledge.store import BUILTIN, is_lexicon, open_stores
from tableilp.knowledge.table import Row, Table
from tableilp.notices import notify


class Growth(NamedTuple):
    proposals: list[Proposal]
    patterns: dict[Relation, dict[Pattern, float]]
    rules: list[Rule]


def read_knowledge(sources: Sequence[str | Path]) -> tuple[list[Table], Lexicon]:
    """Unreviewed rows are no seeds."""
    tables = [table for store in open_stores(sources) for table in read_tables(store)]
    lexicon = build_lexicon([table for table in tables if is_lexicon(table.schema.file)])
    return [
        Table(table.schema, [row for row in table.rows if not row.unreviewed])
        for table in tables
        if not is_lexicon(table.schema.file)
    ], lexicon


def propose(
    tables: Sequence[Table],
    lexicon: Lexicon,
    documents: Sequence[Document],
    settings: Settings,
    verdicts: Sequence[Verdict] = (),
    open_relations: bool = False,
) -> Growth:
    ontology, accepted = _taught(tables, lexicon, verdicts)
    reading = Reading([s for each in documents for s in each.sentences], lexicon.morphology)
    pages = GridFindings([(each.name, g) for each in documents for g in each.grids], ontology)
    categories = Categories(ontology.categories, reading, pages.members)
    learner = Bootstrap(ontology.relations, reading, categories, pages.pairs, settings)
    found = learner.run()
    rules = Rules(ontology.relations, found)
    for relation, implied in rules.implied().items():
        for pair, finding in implied.items():
            if stated := found[relation].get(pair):
                agreed = naive_bayes([stated.confidence, max(finding.confidence, 0.5)])
                finding = stated._replace(confidence=agreed)
            found[relation][pair] = finding
    proposals = [*_rows(found), *pages.rows, *_members(categories, reading)]
    if open_relations:
        proposals += open_rows(reading, ontology.relations, found)
    judged = {(each.table, each.cells) for each in verdicts}
    new = {
        (each.schema.name, each.cells): each
        for each in sorted(proposals, key=lambda each: each.confidence)
        if each.confidence >= settings.min_confidence
        and (each.schema.name, tuple(as_written(each.cells))) not in judged
    }
    return Growth([*accepted, *new.values()], learner.patterns, rules.rules)


def _taught(
    tables: Sequence[Table], lexicon: Lexicon, verdicts: Iterable[Verdict]
) -> tuple[Ontology, list[Proposal]]:
    """Accepted rows become seeds, and rejected ones counterexamples."""
    copies = [Table(table.schema, list(table.rows)) for table in tables]
    named = {table.schema.name: table for table in (Table(OPEN), *copies)}
    accepted, rejected, stray = [], [], set()
    for name, cells, verdict, source in verdicts:
        table = named.get(name)
        if table is None or len(cells) != len(table.schema.columns):
            stray.add(name)
        elif verdict != ACCEPTED:
            rejected.append((table, cells))
        elif all(cells != row.cells for row in table.rows):
            table.rows.append(Row(cells, 0))
            accepted.append(Proposal(table.schema, cells, 1.0, source, ACCEPTED))
    for name in sorted(stray):
        notify(f"The verdicts on {name} fit none of these tables. They stay in {VERDICT_FILE}.")
    ontology = Ontology(copies, lexicon)
    for relation in ontology.relations:
        for table, cells in rejected:
            if any(table is each for each in relation.family.tables):
                relation.rejected.update(relation.pairs_in(cells))
    return ontology, accepted


def _rows(found: Findings) -> Iterator[Proposal]:
    for relation, findings in found.items():
        family, left, right = relation.family, relation.left, relation.right
        for (a, b), finding in findings.items():
            if relation.symmetric and a > b and (b, a) in findings:
                continue
            cells = {
                left.place: left.seeds.get(a, finding.left),
                right.place: right.seeds.get(b, finding.right),
            }
            row = family.row(cells)
            yield Proposal(
                family.home(row, finding.source), row, finding.confidence, finding.source
            )


def _members(categories: Categories, reading: Reading) -> Iterator[Proposal]:
    """The rows of tables that have one column."""
    for category in categories.typed:
        if len((family := category.family).places) == 1:
            seen = set(category.seeds)
            for mention in reading.mentions:
                for side, context in mention.contexts():
                    if side.key not in seen and categories.tells(category, context):
                        seen.add(side.key)
                        row, source = family.row({category.place: side.text}), mention.source
                        confidence = categories.confidence(category, side.key)
                        yield Proposal(family.home(row, source), row, confidence, source)


def check_folder(folder: Path, inputs: Iterable[str | Path]) -> None:
    """The proposals' folder is apart from every input, and is new, empty or an earlier run's."""
    from tableilp import bundled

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
    files = list(text_files(corpus))
    verdicts = Verdicts(folder)
    verdicts.save()
    documents = read_library(folder, files, fresh)
    given = list(verdicts.given.values())
    growth = propose(tables, lexicon, documents, settings, given, open_relations)
    write_proposals(folder, growth.proposals)
    return growth
