"""Runs every check on the chosen tables, in one pass."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tableilp.errors import TableILPError
from tableilp.knowledge.audit.claims import conflicting_claims
from tableilp.knowledge.audit.facts import facts_by_relation
from tableilp.knowledge.audit.findings import Finding
from tableilp.knowledge.audit.repeats import repeats
from tableilp.knowledge.audit.rivals import rival_rows
from tableilp.knowledge.audit.shelf import Shelf, open_shelf
from tableilp.knowledge.audit.structure import empty_parts, idle_joins, unused_columns
from tableilp.knowledge.lexicon import build_lexicon
from tableilp.knowledge.readers import Problem
from tableilp.knowledge.table import Table


class Audit(NamedTuple):
    shelf: Shelf
    findings: list[Finding]
    """In the order of files and lines."""
    loads: bool
    """Whether an index can be built of these tables."""


def check_tables(sources: Sequence[str | Path]) -> Audit:
    problems: list[Problem] = []
    shelf = open_shelf(sources, problems.append)
    lexicon = build_lexicon(_sound_lexicon(shelf, problems))
    findings = [Finding("unreadable", problem) for problem in problems]
    for source in shelf.chosen:
        findings += empty_parts(source)
        findings += unused_columns(source)
        findings += idle_joins(source, shelf.chosen, lexicon)
    groups = facts_by_relation(shelf.chosen, lexicon.morphology)
    for facts in groups:
        findings += repeats(facts)
        findings += rival_rows(facts, lexicon)
    findings += conflicting_claims(groups, lexicon)
    findings.sort(key=lambda finding: (finding.problem.file, finding.problem.line or 0))
    has_rows = any(not facts[0].source.in_lexicon for facts in groups)
    return Audit(shelf, findings, has_rows and not problems)


def _sound_lexicon(shelf: Shelf, problems: list[Problem]) -> list[Table]:
    sound = []
    for source in shelf.lexicon:
        try:
            build_lexicon([Table(source.table.schema)])
            sound.append(source.table)
        except TableILPError as error:
            message = str(error).removeprefix(f"{source.table.schema.file}: ")
            problems.append(Problem(source.path, None, message))
    return sound
