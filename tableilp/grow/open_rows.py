"""Subject, relation and object rows, from the sentences that fit no table."""

from collections.abc import Collection, Iterator

from tableilp.grow.bootstrap import Findings
from tableilp.grow.clauses import Footing
from tableilp.grow.mentions import Mention, Reading
from tableilp.grow.phrases import Shape
from tableilp.grow.proposals import Proposal
from tableilp.knowledge.table import Column, Schema

CONFIDENCE = 0.82  # set from labelled textbook rows: no seed can test a relation that no table has
OPEN = Schema(
    "open_relation",
    "open_relation.tsv",
    (Column("subject", key=True), Column("relation", joins=False), Column("object")),
    reads="{subject} {relation} {object}",
)


def _is_general(mention: Mention) -> bool:
    """With no table to say what is meant, "the vesicle" is too often the one of its passage, and
    "a researcher can" begins a story."""
    subject = mention.left
    recalled = subject.determiner == "the" and subject.text.isalpha() and subject.text.islower()
    told = subject.determiner in ("a", "an") and mention.verb.startswith("can ")
    return mention.footing == Footing.STATED and not recalled and not told


def open_rows(reading: Reading, found: Findings, used: Collection[str]) -> Iterator[Proposal]:
    """`used` are the sources that gave a whole row of a wide table."""
    placed = {pair for each in found for pair in (*each.seeds, *each.rejected, *found[each])}
    seen = set()
    for mention in reading.mentions:
        left, _, right = triple = mention.left.key, mention.wording, mention.right.key
        if (left, right) in placed or (right, left) in placed or triple in seen:
            continue
        sides, source = (mention.left, mention.right), mention.sentence.source
        named = all(side.shape == Shape.NAME and reading.is_term(side) for side in sides)
        if named and mention.verb and _is_general(mention) and source not in used:
            seen.add(triple)
            cells = (mention.left.text, mention.verb, mention.right.text)
            yield Proposal(OPEN, cells, CONFIDENCE, source)
