"""A field guide: animals, plants and where they live."""

from .. import asks as a
from ..shapes import Theme, entities, grid, links, members, routes, steps

HOME = "animals: Animal > Habitat"
REGION = "habitats: Habitat > Region"
CLIMATE = "regions: Region > Climate"
NESTS = "nests: Family + Climate > Nest material"
CYCLE = "life_cycles: Insect, Step, Stage"
TRIPS = "migrations: Herd, From, To"

THEME = Theme(
    pools={
        "lower": {
            "animal": 48,
            "plant": 18,
            "family": 6,
            "climate": 5,
            "material": 30,
            "crop": 7,
            "insect": 6,
            "stage": 12,
        },
        "capital": {"region": 15, "herd": 40},
        "double": {"habitat": 16, "ranger": 20},
    },
    tables={
        "animals": (entities, "Animal, Family, Habitat, Nocturnal=?, Weight (kg)=#2-400"),
        "habitats": (entities, "Habitat, Region"),
        "regions": (entities, "Region, Climate, Rainfall (mm)=#80-2400"),
        "rangers": (entities, "Ranger, Animal studied=animal, Home region=region"),
        "food_chain": (links, "Predator=animal, Prey=animal"),
        "breeding": (entities, "Animal, Summer range=region, Winter range=region"),
        "plant_forms": (members, "Plant, Form of=crop"),
        "nests": (grid, "Family, Climate, Nest material=material"),
        "migrations": (routes, "Herd, From=region, To=region"),
        "life_cycles": (steps, "Insect, Step=#1-5, Stage"),
    },
    asks=[
        a.chain(HOME, "What is the habitat of the {x}?", "Where does the {x} live?"),
        a.chain(
            "animals: Family > Animal",
            "Which animal belongs to the {x} family?",
            "A student wants to draw a member of the {x} family. Which could she choose?",
        ),
        a.chain(
            f"{HOME}; {REGION}",
            "In which region is the habitat of the {x}?",
            "The habitat where the {x} lives is part of which region?",
        ),
        a.chain(
            "rangers: Ranger > Animal studied; animals: Animal > Family",
            "{x} studies an animal from which family?",
            "To what family does the animal studied by {x} belong?",
        ),
        a.chain(
            f"{HOME}; {REGION}; {CLIMATE}",
            "What is the climate of the region that contains the habitat of the {x}?",
            "The habitat of the {x} lies in a region with which climate?",
        ),
        a.chain(
            "regions: Climate > Region; habitats: Region > Habitat; animals: Habitat > Animal",
            "Which animal has its habitat in a region with a {x} climate?",
        ),
        a.chain(
            f"rangers: Ranger > Animal studied; {HOME}; {REGION}; {CLIMATE}",
            "{x} studies an animal. What climate does the region of that animal's habitat have?",
            "Which climate is found in the region around the habitat of the animal {x} studies?",
        ),
        a.merge(
            "animals: Animal > Family",
            CLIMATE,
            NESTS,
            "What would an animal of the same family as the {x} build its nest from in "
            "the climate of {y}?",
            "Given the family of the {x} and the climate of {y}, which nest material is used?",
        ),
        a.conditions(
            NESTS,
            "Which material does the {x} family use for nests in a {y} climate?",
            "In a {y} climate, animals of the {x} family make their nests out of",
        ),
        a.parallel(
            "plant_forms: Plant > Form of",
            "{x}, {y} and {z} are all forms of",
            "The plants {x}, {y} and {z} are each a variety of what?",
        ),
        a.direction(
            "food_chain: Predator > Prey",
            "What does the {x} eat?",
            "Which animal is hunted by the {x}?",
            "The {x} preys on the",
        ),
        a.direction(
            "food_chain: Prey > Predator",
            "Which animal eats the {x}?",
            "The {x} is eaten by the",
            "Which of these is a predator of the {x}?",
        ),
        a.route(TRIPS, "Which herd migrates from {x} to {y}?", "Which herd goes to {y} from {x}?"),
        a.route_ends(TRIPS, "The {x} herd migrates from", "Which journey does the {x} herd make?"),
        a.relation(
            "breeding: Animal > Winter range",
            "breeding: Animal > Summer range",
            "Where does the {x} spend the winter?",
            "What is the winter range of the {x}?",
        ),
        a.relation(
            f"rangers: Ranger > Animal studied; {HOME}; {REGION}",
            "rangers: Ranger > Home region",
            "In which region is the habitat of the animal that {x} studies?",
            "{x} studies an animal whose habitat lies in",
        ),
        a.yesno(
            "animals: Animal > Nocturnal",
            "Which of these animals is nocturnal?",
            "Which is a nocturnal animal?",
            "Which animal is active at night?",
        ),
        a.negation(
            "animals: Family > Animal",
            "Which animal is NOT in the {x} family?",
            "All of these belong to the {x} family EXCEPT the",
        ),
        a.negation("animals: Habitat > Animal", "Which animal does not live in {x}?"),
        a.largest(
            "animals: Animal > Weight (kg)",
            "Which of these animals is the heaviest?",
            "Which of these animals has the greatest weight?",
        ),
        a.smallest(
            "regions: Region > Rainfall (mm)",
            "Which of these regions gets the least rainfall?",
            "Which of these regions is the driest?",
        ),
        a.above(
            "animals: Animal > Weight (kg)",
            "Which animal weighs more than {n} kg?",
            "Which animal is heavier than {n} kilograms?",
        ),
        a.below("regions: Region > Rainfall (mm)", "Which region has under {n} mm of rainfall?"),
        a.order(
            CYCLE,
            "first",
            "What is the first stage in the life cycle of the {x}?",
            "The life cycle of the {x} begins with which stage?",
        ),
        a.order(
            CYCLE,
            "next",
            "Which stage comes right after {y} in the life of the {x}?",
            "A {x} is in the {y} stage. What is its next stage?",
        ),
        a.order(CYCLE, "before", "Which stage does a {x} go through just before {y}?"),
    ],
)
