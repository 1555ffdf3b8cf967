"""A cook's notes: dishes, ingredients and suppliers."""

from .. import asks as a
from ..shapes import Theme, entities, grid, links, members, routes, steps

DISH = "chefs: chef > signature_dish"
MAIN = "dishes: dish > main_ingredient"
FARM = "ingredients: ingredient > farm"
VALLEY = "farms: farm > valley"
DRINKS = "pairings: cuisine + flavor > drink"
RECIPE = "recipes: pastry, order, technique"
CHANGE = "preparation: method, input, output"

THEME = Theme(
    pools={
        "lower": {
            "dish": 40,
            "ingredient": 24,
            "flavor": 6,
            "drink": 30,
            "pastry": 5,
            "technique": 10,
            "method": 24,
            "paste": 8,
            "sauce": 19,
            "spice": 8,
        },
        "capital": {"chef": 28, "cuisine": 5, "valley": 8},
        "double": {"farm": 16},
    },
    tables={
        "chefs": (entities, "chef, signature_dish=dish, home_valley=valley"),
        "dishes": (entities, "dish, cuisine, main_ingredient=ingredient, garnish=ingredient"),
        "nutrition": (entities, "dish, calories=#60-1400, vegetarian=?, spicy=?, price=#3-90"),
        "ingredients": (entities, "ingredient, flavor, farm"),
        "farms": (entities, "farm, valley"),
        "training": (links, "apprentice=chef, trained_by=chef"),
        "sauces": (members, "sauce, contains=spice"),
        "pairings": (grid, "cuisine, flavor, drink"),
        "preparation": (routes, "method, input=paste, output=paste"),
        "recipes": (steps, "pastry, order=#1-5, technique"),
    },
    asks=[
        a.chain(
            "ingredients: ingredient > flavor", "What flavor does {x} have?", "How does {x} taste?"
        ),
        a.chain(
            "ingredients: farm > ingredient",
            "Which ingredient comes from {x} farm?",
            "What is grown at {x}?",
        ),
        a.chain(
            f"{FARM}; {VALLEY}",
            "In which valley is {x} grown?",
            "The farm that supplies {x} is located in which valley?",
        ),
        a.chain(
            f"{DISH}; dishes: dish > cuisine",
            "To which cuisine does the signature dish of {x} belong?",
            "Chef {x} is famous for a dish from which cuisine?",
        ),
        a.chain(
            f"{MAIN}; {FARM}; {VALLEY}",
            "From which valley does the main ingredient of {x} come?",
            "{x} is made mainly from something farmed in which valley?",
        ),
        a.chain(
            "ingredients: flavor > ingredient; dishes: main_ingredient > dish; "
            "chefs: signature_dish > chef",
            "Whose signature dish has a main ingredient with a {x} flavor?",
        ),
        a.chain(
            f"{DISH}; {MAIN}; {FARM}; {VALLEY}",
            "In which valley is the main ingredient of the signature dish of {x} farmed?",
            "Chef {x} needs the main ingredient for her signature dish. Its farm is in "
            "which valley?",
        ),
        a.merge(
            "dishes: dish > cuisine",
            "ingredients: ingredient > flavor",
            DRINKS,
            "Which drink is paired with the cuisine of {x} and the flavor of {y}?",
            "A meal is from the same cuisine as {x} and tastes like {y}. What drink goes with it?",
        ),
        a.conditions(
            DRINKS,
            "In {x} cuisine, which drink is paired with a {y} flavor?",
            "What should be served to drink with {x} food that tastes {y}?",
        ),
        a.parallel(
            "sauces: sauce > contains",
            "The sauces {x}, {y} and {z} all contain",
            "What is found in {x}, in {y} and also in {z}?",
        ),
        a.direction(
            "training: apprentice > trained_by",
            "Who trained {x}?",
            "{x} was trained by",
            "{x} was an apprentice of which chef?",
        ),
        a.direction(
            "training: trained_by > apprentice",
            "Whom did {x} train?",
            "Who was trained by {x}?",
            "Which chef learned from {x}?",
        ),
        a.route(
            CHANGE, "Which method turns {x} into {y}?", "By which method is {y} made from {x}?"
        ),
        a.route_ends(CHANGE, "The {x} method changes", "Which change does the {x} method make?"),
        a.relation(
            "dishes: dish > garnish",
            MAIN,
            "What is {x} garnished with?",
            "Which ingredient decorates a plate of {x}?",
        ),
        a.relation(MAIN, "dishes: dish > garnish", "What is {x} mainly made of?"),
        a.relation(
            f"{DISH}; {MAIN}; {FARM}; {VALLEY}",
            "chefs: chef > home_valley",
            "Which valley supplies the main ingredient of the signature dish of {x}?",
        ),
        a.yesno(
            "nutrition: dish > vegetarian",
            "Which dish is vegetarian?",
            "Which dish could a vegetarian order?",
        ),
        a.yesno(
            "nutrition: dish > spicy",
            "Which of these is a spicy dish?",
            "A guest likes spicy food. What should he choose?",
        ),
        a.negation(
            "dishes: cuisine > dish",
            "Which dish is NOT part of {x} cuisine?",
            "All of these are {x} dishes EXCEPT",
        ),
        a.negation("sauces: sauce > contains", "{x} sauce contains all of these except"),
        a.largest(
            "nutrition: dish > calories",
            "Which of these dishes has the most calories?",
            "Which of these dishes is highest in calories?",
        ),
        a.smallest(
            "nutrition: dish > price",
            "Which of these dishes is the cheapest?",
            "Which of these dishes has the lowest price?",
        ),
        a.above(
            "nutrition: dish > price",
            "Which dish costs more than {n}?",
            "Which dish is priced above {n}?",
        ),
        a.below("nutrition: dish > calories", "Which dish has fewer than {n} calories?"),
        a.order(
            RECIPE,
            "first",
            "What is the first thing to do when making {x}?",
            "Which technique comes first in the recipe for {x}?",
        ),
        a.order(RECIPE, "next", "When making {x}, what is done right after {y}?"),
        a.order(
            RECIPE,
            "before",
            "In the recipe for {x}, which technique is used immediately before {y}?",
            "A cook making {x} is about to start {y}. What has she just finished?",
        ),
    ],
)
