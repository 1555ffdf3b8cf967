"""The English of the invented worlds. `{}` stands for a name, or a phrase that picks one out."""

from typing import NamedTuple


class Link(NamedTuple):
    """Each `source` has one `target`."""

    source: str
    target: str
    header: str
    file: str
    phrases: tuple[str, ...]
    questions: tuple[str, ...]
    backwards: tuple[str, ...]
    """Questions for the source, given the target."""


def _link(columns: str, phrases: str, questions: str, backwards: str) -> Link:
    source, target, header, file = columns.split()
    return Link(
        source,
        target,
        header,
        file,
        *(tuple(t.split("|")) for t in (phrases, questions, backwards)),
    )


class Theme(NamedTuple):
    links: tuple[Link, ...]
    """The first four make a chain; the fifth rivals the first; the last stays within one kind."""
    ability: tuple[str, str]
    """A yes/no header, and its wording."""
    measure: tuple[str, str, str]
    """A header of numbers, with its superlatives for most and least."""


THEMES = (
    Theme(
        (
            _link(
                "person town home_town lives_in",
                "the town where {} lives|the home town of {}",
                "In which town does {} live?|Where is the home of {}?",
                "Who lives in {}?|Which person has {} as home town?",
            ),
            _link(
                "town river river town_rivers",
                "the river that runs through {}|the river of {}",
                "Which river flows past {}?|{} stands on which river?",
                "Which town lies on {}?",
            ),
            _link(
                "river lake lake river_mouths",
                "the lake that {} feeds|the lake at the end of {}",
                "Which lake is fed by {}?|What is the lake of {} called?",
                "Which river feeds {}?",
            ),
            _link(
                "lake fish fish lake_fish",
                "the fish of {}",
                "Which fish swims in {}?|What can be caught in {}?",
                "In which lake is {} found?",
            ),
            _link(
                "person town work_town works_in",
                "the town where {} works",
                "In which town does {} work?|Where does {} go to work?",
                "Who works in {}?",
            ),
            _link(
                "person person mentor mentoring",
                "the mentor of {}|{}'s mentor",
                "Who is the mentor of {}?|Who mentors {}?|{} is mentored by whom?",
                "Whom does {} mentor?|Who is mentored by {}?|{} is the mentor of whom?",
            ),
        ),
        ("can_swim", "can swim"),
        ("age", "is the oldest", "is the youngest"),
    ),
    Theme(
        (
            _link(
                "animal plant nesting_plant nests",
                "the plant in which {} nests|the nesting plant of {}",
                "In which plant does {} nest?|Where does {} build its nest?",
                "Which animal nests in {}?",
            ),
            _link(
                "plant soil soil plant_soil",
                "the soil that {} grows in",
                "Which soil does {} need?|{} grows in what soil?",
                "Which plant grows in {}?",
            ),
            _link(
                "soil region region soils",
                "the region where {} is found",
                "Which region has {}?|In what area does {} occur?",
                "Which soil is found in {}?",
            ),
            _link(
                "region season rainy_season climate",
                "the rainy season of {}",
                "In which season does it rain in {}?|When is the wet season of {}?",
                "Which region has its rain in {}?",
            ),
            _link(
                "animal plant shade_plant shelters",
                "the shade plant of {}",
                "Which plant gives shade to {}?",
                "Which animal seeks the shade of {}?",
            ),
            _link(
                "animal animal eats food_web",
                "the animal that {} eats|the prey of {}",
                "What does {} eat?|Which animal is eaten by {}?|What does {} feed on?",
                "What eats {}?|{} is eaten by which animal?|Which is a predator of {}?",
            ),
        ),
        ("has_fur", "has fur"),
        ("weight", "is the heaviest", "has the lowest weight"),
    ),
    Theme(
        (
            _link(
                "product company maker made_by",
                "the maker of {}|the company that makes {}",
                "Who makes {}?|Which firm is the maker of {}?",
                "Which product is made by {}?",
            ),
            _link(
                "company city city offices",
                "the city where {} is based|the city of {}",
                "In which city is {} based?|Where is {} located?",
                "Which company is based in {}?",
            ),
            _link(
                "city country country cities",
                "the country of {}|the country that {} is in",
                "Which country is {} in?|{} belongs to which nation?",
                "Which city is in {}?",
            ),
            _link(
                "country currency currency money",
                "the currency of {}",
                "What currency is used in {}?|What money does {} use?",
                "Which country uses {}?",
            ),
            _link(
                "product company seller sold_by",
                "the seller of {}|the company that sells {}",
                "Who sells {}?|Which company is the seller of {}?",
                "Which product is sold by {}?",
            ),
            _link(
                "product product replaces succession",
                "the product that {} replaces",
                "What does {} replace?|Which product was replaced by {}?",
                "What replaces {}?|{} was replaced by which product?",
            ),
        ),
        ("waterproof", "is waterproof"),
        ("price", "has the highest price", "is the cheapest"),
    ),
    Theme(
        (
            _link(
                "pilot ship current_ship crews",
                "the current ship of {}|{}'s current ship",
                "Which ship does {} currently fly?|What is the current ship of {}?",
                "Whose current ship is {}?",
            ),
            _link(
                "ship station station docking",
                "the station where {} docks",
                "At which station does {} dock?|What is the station of {}?",
                "Which ship docks at {}?",
            ),
            _link(
                "station planet orbits stations",
                "the planet that {} orbits",
                "Which planet does {} orbit?|What does {} circle?",
                "Which station orbits {}?",
            ),
            _link(
                "planet gas main_gas atmospheres",
                "the main gas of {}",
                "What is the main gas on {}?|Which gas surrounds {}?",
                "Which planet is rich in {}?",
            ),
            _link(
                "pilot ship training_ship academy",
                "the training ship of {}|the ship on which {} trained",
                "On which ship did {} train?",
                "Who trained on {}?",
            ),
            _link(
                "pilot pilot reports_to command",
                "the pilot that {} reports to|the boss of {}",
                "Who does {} report to?|Who supervises {}?",
                "Who reports to {}?|Which pilot is managed by {}?",
            ),
        ),
        ("licensed", "is licensed"),
        ("flight_hours", "has the most flight hours", "has the fewest flight hours"),
    ),
    Theme(
        (
            _link(
                "book writer author authors",
                "the author of {}|the person who wrote {}",
                "Who wrote {}?|Who is the author of {}?",
                "Which book has {} as its author?",
            ),
            _link(
                "writer school school education",
                "the school that {} attended|the school of {}",
                "Which school did {} attend?|Where did {} study?",
                "Who went to {}?",
            ),
            _link(
                "school island island campuses",
                "the island of {}",
                "On which island is {}?",
                "Which school stands on {}?",
            ),
            _link(
                "island language language languages",
                "the language of {}",
                "Which language is spoken on {}?|What do they speak on {}?",
                "On which island is {} spoken?",
            ),
            _link(
                "book writer translator translations",
                "the translator of {}",
                "Who translated {}?|Who is the translator of {}?",
                "Which book did {} translate?",
            ),
            _link(
                "book book sequel series",
                "the sequel of {}|{}'s sequel",
                "What is the sequel of {}?|Which book is {}'s sequel?",
                "{} is the sequel of which book?|Whose sequel is {}?",
            ),
        ),
        ("illustrated", "is illustrated"),
        ("pages", "has the most pages", "has the smallest number of pages"),
    ),
)
PREAMBLES = (
    "A class is studying a chart.",
    "Maria read about this in the library last week.",
    "Two students compared their notes after a field trip.",
)
