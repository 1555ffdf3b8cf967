"""Each kind of reasoning, with default settings, on plain tables small enough to read here."""

import pytest

from tableilp import Solver

TABLES = {
    "residents": "person,town\nZorblat,Quenby\nZorblax,Tolvik\nMirrel,Oskane\nDovra,Quenby\n",
    "towns": "town,river\nQuenby,Ash Vell\nTolvik,Ash Vull\nOskane,Brinna\n",
    "rivers": "river,lake\nAsh Vell,Korr\nAsh Vull,Pellam\nBrinna,Siv\n",
    "lakes": "lake,fish\nKorr,glimt\nPellam,drusk\nSiv,fenner\n",
    "eats": "predator,prey\nsnarp,wibbet\nwibbet,klonk\ngrath,snarp\nklonk,mossel\n",
    "changes": "change,from,to\nfrobbing,plax,trune\nglarning,trune,plax\nskelting,plax,vosh\n",
    "kinds": "thing,kind\nsleer,precil\nrane,precil\nhayl,precil\n"
    "sleer,tundor\nmoze,tundor\nrane,wessel\n",
    "has": "group,body part\nprecil,zib\ntundor,yarl\n",
    "birds": (
        "bird,can_fly,weight (g),diet,habitat\nplink,yes,120,nubs,fen\nstrobb,no,4000,nubs,moor\n"
        "twerrel,no,35,grubb,fen\nyawk,No,950,grubb,moor\n"
    ),
    "stages": "creature,step,stage\nflub,1,ovik\nflub,2,larn\nflub,3,pupo\nflub,4,imag\n",
    "staff": "id,name,manager_id\n"
    "1,Ada Vorn,2\n2,Bo Quill,3\n3,Cy Marsk,4\n4,Di Olt,\n5,Ed Vorn,1\n",
    "coaching": "player,coach\nLuk,Pia\nPia,Ren\nRen,Sol\n",
    "orders": "order_code,staff_id,status\nORD-1041,1,open\nORD-1042,3,open\nORD-1047,5,closed\n",
}
FISH, BIRDS = ["drusk", "glimt", "fenner"], ["plink", "strobb", "twerrel", "yawk"]
ANIMALS, STAGES = ["grath", "wibbet", "klonk", "mossel"], ["ovik", "larn", "pupo", "imag"]
STAFF = ["Ed Vorn", "Bo Quill", "Cy Marsk", "Di Olt"]
CHANGES = ["glarning", "frobbing", "skelting"]
CASES = [
    ("Where does Zorblax live?", ["Quenby", "Tolvik", "Oskane"], "Tolvik"),
    ("Which river runs through Zorblat's town?", ["Ash Vull", "Ash Vell", "Brinna"], "Ash Vell"),
    ("Which fish is in the lake of the river of the town of Zorblat?", FISH, "glimt"),
    ("Which fish might Zorblax catch?", FISH, "drusk"),
    ("Who lives by the river Brinna?", ["Zorblat", "Mirrel", "Dovra"], "Mirrel"),
    ("Where does Mirrrel live?", ["Quenby", "Tolvik", "Oskane"], "Oskane"),
    ("What does a snarp eat?", ANIMALS, "wibbet"),
    ("What eats snarps?", ANIMALS, "grath"),
    ("A snarp is eaten by a", ANIMALS, "grath"),
    ("Which animal is eaten by the snarp?", ANIMALS, "wibbet"),
    ("Which is the prey of the snarp?", ANIMALS, "wibbet"),
    ("The snarp is the prey of the", ANIMALS, "grath"),
    ("Which animal hunts the snarp?", ANIMALS, "grath"),
    ("What does the prey of the snarp eat?", ANIMALS, "klonk"),
    (
        "Which is true?",
        ["A wibbet eats a snarp.", "A snarp eats a wibbet."],
        "A snarp eats a wibbet.",
    ),
    ("Which change turns plax to trune?", CHANGES, "frobbing"),
    ("Which change turns trune into plax?", CHANGES, "glarning"),
    ("Plax forms from trune by", CHANGES, "glarning"),
    ("Frobbing is a change from", ["trune to plax", "plax to trune"], "plax to trune"),
    ("Sleer, rane and hayl are forms of", ["tundor", "wessel", "precil"], "precil"),
    ("Which are both kinds of precil?", ["sleer and moze", "rane and hayl"], "rane and hayl"),
    ("Which body part does a hayl have?", ["yarl", "zib"], "zib"),
    ("Which is NOT a kind of precil?", ["sleer", "rane", "moze", "hayl"], "moze"),
    ("All of these are precil except", ["sleer", "moze", "rane", "hayl"], "moze"),
    ("Which bird can fly?", BIRDS, "plink"),
    ("Which bird cannot fly?", ["plink", "strobb"], "strobb"),
    ("Can a strobb fly?", ["yes", "no"], "no"),
    ("Can a plink fly?", ["yes", "no"], "yes"),
    ("Which bird eats grubb and lives in the fen?", BIRDS, "twerrel"),
    ("Which bird is the heaviest?", BIRDS, "strobb"),
    ("Which bird has the lowest weight?", BIRDS, "twerrel"),
    ("Which is the heaviest bird of the fen?", BIRDS, "plink"),
    ("Which bird weighs more than 1,000 g?", BIRDS, "strobb"),
    ("Which bird weighs more than 2 kg?", BIRDS, "strobb"),
    ("Which bird has a weight between 100 and 200?", BIRDS, "plink"),
    ("Which bird is lighter than a plink?", BIRDS[1:], "twerrel"),
    ("What is the weight of a yawk?", ["35", "120", "950"], "950"),
    ("Which stage of a flub comes first?", STAGES, "ovik"),
    ("What is the last stage of the flub?", STAGES, "imag"),
    ("Which stage comes after larn?", STAGES, "pupo"),
    ("Which stage comes just before larn?", STAGES, "ovik"),
    ("Who is the manager of Ada Vorn?", STAFF, "Bo Quill"),
    ("Who reports to Ada Vorn?", STAFF, "Ed Vorn"),
    ("Who is Ada Vorn's manager's manager?", STAFF, "Cy Marsk"),
    ("Who coaches Pia?", ["Luk", "Ren"], "Ren"),
    ("Whom does Pia coach?", ["Luk", "Ren"], "Luk"),
    ("Pia coaches", ["Luk", "Ren"], "Luk"),
    ("Who is coached by Pia?", ["Luk", "Ren"], "Luk"),
    ("Who has Ada Vorn as their manager?", STAFF, "Ed Vorn"),
    ("Which animal has the snarp as its prey?", ANIMALS, "grath"),
    ("Who handles order ORD-1042?", STAFF, "Cy Marsk"),
    ("Who is the manager of the staff member with order ORD-1042?", STAFF, "Di Olt"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reasoning")
    for name, text in TABLES.items():
        (folder / f"{name}.csv").write_text(text)
    return folder


@pytest.fixture(scope="module")
def solver(folder):
    return Solver(folder, aligner="lexical")


def chosen(result):
    return [option.text for option in result.options if option.label in result.answer]


@pytest.mark.parametrize(("stem", "options", "right"), CASES, ids=[case[0] for case in CASES])
def test_answer(solver, stem, options, right):
    assert chosen(solver.solve(stem, options)) == [right]


def test_a_four_row_chain_is_cited_in_reading_order(solver):
    support = solver.solve("Which fish might Zorblax catch?", FISH).options[0].support
    cited = [(row.table, row.line) for row in support.rows]
    assert cited == [("residents", 3), ("towns", 3), ("rivers", 3), ("lakes", 3)]
    assert support.complete


def test_parallel_rows_each_cover_a_part(solver):
    result = solver.solve("Sleer, rane and hayl are forms of", ["precil", "tundor"])
    assert sorted(row.cells[0] for row in result.options[0].support.rows) == [
        "hayl",
        "rane",
        "sleer",
    ]


@pytest.mark.parametrize(("asked", "part"), [("quonk", "zib"), ("drell", "yarl")])
def test_a_fact_in_the_stem_is_followed_and_cited(solver, asked, part):
    facts = {"quonk": "A quonk is a precil.", "drell": "A drell is a tundor."}
    stem = f"{' '.join(facts.values())} Which body part does a {asked} have?"
    result = solver.solve(stem, ["yarl", "zib"])
    assert chosen(result) == [part]
    assert result.options[["yarl", "zib"].index(part)].support.premises == (facts[asked],)


def test_two_right_options_tie(solver):
    assert chosen(solver.solve("Who lives in Quenby?", ["Zorblat", "Mirrel", "Dovra"])) == [
        "Zorblat",
        "Dovra",
    ]


def test_no_evidence_gives_no_answer(solver):
    result = solver.solve("Who painted the ceiling?", ["Michelangelo", "Raphael"])
    assert (result.answer, result.confidence) == ([], 0)


@pytest.mark.parametrize(
    ("option", "unproved"),
    [
        ("rane and hayl", 0),
        ("sleer, rane, hayl", 0),
        ("sleer and a large moze", 1),
        ("sleer, because tides turn", 1),
        ("sleer of the tides", 0),
    ],
)
def test_every_part_of_an_option_must_hold(solver, option, unproved):
    support = solver.solve("Which are kinds of precil?", [option, "plink"]).options[0].support
    assert sum(term.measure for term in support.terms if "unproved" in term.name) == unproved


@pytest.mark.parametrize(
    ("stem", "option", "complete"),
    [
        ("What does a green plant need?", "warm sunlight", True),
        ("What does a green plant need?", "warm sunlight trapped under thick glass", False),
        ("Which fades old curtains near a green plant in an office?", "warm sunlight", False),
    ],
)
def test_a_record_that_is_merely_mentioned_is_no_complete_proof(
    write_tables, stem, option, complete
):
    rows = "tall green plant stems,some warm sunlight daily\ngreen plant,warm sunlight"
    solver = Solver(write_tables(needs=f"thing,need\n{rows}"), aligner="lexical")
    assert solver.solve(stem, [option, "sand"]).options[0].support.complete == complete
