"""Measures `tableilp grow`: on prose about an invented world, on textbooks, and on ARC.

python -m benchmarks.growing DATA [--only world|books|exams] [--sample FILE]
"""

import argparse
import random
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import DEVELOPMENT, exam, marks, percent, print_table, with_share_of_rows
from tableilp import Solver
from tableilp.grow.bootstrap import Settings
from tableilp.grow.growing import grow, propose, read_knowledge
from tableilp.grow.library import Document, read_document, text_files
from tableilp.grow.mentions import Reading
from tableilp.grow.ontology import Ontology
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


def invent(folder: Path, seed: int) -> set[tuple[str, ...]]:
    """Writes plain seed tables and prose, and gives the facts that only the prose states."""
    draw = random.Random(seed)
    onsets = ["b", "br", "d", "f", "gl", "k", "m", "n", "pl", "qu", "r", "sk", "t", "v", "z"]
    syllables = [onset + vowel for onset in onsets for vowel in "aeiou"]
    coined = draw.sample(
        [a + b + c for a in syllables for b in syllables for c in "bklmnprtx"], 300
    )
    things = {sort: [coined.pop() for _ in range(count)] for sort, count in SORTS.items()}
    for sort in ("region", "town"):
        things[sort] = [name.title() for name in things[sort]]
    prose, unknown = [], set()
    (folder / "tables").mkdir()
    for (table, left, right), listed in WORDINGS.items():
        wordings = listed.split("|")
        facts = [(subject, draw.choice(things[right])) for subject in things[left]]
        lines = [(left, right), *facts[:SEEDS]]
        (folder / "tables" / f"{table}.csv").write_text("".join(f"{a},{b}\n" for a, b in lines))
        unknown |= {(table, a.lower(), b.lower()) for a, b in facts[SEEDS:]}
        for subject, value in facts:
            prose += [w.format(subject, value) for w in draw.sample(wordings, draw.randint(1, 3))]
            other = draw.choice([each for each in things[right] if each != value])
            claim = draw.choice(wordings).format(subject, other)[:-1]
            claim = re.sub(r"^(The|A|Every|In|Smiths)\b", lambda found: found[0].lower(), claim)
            idiom = draw.choice(IDIOMS.get(table, "weather").split())
            misleading = [
                draw.choice(DOUBTED.split("|")).format(claim),
                draw.choice(ASIDES.split("|")).format(subject, other),
                draw.choice(wordings[:2]).format(subject, idiom),
                f"The {subject} is drawn with {draw.choice([value, other])}.",
            ]
            prose += draw.sample(misleading, 2)
    draw.shuffle(prose)
    (folder / "prose.txt").write_text("\n".join(each[0].upper() + each[1:] for each in prose))
    return unknown


def score_world(seed: int, coupled: bool = True) -> tuple[int, int, int]:
    """Right rows, proposed rows, and facts to find."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        truth = invent(folder, seed)
        growth = grow(
            [folder / "tables"], [folder / "prose.txt"], folder / "out", Settings(coupled)
        )
    rows = {(each.schema.name, *map(str.lower, each.cells)) for each in growth.proposals}
    return len(rows & truth), len(rows), len(truth)


def worlds(seeds: range) -> Iterator[Sequence[object]]:
    for coupled in (True, False):
        right, proposed, facts = map(sum, zip(*(score_world(seed, coupled) for seed in seeds)))
        rates = (f"{100 * right / total:.1f}" for total in (proposed, facts))
        yield "coupled" if coupled else "uncoupled", proposed, *rates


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


def books(data: Path, source: str, sample: Path | None) -> Iterator[Sequence[object]]:
    start = time.process_time()
    documents = [read_document(path) for path in text_files([data / "text"])]
    reading = time.process_time() - start
    tables, lexicon = book_seeds(source, documents)
    half = [each._replace(sentences=each.sentences[::2]) for each in documents]
    drawn = []
    for name, texts, share in [
        ("coupled", documents, 1),
        ("uncoupled", documents, 1),
        ("half", half, 0.5),
    ]:
        start = time.process_time()
        rows = propose(tables, lexicon, texts, Settings(name != "uncoupled")).proposals
        seconds = time.process_time() - start
        yield name, len(tables), len(rows), f"{reading:.0f}" if share == 1 else "", f"{seconds:.1f}"
        for row in random.Random(f"{name} {len(rows)}").sample(
            rows, min(SAMPLE, len(rows)) if share == 1 else 0
        ):
            drawn.append(f"{name}\t{row.schema.sentence(row.cells)}\t{row.source}\n")
    if sample:
        sample.write_text("".join(drawn), encoding="utf-8")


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
    parser.add_argument("--only", choices=["world", "books", "exams"])
    parser.add_argument("--sample", type=Path, help="write random textbook rows here, to label")
    given = parser.parse_args()
    if given.only in (None, "world"):
        header = ("Run", "Rows", "Precision", "Recall")
        print_table("Ten invented worlds", header, worlds(range(100, 110)))
    if given.only in (None, "books"):
        columns = ("Run", "Tables", "New rows", "Tagging, s", "Learning, s")
        print_table("Textbooks", columns, books(given.data, "builtin", given.sample))
    if given.only in (None, "exams"):
        titles = ("Grown rows", "ARC-Easy", "ARC-Challenge")
        print_table("A quarter of the bundled tables", titles, exams(given.data, "builtin"))


if __name__ == "__main__":
    main()
