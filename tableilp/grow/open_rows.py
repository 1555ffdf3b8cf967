"""Subject, relation and object rows, from the sentences that fit no table."""

from collections.abc import Iterator, Sequence

from tableilp.grow.bootstrap import Findings
from tableilp.grow.mentions import Reading
from tableilp.grow.ontology import Relation
from tableilp.grow.phrases import Shape
from tableilp.grow.proposals import Proposal
from tableilp.knowledge.table import Column, Schema

CONFIDENCE = 0.75  # set, not estimated: no seed can test a relation that no table has
OPEN = Schema(
    "open_relation",
    "open_relation.tsv",
    (Column("subject", key=True), Column("relation", joins=False), Column("object")),
    reads="{subject} {relation} {object}",
)


def open_rows(
    reading: Reading, relations: Sequence[Relation], found: Findings
) -> Iterator[Proposal]:
    placed = {pair for each in relations for pair in (*each.seeds, *each.rejected, *found[each])}
    seen = set()
    for mention in reading.mentions:
        left, _, right = triple = mention.left.key, mention.wording, mention.right.key
        if (left, right) in placed or (right, left) in placed or triple in seen:
            continue
        sides = (mention.left, mention.right)
        named = all(side.shape == Shape.NAME and reading.is_term(side) for side in sides)
        if named and mention.verb and reading.stands_alone(mention):
            seen.add(triple)
            cells = (mention.left.text, mention.verb, mention.right.text)
            yield Proposal(OPEN, cells, CONFIDENCE, mention.source)
