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
[cause]
reads = "{cause} causes {effect}"
""",
    "weight.csv": "animal,amount\nmarsh hopper,less than 1\nfen strider,12\nbog walker,30\n",
    "converts.csv": "device,input,output\nglow box,motion of the air,light of the lamp\n"
    "spin box,light of the lamp,motion of the air\n",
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


def test_the_entity_is_the_cell_that_the_question_quotes(asker):
    reply = asker.ask("Roughly how many kilograms does the fen strider weigh?")
    assert reply.entity == "fen strider"
