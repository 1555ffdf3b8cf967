"""What `grow` learns from prose, pages and rules."""

from pathlib import Path

import pytest

from benchmarks.growing import score_world
from tableilp.grow.bootstrap import Settings
from tableilp.grow.clauses import Footing
from tableilp.grow.growing import grow
from tableilp.grow.learning import Growth
from tableilp.grow.scoring import naive_bayes, on_footing, precision

DIET = "animal,food\ncow,grass\npanda,bamboo\nkoala,eucalyptus\nsquirrel,acorn\n"
KIND_SPEC = (
    '[kind]\nreads = "{thing} is a kind of {kind}"\nrelations = [["thing", "kind-of", "kind"]]'
)


def grown(folder: Path, tables: dict[str, str], text: str, name: str = "book.txt", **how) -> Growth:
    (folder / "tables").mkdir(exist_ok=True)
    for file, content in tables.items():
        (folder / "tables" / file).write_text(content)
    (folder / name).write_text(text)
    return grow([folder / "tables"], [folder / name], folder / "out", Settings(), **how)


def rows(growth: Growth) -> set[tuple[str, ...]]:
    return {(each.schema.name, *each.cells) for each in growth.proposals}


def test_scores():
    assert precision(3, 1) == pytest.approx(0.7)
    assert precision(0, 0, prior=0.85, strength=8) == pytest.approx(0.85)
    assert naive_bayes([0.8]) == pytest.approx(0.8)
    assert naive_bayes([0.8, 0.8]) == pytest.approx(16 / 17)


def test_a_wording_is_learned_from_the_seeds(tmp_path):
    text = "Cows munch grass. Pandas munch bamboo. Squirrels munch acorns. Rabbits munch carrots."
    (proposal,) = grown(tmp_path, {"diet.csv": DIET}, text).proposals
    assert proposal.cells == ("rabbit", "carrot")
    assert proposal.source == "book.txt: Rabbits munch carrots."
    assert proposal.confidence == pytest.approx(on_footing(3.5 / 4, Footing.STATED))


@pytest.mark.parametrize(
    "sentence",
    [
        "Rabbits do not eat carrots.",
        "Rabbits don't eat carrots.",
        "No rabbits eat carrots.",
        "Rabbits never eat carrots.",
        "Perhaps rabbits eat carrots.",
        "Rabbits might eat carrots.",
        "It is a myth that rabbits eat carrots.",
        "A child wrote that rabbits eat carrots.",
        "Rabbits eat carrots?",
        "When rabbits eat carrots, they grow.",
        "These rabbits eat carrots.",
        "Enemies of rabbits eat carrots.",
        "Unlike rabbits, hares and deer eat carrots.",
        "Both rabbits eat carrots.",
        "There, rabbits eat carrots.",
        "According to one tale, rabbits eat carrots.",
        "Rabbits fear foxes that dig holes and eat carrots.",
    ],
)
def test_a_sentence_that_asserts_no_general_fact_gives_none(tmp_path, sentence):
    text = f"Cows eat grass. Pandas eat bamboo. Squirrels eat acorns. Goats eat hay. {sentence}"
    found = rows(grown(tmp_path, {"diet.csv": DIET}, text))
    assert ("diet", "goat", "hay") in found
    assert ("diet", "rabbit", "carrot") not in found


def test_a_table_s_own_wording_needs_no_seed_in_the_text(tmp_path):
    tables = {"kind.csv": "thing,kind\noak,tree\n", "tables.toml": KIND_SPEC}
    text = (
        "Metals such as copper, zinc, and tin conduct heat. A sparrow is a bird. An oak is a tree."
    )
    assert rows(grown(tmp_path, tables, text)) == {
        ("kind", "copper", "metal"),
        ("kind", "zinc", "metal"),
        ("kind", "tin", "metal"),
        ("kind", "sparrow", "bird"),
    }


def test_long_cells_are_read_in_both_directions(tmp_path):
    tables = {
        "term.csv": "term,meaning\nisland,land that has water on all sides\n",
        "tables.toml": '[term]\nreads = "{term} means {meaning}"\n'
        'relations = [["term", "means", "meaning"]]',
    }
    text = "A kettle is a pot that boils water. A ship that carries cars is called a ferry."
    assert rows(grown(tmp_path, tables, text)) == {
        ("term", "kettle", "pot that boils water"),
        ("term", "ferry", "ship that carries cars"),
    }


def test_coupling_stops_drift_in_an_invented_world():
    right, proposed, facts = score_world(0)
    assert right / proposed >= 0.95
    assert right / facts >= 0.8
    right, proposed, _ = score_world(0, coupled=False)
    assert right / proposed < 0.8


PAIRS = [("Cow", "grass"), ("Panda", "bamboo"), ("Koala", "eucalyptus"), ("yak", "moss")]


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("p.md", "| Eats | Who |\n|--|--|\n" + "".join(f"| {b} | {a} |\n" for a, b in PAIRS)),
        ("p.md", "".join(f"- **{a}**: {b}\n" for a, b in PAIRS)),
        ("p.html", "<table>" + "".join(f"<tr><td>{a}</td><td>{b}</td></tr>" for a, b in PAIRS)),
        ("p.html", "<dl>" + "".join(f"<dt>{a}</dt><dd>{b}</dd>" for a, b in PAIRS)),
    ],
)
def test_a_page_that_holds_known_rows_vouches_for_the_rest(tmp_path, name, page):
    assert rows(grown(tmp_path, {"diet.csv": DIET}, page, name)) == {("diet", "yak", "moss")}


def test_a_page_that_disagrees_with_the_seeds_gives_nothing(tmp_path):
    page = "- cow: bamboo\n- panda: grass\n- koala: acorn\n- yak: moss\n"
    assert not rows(grown(tmp_path, {"diet.csv": DIET}, page, "p.md"))


def test_a_list_takes_its_value_from_its_title(tmp_path):
    tables = {"kind.csv": "thing,kind\noak,tree\nelm,tree\nash,tree\n"}
    items = "\n\n- oak\n- elm\n- ash\n- "
    page = f"## Trees{items}birch\n\n## For sale{items}spade\n"
    assert rows(grown(tmp_path, tables, page, "p.md")) == {("kind", "birch", "tree")}


def test_a_page_fills_a_wide_table(tmp_path):
    known = "melting,solid,liquid\nboiling,liquid,gas\nfreezing,liquid,solid\n"
    tables = {
        "change.csv": f"change,before,after\n{known}",
        "tables.toml": '[change]\nreads = "{change} turns a {before} into a {after}"',
    }
    page = "a|b|c\n-|-|-\n" + f"{known}sublimation,solid,gas\n".replace(",", "|")
    assert rows(grown(tmp_path, tables, page, "p.md")) == {
        ("change", "sublimation", "solid", "gas")
    }


def test_a_rule_is_learned_with_support_and_confidence(tmp_path):
    things = ["wire", "nail", "coin", "key", "pan"]
    made = "".join(f"{thing},{'iron' if len(thing) > 3 else 'tin'}\n" for thing in things)
    conducting = "".join(f"{each},heat\n" for each in ["iron", "tin", *things[:4]])
    tables = {"made_of.csv": f"thing,material\n{made}", "conducts.csv": f"thing,flow\n{conducting}"}
    growth = grown(tmp_path, tables, "Good morning.")
    rule = "made_of(X, Y) and conducts(Y, Z) give conducts(X, Z); support 4, confidence 0.90"
    assert list(map(str, growth.rules)) == [rule]
    assert rows(growth) == {("conducts", "pan", "heat")}
    assert growth.proposals[0].source == f"rule: {rule}; here Y is tin"


def test_open_rows_come_only_from_sentences_that_fit_no_table(tmp_path):
    text = "Cows eat grass. Magnets attract iron. Magnets never attract wood."
    assert not rows(grown(tmp_path, {"diet.csv": DIET}, text))
    assert rows(grown(tmp_path, {}, text, open_relations=True)) == {
        ("open_relation", "magnet", "attract", "iron")
    }


def test_a_table_of_one_column_grows(tmp_path):
    text = " ".join(f"Miners dig for {each}." for each in ("gold", "iron", "zinc", "copper"))
    tables = {"metal.csv": "metal\ngold\niron\nzinc\n"}
    assert rows(grown(tmp_path, tables, text)) == {("metal", "copper")}


def test_a_narrow_table_does_not_take_the_wordings_of_its_relation(tmp_path):
    tables = {
        "feature.csv": "thing,feature\nbird,wing\n",
        "symptom.csv": "disease,sign\nflu,fever\ncold,cough\n",
        "tables.toml": '[feature]\nreads = "{thing} has {feature}"\n'
        'relations = [["thing", "has", "feature"]]\n'
        '[symptom]\nreads = "{disease} has the symptom {sign}"\n'
        'relations = [["disease", "has", "sign"]]',
    }
    found = rows(grown(tmp_path, tables, "Crabs are characterized by claws."))
    assert found == {("feature", "crab", "claw")}


def test_a_rule_that_only_guesses_the_usual_value_is_not_learned(tmp_path):
    owners = "".join(f"item{n},owner{n}\n" for n in range(40))
    states = "".join(f"owner{n},active\n" for n in range(40))
    states += "".join(f"item{n},active\n" for n in range(5))
    tables = {"owner.csv": f"item,owner\n{owners}", "state.csv": f"thing,state\n{states}"}
    assert not rows(grown(tmp_path, tables, "Good morning."))


KINDS = {"kind.csv": "thing,kind\noak,tree\npepsin,enzyme\n", "tables.toml": KIND_SPEC}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Saliva contains a protein called amylase.", {("amylase", "protein")}),
        ("Skin has a layer of cells called the epidermis.", set()),
        ("Lipids include fats and waxes.", {("fat", "lipid"), ("wax", "lipid")}),
        ("Fish such as trout swim.", {("trout", "fish")}),
        ("Kits include a lamp and a rope.", set()),
        ("E. coli is a bacterium.", {("E. coli", "bacterium")}),
        # A noun that may not be the one meant must be known in its column.
        ("Animals that live in cold climates, such as bears, sleep.", set()),
        ("Birds nest in tall trees, such as elms.", {("elm", "tall tree")}),
    ],
)
def test_kinds_named_in_passing(tmp_path, text, expected):
    assert {row[1:] for row in rows(grown(tmp_path, KINDS, text))} == expected


def test_confidence_follows_the_grammar(tmp_path):
    text = "A birch is a tree. Trees such as pines grow. Birds nest in trees, such as elms."
    ranked = sorted(grown(tmp_path, KINDS, text).proposals, key=lambda each: -each.confidence)
    assert [each.cells[0] for each in ranked] == ["birch", "pine", "elm"]
    assert len({each.confidence for each in ranked}) == 3


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Saliva contains an enzyme called amylase.", {("saliva", "contains", "amylase")}),
        ("The vesicle fuses with a lysosome.", set()),
        ("A researcher can inject a dye.", set()),
    ],
)
def test_an_open_row_holds_outside_its_passage(tmp_path, text, expected):
    growth = grown(tmp_path, {"diet.csv": DIET}, text, open_relations=True)
    assert {row[1:] for row in rows(growth)} == expected


def test_a_rule_is_applied_only_where_its_tests_bear_it_out(tmp_path):
    towns = [f"Town{n}" for n in range(20)]
    places = "".join(f"{town},Aland\n" for town in [*towns, "Newtown", "desert"])
    places += "Edge,Borderland\nRim,Borderland\n"
    zones = "".join(f"{each},north\n" for each in [*towns, "Aland", "Borderland"]) + "Edge,south\n"
    tables = {"location.csv": f"place,land\n{places}", "zone.csv": f"place,zone\n{zones}"}
    assert rows(grown(tmp_path, tables, "Good morning.")) == {("zone", "Newtown", "north")}


def test_a_rule_does_not_reverse_a_known_row(tmp_path):
    bosses = "".join(f"clerk{n},chief{n}\n" for n in range(12)) + "chief13,clerk13\n"
    desks = "".join(f"clerk{n},room{n}\n" for n in range(14))
    heads = "".join(f"room{n},chief{n}\n" for n in range(14))
    tables = {
        "boss.csv": f"person,boss\n{bosses}",
        "desk.csv": f"person,room\n{desks}",
        "head.csv": f"room,head\n{heads}",
    }
    found = rows(grown(tmp_path, tables, "Good morning."))
    assert {row for row in found if row[0] == "boss"} == {("boss", "clerk12", "chief12")}


def test_a_rule_does_not_join_codes_that_differ_in_case(tmp_path):
    codes = ["Fe", "Cu", "Zn", "Sn", "Ni", "Co"]
    symbols = "".join(f"metal{n},{code}\n" for n, code in enumerate(codes))
    states = "".join(f"{code},solid\n" for code in codes[:5]) + "CO,gas\n"
    states += "".join(f"metal{n},solid\n" for n in range(4))
    tables = {"symbol.csv": f"name,symbol\n{symbols}", "state.csv": f"thing,state\n{states}"}
    assert rows(grown(tmp_path, tables, "Good morning.")) == {("state", "metal4", "solid")}


def test_a_page_s_bold_header_is_no_row_and_its_powers_are_kept(tmp_path):
    cells = [
        ("<b>Animal</b>", "<b>Food</b>"),
        *PAIRS[:3],
        ("yak<sup>1</sup>", "10<sup>3</sup> oats"),
    ]
    page = "<table>" + "".join(f"<tr><td>{a}</td><td>{b}</td></tr>" for a, b in cells)
    assert rows(grown(tmp_path, {"diet.csv": DIET}, page, "p.html")) == {
        ("diet", "yak", "10^3 oats")
    }
