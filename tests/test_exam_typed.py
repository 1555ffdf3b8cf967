"""Options in running text, and exams as teachers type them."""

import time

import pytest

from tableilp.errors import TableILPError
from tableilp.exams import parse_question, read_exam


def brief(question):
    return "|".join([question.stem, *(option.text for option in question.options)])


@pytest.fixture
def read(tmp_path):
    def write_and_read(text):
        (tmp_path / "exam").write_text(text, encoding="utf-8")
        return read_exam(tmp_path / "exam")

    return write_and_read


@pytest.mark.parametrize("labels", ["ABCDEFGH", "abcdefgh", "12345678"])
@pytest.mark.parametrize(
    "parts",
    [
        "Pick one.|s|t|u|v|w|x|y|z",
        "Water boils at 100 degrees Celsius (C). It then|melts|steams",
        "Is plant (A) taller than plant (B)?|yes|no",
        "Of jars (A), (B) and (C), the fullest is|left|right",
        "Jar (A) is full and jar (B) is not. The heavier is|left|right",
        "Which unit?|Kelvin (K)|Celsius (C)|Fahrenheit (F)|none",
        "Which unit?|Kelvin (K)|Celsius (C)",
        "Which?|salt|sand|both (A) and (B)|neither (A) nor (B)",
        "Which?|salt|sand|(A) and (B) together",
        "Steps: (1) cut (2) wash (3) dry. Which is first?|cut|wash",
        "Which can be tested?|Is red nice?|Is ice cold?",
        "What is f(2)?|f(1)|4",
    ],
)
def test_inline_options(parts, labels):
    stem, *options = parts.split("|")
    for space in (" ", ""):
        text = f"{stem} " + space.join(f"({a}) {b}" for a, b in zip(labels, options))
        question = parse_question(text)
        assert brief(question) == parts
        assert "".join(option.label for option in question.options) == labels[: len(options)]


def test_other_inline_forms():
    assert brief(parse_question("Gas? A) ice B) steam")) == "Gas?|ice|steam"
    assert brief(parse_question("Gas? A. ice B. steam")) == "Gas?|ice|steam"
    assert brief(parse_question("True or false: ice floats")) == "ice floats|True|False"
    listed = "Which hold? (1) ice melts (2) air moves (3) rock flows"
    assert brief(parse_question(f"{listed} (A) 1 only (B) all")) == f"{listed}|1 only|all"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Why is ice cold?", r"no options.*\(A\)"),
        ("How do jar (A) and jar (B) differ?", "no options"),
        ("Gas? (A) ice", "no options"),
        ("", "no text"),
        ("(A) ice (B) steam", "no text"),
        ("Gas? (A) ice (B) steam (D) salt", "option D"),
        ("Gas? (A) ice (B) steam (B) salt", "option B"),
        ("Gas? (A) ice (B) steam (C)", "option C"),
        ("Gas? " + "(A) " * 500, "more than 200"),
        ("x" * 100_000, "longer than"),
    ],
    ids=lambda value: value[:30],
)
def test_inline_refusals(text, message):
    with pytest.raises(TableILPError, match=message):
        parse_question(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "E. coli is a\nA. germ\nB. fish\nANSWER: A\n"
            "A. thaliana is a\nA. cat\nB. plant\nANSWER: B",
            "q1:E. coli is a|germ|fish=A q2:A. thaliana is a|cat|plant=B",
        ),
        (
            "Gas?\nA. w\nB. x\nC. y\nD. z\n\nE. coli lives\nin the\nA. gut\nB. sky",
            "q1:Gas?|w|x|y|z=None q2:E. coli lives in the|gut|sky=None",
        ),
        ("Gas?\nA. w\nB. x\nSolid?\nA. y\nB. z", "q1:Gas?|w|x=None q2:Solid?|y|z=None"),
        ("Quiz 2\n\nIce is cold.\n\nWhy?\n\nA. w\n\nB. x", "q1:Ice is cold. Why?|w|x=None"),
        ("1. Pick\nA. w\nB. x\nC. y\nD. such as E. coli", "1:Pick|w|x|y|such as E. coli=None"),
        ("7) Unit?\n(a) Kelvin\n(b) Celsius (c) scale", "7:Unit?|Kelvin|Celsius (c) scale=None"),
        ("1. It fell in\n1908. What?\nA) w\nB) x", "1:It fell in 1908. What?|w|x=None"),
        ("1 Gas?\n(1) w    (3) y\n(2) x    (4) z\nAnswer: C", "1:Gas?|w|x|y|z=3"),
        ("Gas?\n1) w\n2) x\nANSWER: 2", "q1:Gas?|w|x=2"),
        ("1. Gas?\n1. w\n2. x\n2. Ice?\n1. y\n2. z", "1:Gas?|w|x=None 2:Ice?|y|z=None"),
        ("2. Gas?\n1. w\n2. x\n3. Ice?\n1. y\n2. z", "2:Gas?|w|x=None 3:Ice?|y|z=None"),
        ("1. Steps:\n1. cut\n2. dry\nFirst?\nA. 1\nB. 2", "1:Steps: 1. cut 2. dry First?|1|2=None"),
        ("1. Do:\n1. cut\n2. dry\n\nFirst?\nA. 1\nB. 2", "1:Do: 1. cut 2. dry First?|1|2=None"),
        ("Q3. Gas?\n1) w\n2) x\n3) y\n4) z\nQ4. Ice?\n1) y\n2) z",
         "3:Gas?|w|x|y|z=None 4:Ice?|y|z=None"),
        ("Quiz\n\nQ1. Gas? (1) w (2) x", "1:Gas?|w|x=None"),
        ("Quiz\n\n(1) Gas is\nso (A) w (B) x\n(2) Ice? (A) y (B) z",
         "1:Gas is so|w|x=None 2:Ice?|y|z=None"),
        ("Gas?\n(1) w\n(2) x\nIce?\n(1) y\n(2) z", "q1:Gas?|w|x=None q2:Ice?|y|z=None"),
        ("Gas is\n1. wet\n2. dry", "q1:Gas is|wet|dry=None"),
        ("Gas? (1) w (2) x\n(3) y", "q1:Gas?|w|x|y=None"),
        ("Gas?\n1. w\n2. x\nIce?\n1. y\n2. z", "q1:Gas?|w|x=None q2:Ice?|y|z=None"),
        ("1. Gas? (1) w\n(2) x\n2. Ice? (1) y (2) z", "1:Gas?|w|x=None 2:Ice?|y|z=None"),
        ("1.\tGas? (A) w (B) x\nAnswer: B", "1:Gas?|w|x=B"),
        ("1. If hot, a, is it gas? (A) w (B) x", "1:If hot, a, is it gas?|w|x=None"),
        ("1. Next?\nA) 1, 2, 3, 1\nB) 2, 3, 4, 2", "1:Next?|1, 2, 3, 1|2, 3, 4, 2=None"),
        ("Question 4\nGas? (A) w (B)\nx (C) y", "4:Gas?|w|x|y=None"),
        ("1. Gas?\n(A) w (B) x\nx (C) y", "1:Gas?|w|x x|y=None"),
        ("Gas? (A) w (B) x\nIce? (A) y (B) z", "q1:Gas?|w|x=None q2:Ice?|y|z=None"),
        ("# Quiz\n**1.** Gas?\n- A. w\n- B. x\n**Answer:** B\nExplanation: no", "1:Gas?|w|x=B"),
        ("1. Gas?\n*A) w\nB) x\nPage 1 of 2\n2. Ice?\nA) y\nB) z *", "1:Gas?|w|x=A 2:Ice?|y|z=B"),
        ("Part A\n1. Gas?\nA) w\nB) x\nPart B\n1. Ice?\nA) y\nB) z\n\nKey\n1. B\n1. A",
         "1:Gas?|w|x=B 1-2:Ice?|y|z=A"),
    ],
)  # fmt: skip
def test_typed_exams(read, text, expected):
    questions = read(text)
    assert " ".join(f"{q.id}:{brief(q)}={q.key}" for q in questions) == expected
    assert not any(q.problem for q in questions)


@pytest.mark.parametrize(
    "ending",
    [
        "Answer Key\n1. B\n2. True",
        "ANSWERS: 1-B, 2-T",
        "Key:\n\n1) b   2) t",
        "Answers\n1. B (it is hot)\n2. True - it is less dense",
        "Answer key: B, T",
        "1. B\n2. T",
    ],
)
def test_key_at_the_end(read, ending):
    questions = read(f"1. Gas?\nA) ice\nB) steam\n\n2. Ice floats.\n\n{ending}")
    assert [(brief(q), q.key) for q in questions] == [
        ("Gas?|ice|steam", "B"),
        ("Ice floats.|True|False", "A"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "1. True or false: Ice floats.",
        "1. Ice floats. (T/F)",
        "1. Ice floats.\nTrue   False",
        "1. Ice floats.\nTrue\nFalse",
        "1. Ice floats.\nA. True\nB. False",
        "Part II: True/False\n\n____ 1. Ice floats.",
        "True or False\n1. Ice floats.",
        "Ice floats.\nANSWER: TRUE",
    ],
)
def test_true_or_false(read, text):
    assert [brief(q) for q in read(text)] == ["Ice floats.|True|False"]


def test_items_for_a_person_keep_their_numbers(read):
    questions = read(
        "11. The diagram below shows a leaf. What is X?\nA. vein\nB. root\n\n"
        "12. Explain why ice floats.\n____________\n\n"
        "13. Which graph suits a trend?\nA. line\nB. pie\n\n"
        "Base your answers to questions 14 and 15 on the map below.\n\n"
        "14. Where is it wet?\nA. north\nB. south\n\n15. And dry?\nA. north\nB. south\n\n"
        "16. The diagram below is a food chain: oat → vole. Who eats?\nA. oat\nB. vole\n\n"
        "17. A cup is on a table above the floor. It has\nA. energy\nB. speed\n"
    )
    assert [q.id for q in questions if q.needs_person] == ["11", "12", "14", "15"]
    assert [q.id for q in questions if not q.problem] == ["13", "16", "17"]
    assert "line 5" in questions[1].problem and "written answer" in questions[1].problem


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ("A) w\nB) x\nANSWER: D", "matches no single option"),
        ("A) w\nB) x\nD) z", "option D"),
        ("A) w\nB) x\nB) z", "option B"),
        ("A) w\nB)\nC) z", "option B"),
        ("ANSWER: B", "no options"),
        ("A) w", "option A"),
        ("B) w\nC) x", "option B"),
    ],
)
def test_mistyped_item_is_an_error_of_its_own(read, item, cause):
    bad, good = read(f"1. Gas?\n{item}\n\n2. Ice?\nA) y\nB) z")
    assert "exam, line 1: " in bad.problem and cause in bad.problem and not bad.needs_person
    assert (good.id, good.problem) == ("2", None)


@pytest.mark.parametrize("piece", ["(A) ", "A. x\n", "1. ", " ", '"', "a ", "Key\n", "1", "_"])
def test_repetitive_text_is_quick(read, piece):
    start = time.process_time()
    read("1. Gas?\nA) w\nB) x\n\n2. So " + piece * 10_000 + "?")
    assert time.process_time() - start < 3


ABC = "1. Pick\nA. w\nB. x\nC. y\n"


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (f"{ABC}D. gut germs like\nE. coli and others", "w|x|y|gut germs like E. coli and others"),
        (f"{ABC}D. a common germ\nE. coli\nE. z", "w|x|y|a common germ E. coli|z"),
        (f"{ABC}D. germs such as\nE. hirae", "w|x|y|germs such as E. hirae"),
        (f"{ABC}D. ants, said\n   E. O. Wilson", "w|x|y|ants, said E. O. Wilson"),
        ("1. Pick\nA. w\nB. the worm\nC. elegans", "w|the worm C. elegans"),
        ("1. Pick\nA. spores of\nB. pumilus\nB. x", "spores of B. pumilus|x"),
        ("1. Pick\nA. the weed\nA. thaliana\nB. x", "the weed A. thaliana|x"),
        ("1. Pick\nA. w\nB. the weed\nA. thaliana", "w|the weed A. thaliana"),
        ("1. Pick: A. w B. x C. y D. a germ,\nE. coli", "w|x|y|a germ, E. coli"),
        (f"{ABC}D. harmful E. coli", "w|x|y|harmful E. coli"),
        (f"{ABC}D. E. coli\nE. E. hirae", "w|x|y|E. coli|E. hirae"),
        (f"{ABC}D. a green plant\nE. bacteria", "w|x|y|a green plant|bacteria"),
        (f"{ABC}D. what it is made of\nE. its size", "w|x|y|what it is made of|its size"),
        ("1. Pick\nA. DNA\nB. RNA\nC. nucleus", "DNA|RNA|nucleus"),
        ("1. Pick\nA. to the\nB. at the\nC. by", "to the|at the|by"),
        ("1. Pick\nA. w\n   B. x\n   C. y", "w|x|y"),
    ],
)
def test_an_initial_is_told_from_a_label(read, text, options):
    (question,) = read(text)
    assert not question.problem
    assert "|".join(option.text for option in question.options) == options


@pytest.mark.parametrize(
    "text",
    [
        f"{ABC}D. aureus\nE. coli",
        f"{ABC}D. illness caused by\nE. hirae",
        f"{ABC}D. a book by\nE. O. Wilson",
        "1. Pick\nA. W\nB. X\nC. Y\nD. An illness that comes from the gut microbe\nE. hirae",
    ],
)
def test_a_doubtful_initial_is_named(read, text):
    doubtful, sound = read(f"{text}\n2. Gas?\nA. ice\nB. steam")
    assert "could be option E, or the rest of option D. Label the options A)" in doubtful.problem
    assert brief(sound) == "Gas?|ice|steam"
