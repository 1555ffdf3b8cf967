"""Runs the learners together: from tables, tagged texts and verdicts to proposals."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tableilp.grow.bootstrap import Bootstrap, Findings, Settings
from tableilp.grow.categories import Categories
from tableilp.grow.frames import Frame
from tableilp.grow.grids import GridFindings
from tableilp.grow.library import Document
from tableilp.grow.mentions import Reading
from tableilp.grow.ontology import Family, Ontology, Pattern, Relation
from tableilp.grow.open_rows import OPEN, open_rows
from tableilp.grow.proposals import ACCEPTED, Proposal, as_written
from tableilp.grow.rows import member_rows, paired_rows
from tableilp.grow.rules import Rule, Rules
from tableilp.grow.scoring import naive_bayes
from tableilp.grow.verdicts import VERDICT_FILE, Verdict
from tableilp.grow.wide import WideRows
from tableilp.knowledge.lexicon import Lexicon
from tableilp.knowledge.table import Row, Table
from tableilp.notices import notify


class Growth(NamedTuple):
    proposals: list[Proposal]
    patterns: dict[Relation, dict[Pattern, float]]
    frames: dict[Family, dict[Frame, float]]
    rules: list[Rule]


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
    categories = Categories(ontology.categories, reading.contexts, reading.is_term, pages.members)
    learner = Bootstrap(ontology.relations, reading, categories, pages.pairs, settings)
    found = learner.run()
    rules = Rules(ontology.relations, found)
    _add_implied(found, rules.implied(), settings.min_confidence)
    wide = WideRows(ontology.families, reading, pages.members, settings.coupled)
    whole = [each for each in wide.rows if each.confidence >= settings.min_confidence]
    proposals = [
        *paired_rows(found, whole, wide.framed),
        *whole,
        *pages.rows,
        *member_rows(categories, reading),
    ]
    if open_relations:
        proposals += open_rows(reading, found, {each.source for each in whole})
    judged = {(each.table, each.cells) for each in verdicts}
    new = {
        (each.schema.name, each.cells): each
        for each in sorted(proposals, key=lambda each: each.confidence)
        if each.confidence >= settings.min_confidence
        and (each.schema.name, tuple(as_written(each.cells))) not in judged
    }
    return Growth([*accepted, *new.values()], learner.patterns, wide.frames, rules.rules)


def _add_implied(found: Findings, implied: Findings, least: float) -> None:
    for relation, findings in implied.items():
        for pair, finding in findings.items():
            if stated := found[relation].get(pair):
                agreed = naive_bayes([stated.confidence, max(finding.confidence, 0.5)])
                finding = stated._replace(confidence=agreed)
            if finding.confidence >= least:
                found[relation][pair] = finding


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
    for family in ontology.families:
        family.rejected += [cells for t, cells in rejected if any(t is u for u in family.tables)]
    return ontology, accepted
