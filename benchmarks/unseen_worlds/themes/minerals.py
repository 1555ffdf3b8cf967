"""A geology handbook: minerals, mines and what is made from them."""

from .. import asks as a
from ..shapes import Theme, entities, grid, links, members, routes, steps

METAL = "tools: Tool > Made of"
ORE = "metals: Metal > Ore"
MINE = "minerals: Mineral > Mine"
OWNER = "mines: Mine > Owner"
TESTS = "acid tests: Crystal shape + Acid group > Result"
REFINE = "refining: Alloy, Step no., Treatment"
CHANGE = "phase changes: Process, Starting state, Final state"

THEME = Theme(
    pools={
        "lower": {
            "tool": 30,
            "metal": 20,
            "mineral": 32,
            "shape": 6,
            "group": 4,
            "acid": 16,
            "result": 24,
            "alloy": 6,
            "treatment": 11,
            "process": 20,
            "state": 6,
            "rock": 18,
            "class": 7,
        },
        "capital": {"mine": 16, "county": 8},
        "double": {"owner": 8},
    },
    tables={
        "tools": (entities, "Tool, Made of=metal, Coated with=metal, Polished with=mineral"),
        "metals": (entities, "Metal, Ore=mineral, Melting point=#90-3400, Magnetic=?"),
        "minerals": (entities, "Mineral, Crystal shape=shape, Mine, Density=#2-140, Glows=?"),
        "mines": (entities, "Mine, Owner, County"),
        "acids": (entities, "Acid, Acid group=group"),
        "scratch tests": (links, "Mineral, Scratches=mineral"),
        "rock types": (members, "Rock, Type=class"),
        "acid tests": (grid, "Crystal shape=shape, Acid group=group, Result"),
        "phase changes": (routes, "Process, Starting state=state, Final state=state"),
        "refining": (steps, "Alloy, Step no.=#1-6, Treatment"),
    },
    asks=[
        a.chain(OWNER, "Who owns the {x} mine?", "The {x} mine belongs to"),
        a.chain(
            "minerals: Mineral > Crystal shape",
            "What shape are the crystals of {x}?",
            "A student looks at {x} under a lens. Which crystal shape will he see?",
        ),
        a.chain(
            f"{MINE}; mines: Mine > County",
            "In which county is {x} mined?",
            "The mine that produces {x} is in which county?",
        ),
        a.chain(
            "mines: Owner > Mine; minerals: Mine > Mineral",
            "Which mineral comes from a mine owned by {x}?",
            "{x} owns a mine that yields",
        ),
        a.chain(
            f"{ORE}; {MINE}; {OWNER}",
            "Who owns the mine where the ore of {x} is dug?",
            "A factory needs the ore of the metal {x}. From which mine owner must it buy?",
        ),
        a.chain(
            f"{METAL}; {ORE}; minerals: Mineral > Crystal shape",
            "What is the crystal shape of the ore of the metal that a {x} is made of?",
        ),
        a.chain(
            f"{METAL}; {ORE}; {MINE}; {OWNER}",
            "A {x} is made of a metal. Who owns the mine that supplies its ore?",
            "Whose mine yields the ore for the metal that a {x} is made from?",
        ),
        a.chain(
            "mines: County > Mine; minerals: Mine > Mineral; metals: Ore > Metal; "
            "tools: Made of > Tool",
            "Which tool is made of a metal whose ore is mined in {x} county?",
        ),
        a.merge(
            "minerals: Mineral > Crystal shape",
            "acids: Acid > Acid group",
            TESTS,
            "What is the result when the acid {y} is dropped on {x}?",
            "A student tests the mineral {x} with {y}. What result should she expect?",
        ),
        a.conditions(
            TESTS,
            "What results when a {x} crystal is tested with an acid of the {y} group?",
            "Acids in the {y} group give which result on crystals with a {x} shape?",
        ),
        a.parallel(
            "rock types: Rock > Type",
            "{x}, {y} and {z} are all types of",
            "The rocks {x}, {y} and {z} can all be classified as",
            "{x}, {y} and {z} are all forms of",
        ),
        a.direction(
            "scratch tests: Mineral > Scratches",
            "Which mineral does {x} scratch?",
            "Which mineral is scratched by {x}?",
        ),
        a.direction(
            "scratch tests: Scratches > Mineral",
            "Which mineral scratches {x}?",
            "{x} can be scratched by",
        ),
        a.route(
            CHANGE,
            "What is the change from {x} to {y} called?",
            "Which process starts with {x} and ends with {y}?",
            "{x} becomes {y} through",
        ),
        a.route_ends(CHANGE, "{x} is a change from", "Which change happens during {x}?"),
        a.relation(
            "tools: Tool > Coated with",
            METAL,
            "Which metal coats a {x}?",
            "A {x} is covered with a layer of",
        ),
        a.relation(
            f"{METAL}; {ORE}",
            "tools: Tool > Polished with",
            "Which mineral is the ore of the metal that a {x} is made of?",
            "The metal used to make a {x} is extracted from which mineral?",
        ),
        a.yesno(
            "metals: Metal > Magnetic",
            "Which metal is magnetic?",
            "Which metal would a magnet attract?",
        ),
        a.yesno(
            "minerals: Mineral > Glows",
            "Which mineral glows?",
            "Which of these is a glowing mineral?",
        ),
        a.negation(
            "minerals: Crystal shape > Mineral",
            "Which mineral does NOT form {x} crystals?",
            "All of these minerals have a {x} crystal shape EXCEPT",
        ),
        a.negation("acids: Acid group > Acid", "Which acid is not in the {x} group?"),
        a.largest(
            "minerals: Mineral > Density",
            "Which of these minerals is the densest?",
            "Which of these minerals has the highest density?",
        ),
        a.smallest(
            "metals: Metal > Melting point",
            "Which of these metals has the lowest melting point?",
            "Which of these metals melts at the lowest temperature?",
        ),
        a.above(
            "metals: Metal > Melting point",
            "Which metal has a melting point higher than {n}?",
            "Which metal melts only above {n} degrees?",
        ),
        a.below("minerals: Mineral > Density", "Which mineral has a density of less than {n}?"),
        a.order(
            REFINE,
            "first",
            "What is the first step in refining {x}?",
            "Refining {x} begins with which treatment?",
        ),
        a.order(
            REFINE,
            "next",
            "In refining {x}, which treatment comes directly after {y}?",
            "When {x} is refined, what is the next step after {y}?",
        ),
        a.order(REFINE, "before", "In refining {x}, what is the last step before {y}?"),
    ],
)
