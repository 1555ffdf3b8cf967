"""Measures `tableilp grow`: on prose about invented worlds, on textbooks, and on ARC.

python -m benchmarks.growing DATA [--only world|books|bundled|exams] [--sample FILE]
"""

import argparse
import random
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import DEVELOPMENT, exam, marks, percent, print_table
from tableilp import Solver
from tableilp.evaluation.ablation import with_share_of_rows
from tableilp.grow.bootstrap import Settings
from tableilp.grow.growing import grow, read_knowledge
from tableilp.grow.learning import propose
from tableilp.grow.library import Document, read_document
from tableilp.grow.mentions import Reading
from tableilp.grow.ontology import Ontology
from tableilp.grow.open_rows import OPEN
from tableilp.grow.proposals import Proposal
from tableilp.knowledge.corpus import text_files
from tableilp.knowledge.lexicon import Lexicon
from tableilp.knowledge.store import open_store
from tableilp.knowledge.table import Table

SEEDS, SAMPLE = 15, 200
BOOK_TABLES = "kind definition part made_of feature function property location source cause diet"
SORTS = {"creature": 80, "plant": 30, "region": 20, "tool": 60, "metal": 20, "town": 60}
WORDINGS = {
    ("diet", "creature", "plant"): "The {0} eats {1}.|The {0} feeds on {1}.|Every {0} nibbles {1}."
    "|{1} is eaten by the {0}.|In winter, the {0} grazes on {1}.|The {0} munches {1} at dawn.",
    ("home", "creature", "region"): "The {0} lives in {1}.|The {0} is found in {1}."
    "|{1} is home to the {0}.|The {0} roams across {1}.|The {0} nests in {1} each spring.",
    ("material", "tool", "metal"): "A {0} is made of {1}.|The {0} is forged from {1}."
    "|{1} goes into every {0}.|Smiths cast each {0} in {1}.|A {0} consists of {1}.",
    ("deposit", "metal", "region"): "{0} is mined in {1}.|{0} is found in {1}."
    "|{1} is rich in {0}.|{0} is dug up in {1}.",
    ("craft", "town", "tool"): "{0} exports the {1}.|The {1} is made in {0}."
    "|{0} is famous for the {1}.|The {1} is shipped from {0}.",
}
DOUBTED = (
    "It is false that {}.|Some say that {}.|Perhaps {}.|Nobody has shown that {}.|Is it so that {}?"
    "|If {}, the maps need work.|{}, according to a legend.|Travelers once wrote that {}."
)
ASIDES = "The {0} avoids {1}.|The {0} never goes near {1}.|The {0} was painted beside {1}."
IDIOMS = {
    "diet": "gossip praise",
    "home": "fear hope peace",
    "material": "dreams",
    "deposit": "verse",
}
WIDE_WORDINGS = {
    ("work", "tool", "plant", "metal"): "The {0} turns {1} into {2}.|{1} is converted into {2} by "
    "the {0}.|The {0} grinds {1} into {2}.|The {0} makes {2} from {1}."
    "|In the {0}, {1} becomes {2}.",
    ("trade", "town", "metal", "region"): "{0} ships {1} to {2}.|{2} gets {1} from {0}."
    "|{1} travels from {0} to {2}.|{0} supplies {2} with {1}.",
}
WIDE_SPEC = '[work]\nreads = "{tool} turns {plant} into {metal}"\n'
WIDE_SPEC += 'relations = [["plant", "becomes", "metal"]]\n'
WIDE_ASIDES = "The {0} never brings {1} to {2}.|The {0} stands between {1} and {2}."
Facts = set[tuple[str, ...]]


def coin(draw: random.Random) -> dict[str, list[str]]:
    onsets = ["b", "br", "d", "f", "gl", "k", "m", "n", "pl", "qu", "r", "sk", "t", "v", "z"]
    syllables = [onset + vowel for onset in onsets for vowel in "aeiou"]
    coined = draw.sample(
        [a + b + c for a in syllables for b in syllables for c in "bklmnprtx"], 300
    )
    things = {sort: [coined.pop() for _ in range(count)] for sort, count in SORTS.items()}
    for sort in ("region", "town"):
        things[sort] = [name.title() for name in things[sort]]
    return things


def doubted(claim: str, draw: random.Random) -> str:
    claim = re.sub(r"^(The|A|Every|In|Smiths)\b", lambda found: found[0].lower(), claim[:-1])
    return draw.choice(DOUBTED.split("|")).format(claim)


def write_seeds(
    folder: Path, table: str, header: Sequence[str], facts: Sequence[Sequence[str]]
) -> Facts:
    """Writes the first facts as a table, and gives the rest."""
    (folder / "tables").mkdir(exist_ok=True)
    lines = (",".join(row) + "\n" for row in (header, *facts[:SEEDS]))
    (folder / "tables" / f"{table}.csv").write_text("".join(lines))
    return {(table, *map(str.lower, fact)) for fact in facts[SEEDS:]}


def write_prose(folder: Path, prose: list[str], draw: random.Random) -> None:
    draw.shuffle(prose)
    (folder / "prose.txt").write_text("\n".join(each[0].upper() + each[1:] for each in prose))


def invent(folder: Path, seed: int) -> Facts:
    """Writes plain seed tables and prose, and gives the facts that only the prose states."""
    things = coin(draw := random.Random(seed))
    prose, unknown = [], set()
    for (table, left, right), listed in WORDINGS.items():
        wordings = listed.split("|")
        facts = [(subject, draw.choice(things[right])) for subject in things[left]]
        unknown |= write_seeds(folder, table, (left, right), facts)
        for subject, value in facts:
            prose += [w.format(subject, value) for w in draw.sample(wordings, draw.randint(1, 3))]
            other = draw.choice([each for each in things[right] if each != value])
            claim = draw.choice(wordings).format(subject, other)
            idiom = draw.choice(IDIOMS.get(table, "weather").split())
            misleading = [
                doubted(claim, draw),
                draw.choice(ASIDES.split("|")).format(subject, other),
                draw.choice(wordings[:2]).format(subject, idiom),
                f"The {subject} is drawn with {draw.choice([value, other])}.",
            ]
            prose += draw.sample(misleading, 2)
    write_prose(folder, prose, draw)
    return unknown


def invent_wide(folder: Path, seed: int) -> Facts:
    """The same for two tables of three columns, one with a `reads` sentence and one plain."""
    things = coin(draw := random.Random(seed))
    prose, unknown = [], set()
    for (table, *sorts), listed in WIDE_WORDINGS.items():
        wordings = listed.split("|")
        subjects, *values = (things[sort] for sort in sorts)
        facts = [(subject, *map(draw.choice, values)) for subject in subjects]
        unknown |= write_seeds(folder, table, sorts, facts)
        for fact in facts:
            prose += [each.format(*fact) for each in draw.sample(wordings, draw.randint(1, 3))]
            other = (fact[0], *map(draw.choice, values))
            misleading = [
                doubted(draw.choice(wordings).format(*other), draw),
                draw.choice(WIDE_ASIDES.split("|")).format(*other),
                wordings[0].format(fact[0], draw.choice(IDIOMS["home"].split()), other[2]),
                "The {} is drawn with {} near {}.".format(*draw.choice([fact, other])),
            ]
            prose += draw.sample(misleading, 2)
    (folder / "tables" / "tables.toml").write_text(WIDE_SPEC)
    write_prose(folder, prose, draw)
    return unknown


def score_world(
    seed: int, coupled: bool = True, world: Callable[[Path, int], Facts] = invent
) -> tuple[int, int, int]:
    """Right rows, proposed rows, and facts to find."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        truth = world(folder, seed)
        growth = grow(
            [folder / "tables"], [folder / "prose.txt"], folder / "out", Settings(coupled)
        )
    rows = {(each.schema.name, *map(str.lower, each.cells)) for each in growth.proposals}
    return len(rows & truth), len(rows), len(truth)


def worlds(seeds: range) -> Iterator[Sequence[object]]:
    for (columns, world), coupled in product(((2, invent), (3, invent_wide)), (True, False)):
        scores = (score_world(seed, coupled, world) for seed in seeds)
        right, proposed, facts = map(sum, zip(*scores))
        rates = (f"{100 * right / total:.1f}" for total in (proposed, facts))
        yield columns, "coupled" if coupled else "uncoupled", proposed, *rates


def book_seeds(source: str, documents: list[Document]) -> tuple[list[Table], Lexicon]:
    """Rows that the books also state come first, as when a user copies them out of a book."""
    tables, lexicon = read_knowledge([source])
    reading = Reading([s for each in documents for s in each.sentences], lexicon.morphology)
    met = {(mention.left.key, mention.right.key) for mention in reading.mentions}
    met |= {(b, a) for a, b in met}
    seeds: dict[str, Table] = {}
    relations = Ontology(tables, lexicon).relations
    for relation in sorted(relations, key=lambda each: -len(each.family.tables)):
        family = relation.family
        if family.name in BOOK_TABLES.split() and family.name not in seeds:
            rows = [row for table in family.tables for row in table.rows]
            random.Random(family.name).shuffle(rows)
            rows.sort(key=lambda row: met.isdisjoint(relation.pairs_in(row.cells)))
            seeds[family.name] = Table(replace(family.schema, name=family.name), rows[:SEEDS])
    return list(seeds.values()), lexicon


def write_sample(sample: Path | None, run: str, rows: list[Proposal]) -> None:
    """Adds a random 200 to the file of rows to label."""
    if sample:
        drawn = random.Random(f"{run} {len(rows)}").sample(rows, min(SAMPLE, len(rows)))
        with sample.open("a", encoding="utf-8") as file:
            for schema, cells, confidence, source, _ in drawn:
                file.write(f"{run}\t{confidence:.2f}\t{schema.sentence(cells)}\t{source}\n")


def books(documents: list[Document], sample: Path | None) -> Iterator[Sequence[object]]:
    tables, lexicon = book_seeds("builtin", documents)
    usual = Settings().min_confidence
    half = [each._replace(sentences=each.sentences[::2]) for each in documents]
    for run in ("coupled", "uncoupled", "open", "doubtful", "half"):
        start, texts = time.process_time(), half if run == "half" else documents
        settings = Settings(run != "uncoupled", min_confidence=0.5 if run == "doubtful" else usual)
        rows = propose(tables, lexicon, texts, settings, (), run == "open").proposals
        if run == "open":
            rows = [each for each in rows if each.schema == OPEN]
        elif run == "doubtful":
            rows = [each for each in rows if each.confidence < usual]
        yield run, len(tables), len(rows), f"{time.process_time() - start:.1f}"
        write_sample(None if run == "half" else sample, run, rows)


def bundled(documents: list[Document], sample: Path | None) -> Iterator[Sequence[object]]:
    """Rules need more than 15 seeds, and the books state few rows of any one wide table."""
    start, kinds = time.process_time(), defaultdict(list)
    for row in propose(*read_knowledge(["builtin"]), documents, Settings()).proposals:
        stated = "wide" if len(row.cells) > 2 else "pair"
        kinds["rule" if row.source.startswith("rule: ") else stated].append(row)
    yield "all", sum(map(len, kinds.values())), f"{time.process_time() - start:.1f}"
    for kind, rows in sorted(kinds.items()):
        yield kind, len(rows), ""
        write_sample(None if kind == "pair" else sample, kind, rows)


def exams(data: Path, source: str) -> Iterator[Sequence[object]]:
    quarter = with_share_of_rows(Solver([source]), 0.25).recipe
    with TemporaryDirectory() as name:
        folder = Path(name)
        for file, content in quarter.stores[0].files.items():
            (folder / "tables" / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / "tables" / file).write_bytes(content)
        growth = grow([folder / "tables"], [data / "text"], folder / "out", Settings(), True)
        grown = replace(quarter, stores=[*quarter.stores, open_store(folder / "out")])
    for added, recipe in ((0, quarter), (len(growth.proposals), grown)):
        solver = Solver.from_recipe(recipe)
        sets = (exam(data, DEVELOPMENT[title]) for title in ("ARC-Easy", "ARC-Challenge"))
        yield added, *(percent(marks(solver, questions)) for questions in sets)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["world", "books", "bundled", "exams"])
    parser.add_argument("--sample", type=Path, help="write random textbook rows here, to label")
    given = parser.parse_args()
    if given.only in (None, "world"):
        header = ("Columns", "Run", "Rows", "Precision", "Recall")
        print_table("Ten invented worlds", header, worlds(range(100, 110)))
    if given.only in (None, "books", "bundled"):
        if given.sample:
            given.sample.write_text("")
        start = time.process_time()
        documents = [read_document(path) for path in text_files([given.data / "text"])]
        print(f"\nTagging the textbooks took {time.process_time() - start:.0f} s.")
        if given.only != "bundled":
            columns = ("Run", "Tables", "New rows", "Learning, s")
            print_table("Textbooks, from 15 seeds", columns, books(documents, given.sample))
        if given.only != "books":
            kinds = ("Kind", "New rows", "Learning, s")
            print_table("Textbooks, from all bundled rows", kinds, bundled(documents, given.sample))
    if given.only in (None, "exams"):
        titles = ("Grown rows", "ARC-Easy", "ARC-Challenge")
        print_table("A quarter of the bundled tables", titles, exams(given.data, "builtin"))


if __name__ == "__main__":
    main()
