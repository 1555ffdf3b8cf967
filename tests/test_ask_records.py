"""Open questions about records: a small database with ids, and holes in it."""

import pytest
from commands import tableilp

from tableilp import Asker
from tableilp.ask.understanding import read_wording

TABLES = {
    "employees": """id,name,department_id,manager_id,salary,hired,remote,city
1,Ada King,1,3,52000,2019-03-01,yes,Leeds
2,Ben Ortiz,2,3,48000,2021-07-15,no,York
3,Cara Singh,1,5,71000,2015-01-20,no,Leeds
4,Dan Wu,3,5,39000,2022-11-02,yes,Bath
5,Eve Moss,2,,90000,2010-05-05,no,London
6,Finn Roy,,3,41000,2023-02-02,yes,York
7,Gil Moss,2,5,45000,2020-06-06,no,Bath
8,Gil Moss,2,5,46000,2020-08-08,no,Hull
""",
    "departments": "id,name,building\n1,Research,North Hall\n2,Sales,East Wing\n3,Support,\n",
    "animals": "animal,diet,legs,weight (kg)\ndog,meat;grain,4,20\nspider,insects,8,0.01\n"
    "cow,grass,4,600\n",
}


@pytest.fixture(scope="module")
def asker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    for name, text in TABLES.items():
        (folder / f"{name}.csv").write_text(text)
    return Asker(folder, aligner="lexical")


def answers(asker, question):
    return sorted(answer.text for answer in asker.ask(question).answers)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who is Ada King's manager?", ["Cara Singh"]),
        ("Who reports to Cara Singh?", ["Ada King", "Ben Ortiz", "Finn Roy"]),
        ("Who manages the manager of Ada King?", ["Eve Moss"]),
        ("Which building does Ada King work in?", ["North Hall"]),
        ("Ada King is in a department. Which building does that department have?", ["North Hall"]),
        ("Can you tell me which city Ben Ortiz is in?", ["York"]),
        ("Which department is Ada in?", ["Research"]),
        ("What is the id of Ada King?", ["1"]),
        ("List the departments.", ["Research", "Sales", "Support"]),
        ("Which employees in Leeds are not remote?", ["Cara Singh"]),
        ("Which employees have the city Hull or London?", ["Eve Moss", "Gil Moss"]),
        ("Which employee in Research has the lowest salary?", ["Ada King"]),
        ("What is the highest salary?", ["90000"]),
        ("How many employees are in Sales?", ["4"]),
        ("How many employees have a salary over 100000?", ["0"]),
        ("How heavy is a cow?", ["600"]),
        ("Which animals weigh more than 10 kg?", ["cow", "dog"]),
        ("Which animals do not have the diet meat?", ["cow", "spider"]),
        ("Is Ada King an employee?", ["yes"]),
        ("Is Ada King in Sales?", ["no"]),
        ("Is Ben Ortiz not remote?", ["yes"]),
        ("Is Finn Roy in the Sales department?", ["not stated"]),
    ],
)
def test_answers(asker, question, expected):
    assert answers(asker, question) == expected


@pytest.mark.parametrize(
    "question",
    [
        "Which department is Finn Roy in?",  # though his manager has one
        "Which building does Finn Roy work in?",
        "Which building does Dan Wu work in?",
        "Who is Eve Moss's manager?",  # though she manages others
        "What is Ada King's phone number?",
        "Which department is Moss in?",  # two names hold it
        "Which department is Ada Lovelace in?",
        "Which employees in York have the diet grass?",
    ],
)
def test_what_the_tables_lack_is_declined_and_no_detour_is_taken(asker, question):
    assert answers(asker, question) == []


def test_an_answer_cites_each_row_on_the_way(asker):
    reply = asker.ask("Which building does Ada King work in?")
    rows = [(row.table, row.line) for row in reply.answers[0].rows]
    assert rows == [("employees", 2), ("departments", 2)]
    assert reply.entity == "Ada King"


def test_records_beside_prose(write_tables):
    folder = write_tables(
        animals=TABLES["animals"],
        people="person,city\nAda King,Leeds",
        habit="thing,habit\nsharp teeth,eat meat\na knife,cut the meat that we eat\n"
        "a phone number,link the two callers",
    )
    (folder / "tables.toml").write_text('[habit]\nreads = "{thing} serves to {habit}"')
    asker = Asker(folder, aligner="lexical")
    assert answers(asker, "Which animals eat meat?") == ["dog"]
    assert answers(asker, "What does Ada King's phone number serve to do?") == []


def test_prose_may_hold_what_the_records_lack(write_tables):
    folder = write_tables(
        animals="animal,diet\nmarsh hopper,\ncow,grass",
        diet="animal,food\nmarsh hopper,the young shoots of reeds",
    )
    (folder / "tables.toml").write_text('[diet]\nreads = "the diet of the {animal} is {food}"')
    asker = Asker(folder, aligner="lexical")
    assert answers(asker, "What is the diet of the marsh hopper?") == ["the young shoots of reeds"]


def test_unreviewed_rows_are_marked(write_tables):
    folder = write_tables(
        diet="animal,food,[SKIP] review\ngoat,hay,unreviewed\nowl,mice,accepted\n"
        + "".join(f"Yak{number},moss,unreviewed\n" for number in range(14))
    )
    own = ("--tables", folder, "--aligner", "lexical")
    assert "line 2, unreviewed" in tableilp("ask", "-q", "What is the food of a goat?", *own).out
    assert "line 3)" in tableilp("ask", "-q", "What is the food of an owl?", *own).out
    # The later members of a long list have rows but no graph.
    listing = ("ask", "-q", "Which animals have the food moss?", *own)
    assert tableilp(*listing, "--verbose").out.count(", unreviewed)") == 14
    (record,) = tableilp(*listing, "--format", "jsonl").records
    assert [each["rows"][0]["unreviewed"] for each in record["answers"]] == [True] * 14


@pytest.mark.parametrize(
    ("question", "expected"),
    [("Who is Ada King's manager?", "Cara Singh"), ("What is the manager id of Ada King?", "3")],
)
def test_a_plan_that_ends_in_an_id_goes_on_to_the_name_unless_the_id_is_asked(
    asker, question, expected
):
    reading, index = asker.finder.read(question), asker.solver.index
    planner = asker.finder.planner(reading, read_wording(reading))
    short = next(
        each
        for each in planner.outcomes()
        if index.column(each.plan.answer).name == "manager_id" and not each.plan.joins
    )
    assert asker.finder.cells.alternatives(planner.by_name(short).cells.item()) == [expected]
