"""BM25 against another library, and the IR and PMI solvers against naive loops."""

from math import log
from random import Random
from statistics import mean

import bm25s
import numpy as np
import pytest

from tableilp import Solver
from tableilp.knowledge.corpus import sentences as corpus_sentences
from tableilp.knowledge.passages import Passages, build_passages, rarity
from tableilp.text.words import Morphology

# Each keyword is its own stem, so the loops below need only `split`.
KEYWORDS = ["rock", "magnet", "cloud", "frog", "wind", "salt", "moon", "steam", "root", "sand"]
STOP = ["the", "of", "with"]
UNSEEN = "quartz"
SEEDS = pytest.mark.parametrize("seed", range(4))


def phrase(random, shortest, longest, words=KEYWORDS + STOP):
    return " ".join(random.choices(words, k=random.randint(shortest, longest)))


def keywords(text):
    return [word for word in text.split() if word not in STOP]


@SEEDS
def test_bm25_matches_the_lucene_variant_of_bm25s(seed):
    random = Random(seed)
    sentences = [phrase(random, 1, 15) for _ in range(40)] + ["of the"]
    passages = Passages(build_passages(sentences, Morphology({})))
    reference = bm25s.BM25(method="lucene", k1=1.2, b=0.75)
    reference.index([keywords(sentence) for sentence in sentences], show_progress=False)
    for size in range(1, 6):
        query = [*random.sample(KEYWORDS, size), UNSEEN]
        weights = dict(zip(query, rarity(passages.frequencies(query), passages.size)))
        np.testing.assert_allclose(passages.bm25(weights), reference.get_scores(query), rtol=1e-5)


@pytest.fixture
def world(write_tables, tmp_path):
    """A solver, the words of its table's and its corpus's sentences, and some questions."""

    def make(method, seed):
        random = Random(seed)
        rows = sorted({(phrase(random, 1, 3, KEYWORDS), word) for word in KEYWORDS})
        tables = write_tables(pairs="\n".join(map(",".join, [("north", "south"), *rows])))
        prose = [phrase(random, 2, 18) for _ in range(15)]
        corpus = tmp_path / "corpus.txt"
        corpus.write_text(" ".join(f"{sentence.capitalize()}." for sentence in prose))
        questions = [
            (
                f"{phrase(random, 2, 6)} {random.choice(KEYWORDS)}",
                [*(f"{phrase(random, 0, 3)} {k}" for k in random.sample(KEYWORDS, 3)), UNSEEN],
            )
            for _ in range(6)
        ]
        solver = Solver(tables=tables, corpus=corpus, solver=method, aligner="lexical")
        return solver, [[f"north {a} south {b}" for a, b in rows], prose], questions

    return make


def naive_ir(stem, option, sources):
    """The score of each sentence that has a word of the stem and a word that the option adds."""
    asked = set(keywords(stem))
    offered = set(keywords(option)) - asked or set(keywords(option))
    everything = [keywords(sentence) for source in sources for sentence in source]
    scores = {}
    for source in sources:
        usual = mean(len(keywords(sentence)) for sentence in source)
        for sentence in source:
            said = keywords(sentence)
            if asked & set(said) and offered & set(said):
                scores[sentence] = 0
                for word in asked | offered:
                    holders, count = sum(word in each for each in everything), said.count(word)
                    idf = log(1 + (len(everything) - holders + 0.5) / (holders + 0.5))
                    norm = 1.2 * (0.25 + 0.75 * len(said) / usual)
                    scores[sentence] += idf * count / (count + norm)
    return scores


@SEEDS
def test_ir_matches_a_naive_loop(world, seed):
    solver, sources, questions = world("ir", seed)
    for stem, options in questions:
        for option in solver.solve(stem, options).options:
            vote, scores = option.votes["ir"], naive_ir(stem, option.text, sources)
            assert vote.score == pytest.approx(max(scores.values(), default=None), abs=2e-4)
            cited = vote.evidence.lower().translate(str.maketrans("", "", ".,:"))
            assert vote.score == pytest.approx(scores.get(cited), abs=2e-4)


def naive_grams(text):
    """Each n-gram with the place where it begins. None is a skipped word."""
    said = text.split()
    for place in range(len(said)):
        for length in (1, 2, 3):
            gram = tuple(said[place : place + length])
            if len(gram) == length and gram[0] not in STOP and gram[-1] not in STOP:
                yield gram, place
                if length == 3:
                    yield (gram[0], None, gram[2]), place


def naive_pmi(stem, option, sentences):
    seen = {}
    for number, sentence in enumerate(sentences):
        for gram, place in naive_grams(sentence):
            seen.setdefault(gram, []).append((number, place))
    size = sum(len(sentence.split()) for sentence in sentences)
    scores = []
    for x in dict(naive_grams(stem)):
        for y in dict(naive_grams(option)):
            here, there = seen.get(x, []), seen.get(y, [])
            together = sum(a == b and 0 < abs(i - j) <= 10 for a, i in here for b, j in there)
            expected = len(here) * len(there) * 20 / size
            scores.append(log(1 + together / (expected + 0.5)))
    return mean(scores) or None


@SEEDS
def test_pmi_matches_a_naive_loop(world, seed):
    solver, (rows, prose), questions = world("pmi", seed)
    for stem, options in questions:
        for option in solver.solve(stem, options).options:
            expected = naive_pmi(stem, option.text, rows + prose)
            assert option.votes["pmi"].score == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("method", ["ir", "pmi"])
@pytest.mark.parametrize(
    ("stem", "options", "answer"),
    [
        ("What measures masses?", ["rulers", "balances"], ["B"]),
        ("Which of these is it?", ["ruler", "balance"], []),
        ("What about mass?", ["none of these", "?"], []),
        ("What about quartz?", ["ruler", "balance"], []),
    ],
)
def test_answers_need_shared_keywords(write_tables, tmp_path, method, stem, options, answer):
    tables = write_tables(tool="tool,quantity\nruler,length\nbalance,mass")
    wordless = tmp_path / "corpus.txt"
    wordless.write_text("...")
    solver = Solver(tables=tables, corpus=wordless, solver=method, aligner="lexical")
    assert solver.solve(stem, options).answer == answer


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dr. Smith grew E. Coli. See Fig. 3.", ["Dr. Smith grew E. Coli.", "See Fig. 3."]),
        ("Diet\nCows eat\r\n  grass.\n\n\nso do yaks", ["Diet", "Cows eat grass.", "so do yaks"]),
        (
            'A 2" nail\nCats purr. Dogs bark.\nA 3" nail',
            ['A 2" nail', "Cats purr.", "Dogs bark.", 'A 3" nail'],
        ),
        (
            "Mars\nSome people who looked at it believed that\nMars has canals\nand\nseas\non it.",
            ["Mars", "Some people who looked at it believed that Mars has canals and seas on it."],
        ),
        (" \n", []),
    ],
)
def test_sentences_end_at_paragraphs_but_not_at_abbreviations_or_wrapped_lines(text, expected):
    assert list(corpus_sentences(text)) == expected
