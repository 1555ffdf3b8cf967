"""Open questions about rows that read as sentences."""

import pytest

from tableilp import Asker

FILES = {
    "tables.toml": """
[weight]
reads = "the {animal} weighs {amount} kilograms"
[converts]
reads = "a {device} converts {input} into {output}"
[meaning]
reads = "{term} means {meaning}"
[effect]
reads = "{activity} is {effect} to the marsh"
[cause]
reads = "{cause} causes {effect}"
""",
    "weight.csv": "animal,amount\nmarsh hopper,less than 1\nfen strider,12\nbog walker,30\n",
    "converts.csv": "device,input,output\nglow box,motion of the air,light of the lamp\n"
    "spin box,light of the lamp,motion of the air\n",
    "effect.csv": "activity,effect\ndraining,harmful\nreed planting,helpful\n",
    "meaning.csv": "term,meaning\nslumping,slow sliding of wet soil\n",
    "cause.csv": "cause,effect\nslumping,cracks in the old road\n",
}


@pytest.fixture(scope="module")
def asker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    return Asker(folder, aligner="lexical")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("How many kilograms does the marsh hopper weigh?", "less than 1"),
        ("What converts light of the lamp into motion of the air?", "spin box"),
        ("What converts motion of the air into light of the lamp?", "glow box"),
        ("What is slumping?", "slow sliding of wet soil"),
    ],
)
def test_first_answers(asker, question, expected):
    assert asker.ask(question).answers[0].text == expected


def test_a_row_that_affirms_what_is_denied_is_no_answer(asker):
    assert asker.ask("What is harmful to the marsh?").answers[0].text == "draining"
    given = [answer.text for answer in asker.ask("What is not harmful to the marsh?").answers]
    assert "draining" not in given


def test_a_grade_that_the_question_gives_is_not_its_answer(write_tables):
    rows = [f"{a}{b}ing,{'helpful' if a in 'bc' else 'harmful'}" for a in "bcdf" for b in "aeiouy"]
    folder = write_tables(effect="\n".join(["activity,marsh harm", *rows]))
    spec = '[effect]\nreads = "{activity} is {marsh harm} to the marsh"'
    (folder / "tables.toml").write_text(spec)
    reply = Asker(folder, aligner="lexical").ask("Which of these is harmful to the marsh?")
    assert reply.answers
    assert {answer.text[0] for answer in reply.answers} <= {"d", "f"}


def test_a_glossary_does_not_hide_a_small_table(write_tables):
    terms = ["plant", "root", "food", "part", "use", "potato", "leaf", "lettuce", "onion"]
    folder = write_tables(
        glossary="\n".join(["term,code", *(f"{term},N{n}00" for n, term in enumerate(terms))]),
        crops="plant,part used for food\npotato,root\nlettuce,leaf\npumpkin,fruit",
    )
    reply = Asker(folder, aligner="lexical").ask("Which plant's root is used for food?")
    assert [answer.text for answer in reply.answers] == ["potato"]


def test_the_entity_is_the_cell_that_the_question_quotes(asker):
    reply = asker.ask("Roughly how many kilograms does the fen strider weigh?")
    assert reply.entity == "fen strider"
