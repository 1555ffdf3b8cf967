"""Finds rows that say what another row of the same relation says."""

from collections import defaultdict
from collections.abc import Iterator

from tableilp.knowledge.audit.facts import Fact, combinations_of
from tableilp.knowledge.audit.findings import Finding


def repeated(facts: list[Fact]) -> Iterator[tuple[Fact, Fact]]:
    """Each row that can go, with the row that stays: the fuller one, or else the earlier.

    A row repeats another if that has all its alternatives, or the same first one in every cell.
    """
    holders: dict[tuple[str, ...], list[Fact]] = defaultdict(list)
    leads = {fact.lead for fact in facts}
    for fact in sorted(facts, key=lambda fact: -sum(map(len, fact.cells))):
        lead = fact.lead
        kept = next((k for k in holders.get(lead, ()) if k.lead == lead or covers(k, fact)), None)
        if kept:
            yield fact, kept
        else:
            for combination in leads.intersection(combinations_of(fact.cells)):
                holders[combination].append(fact)


def covers(fuller: Fact, other: Fact) -> bool:
    return all(set(one).issuperset(two) for one, two in zip(fuller.cells, other.cells))


def repeats(facts: list[Fact]) -> Iterator[Finding]:
    for fact, kept in repeated(facts):
        if _as_written(fact) == _as_written(kept):
            yield fact.finding("duplicate", "duplicate of another row", [kept], "Remove this row.")
        else:
            cure = "Remove this row" if covers(kept, fact) else "Merge their alternatives"
            what = "near-duplicate of another row"
            yield fact.finding("near-duplicate", what, [kept], f"{cure}.", is_error=False)


def _as_written(fact: Fact) -> list[set[str]]:
    return [set(fact.written(place)) for place in fact.places]
