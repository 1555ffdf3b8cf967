"""Finds rows that can't all hold, by the relations that they state."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np

from tableilp.knowledge.audit.facts import Fact, combinations_of
from tableilp.knowledge.audit.findings import Finding
from tableilp.knowledge.lexicon import Lexicon
from tableilp.knowledge.spec import column_place
from tableilp.knowledge.table import PLACEHOLDER, Relation, Schema
from tableilp.text.words import header_words, words

CURE = "Correct or remove the wrong row. If each holds in its own case, name the case in the row."
_HAVING = ("has", "contains", "made-of")
_HIERARCHIES = ("kind-of", "part-of")

Pairs = dict[tuple[str, str], Fact]


def contradiction(fact: Fact, why: str, *others: Fact) -> Finding:
    return fact.finding("contradiction", f"contradiction: {why}", others, CURE)


def relations_of(schema: Schema, lexicon: Lexicon) -> list[Relation]:
    """A table's declared relations, or else those that its template, name or header words."""
    if schema.relations:
        return list(schema.relations)
    headers = [column.name for column in schema.columns]
    worded = []
    if schema.reads:
        parts = PLACEHOLDER.split(schema.reads)
        places = [column_place(headers, name) for name in parts[1::2]]
        worded = [(places[0], words(text), p) for text, p in zip(parts[2::2], places[1:])]
    elif schema.plain and len(headers) == 2:
        worded = [(0, header_words(t), 1) for t in (schema.name.rpartition("/")[2], headers[1])]
    for left, said, right in worded:
        wording = "than" if said[-1:] == ["than"] else " ".join(said)
        names = [
            n for lead in ("", "is ", "is a ") for n in lexicon.wordings.get(lead + wording, ())
        ]
        # A bare noun ("kind") leaves the direction open, which only a cycle does not depend on.
        names += [n for n in lexicon.wordings.get(f"is a {wording} of", ()) if n in _HIERARCHIES]
        if names and names[0].startswith("~"):
            return [Relation(right, names[0][1:], left)]
        if names:
            return [Relation(left, names[0], right)]
    return []


def conflicting_claims(groups: list[list[Fact]], lexicon: Lexicon) -> Iterator[Finding]:
    relations = cache(lambda source: relations_of(source.table.schema, lexicon))
    stated: dict[str, Pairs] = defaultdict(dict)
    for facts in groups:
        ranked = []
        for fact in facts:
            for relation in relations(fact.source):
                if relation.name == "exceeds":
                    ranked.append((fact, relation))
                elif relation.name in (*_HAVING, *_HIERARCHIES, "lacks"):
                    for left, right in combinations_of(map(fact.at, relation[:3:2])):
                        if left and right:
                            stated[relation.name].setdefault((left, right), fact)
        yield from _each_exceeds_the_other(ranked)
    yield from _has_and_lacks(stated)
    for name in _HIERARCHIES:
        yield from _cycles(name, stated[name])


def _each_exceeds_the_other(ranked: list[tuple[Fact, Relation]]) -> Iterator[Finding]:
    earlier: dict[tuple[str, ...], Fact] = {}
    for fact, relation in ranked:
        swap = {relation.left: relation.right, relation.right: relation.left}
        mirrored = combinations_of(fact.at(swap.get(place, place)) for place in fact.places)
        if other := next(filter(None, map(earlier.get, mirrored)), None):
            yield contradiction(fact, "each of two things exceeds the other", other)
        earlier |= dict.fromkeys(combinations_of(fact.cells), fact)


def _has_and_lacks(stated: dict[str, Pairs]) -> Iterator[Finding]:
    having = {(whole, part): fact for (part, whole), fact in stated["part-of"].items()}
    for name in _HAVING:
        having |= stated[name]
    clashes = ((fact, having[pair]) for pair, fact in stated["lacks"].items() if pair in having)
    for fact, other in dict.fromkeys(clashes):
        yield contradiction(fact, "a thing has what it lacks", other)


def _cycles(name: str, pairs: Pairs) -> Iterator[Finding]:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    # Stems can't tell a magnet from magnetism, so one row alone makes no cycle.
    edges = [(left, right) for left, right in pairs if left != right]
    if not edges:
        return
    things, ends = np.unique(np.array(edges, dtype=object), return_inverse=True)
    ends = ends.reshape(-1, 2)
    graph = coo_array((np.ones(len(ends)), tuple(ends.T)), shape=(len(things), len(things)))
    component = connected_components(graph, connection="strong")[1]
    cycles: dict[int, dict[Fact, None]] = defaultdict(dict)
    for edge, (one, other) in zip(edges, component[ends].tolist()):
        if one == other:
            cycles[one][pairs[edge]] = None
    for *others, last in cycles.values():
        if others:
            yield contradiction(last, f"{name} runs in a cycle", *others)
