"""A festival's records: songs, bands and venues."""

from .. import asks as a
from ..shapes import Theme, entities, grid, links, members, routes, steps

BAND = "songs: Song Title > Band"
LABEL = "bands: Band Name > Record Label"
CITY = "labels: Label > Headquarters"
COUNTRY = "cities: City > Country"
STAGES = "stage-plan: Genre + Country > Stage"
SHOW = "running-order: Concert, Position, Song"
TOURS = "tours: Tour, Start City, End City"

THEME = Theme(
    pools={
        "lower": {"genre": 5, "instrument": 8},
        "capital": {
            "band": 30,
            "label": 18,
            "city": 16,
            "country": 5,
            "stage": 25,
            "concert": 8,
            "tour": 36,
        },
        "double": {"song": 60, "musician": 20},
    },
    tables={
        "songs": (entities, "Song Title=song, Band, Duration (s)=#45-1100, Instrumental=?"),
        "bands": (entities, "Band Name=band, Genre, Record Label=label, Formed In=city"),
        "labels": (entities, "Label, Headquarters=city, Independent=?"),
        "cities": (entities, "City, Country, Population=#900-40000"),
        "credits": (entities, "Song, Composer=musician, Producer=musician"),
        "influences": (links, "Band, Influenced By=band"),
        "musicians": (members, "Musician, Instrument"),
        "stage-plan": (grid, "Genre, Country, Stage"),
        "tours": (routes, "Tour, Start City=city, End City=city"),
        "running-order": (steps, "Concert, Position=#1-5, Song"),
    },
    asks=[
        a.chain(BAND, "Which band performs {x}?", "The song {x} is by"),
        a.chain(
            "bands: Band Name > Genre",
            "What is the genre of {x}?",
            "What style of music does {x} play?",
        ),
        a.chain(
            f"{BAND}; {LABEL}",
            "Which label has signed the band behind {x}?",
            "The group that performs {x} records for which label?",
        ),
        a.chain(
            "bands: Genre > Band Name; songs: Band > Song Title",
            "Which song is by a {x} band?",
            "A listener enjoys the {x} genre. Which song is by a band of that kind?",
        ),
        a.chain(
            f"{LABEL}; {CITY}; {COUNTRY}",
            "In which country is the record label of {x} headquartered?",
            "{x} records for a label based in which nation?",
        ),
        a.chain(
            "labels: Headquarters > Label; bands: Record Label > Band Name; "
            "songs: Band > Song Title",
            "Which song is by a band whose label has its headquarters in {x}?",
        ),
        a.chain(
            f"{BAND}; {LABEL}; {CITY}; {COUNTRY}",
            "The band that performs {x} has a label with headquarters in which country?",
            "In what country is the head office of the label of the band that plays {x}?",
        ),
        a.merge(
            "bands: Band Name > Genre",
            COUNTRY,
            STAGES,
            "Which stage is planned for the genre of {x} in the country that {y} is in?",
            "{x} will play in the city of {y}. Which stage suits its genre in that country?",
        ),
        a.conditions(
            STAGES,
            "On which stage is {x} music played in {y}?",
            "In {y}, which stage is set aside for the {x} genre?",
        ),
        a.parallel(
            "musicians: Musician > Instrument",
            "Which instrument do {x}, {y} and {z} all play?",
            "{x}, {y} and {z} are all players of the",
        ),
        a.direction(
            "influences: Band > Influenced By",
            "Which band influenced {x}?",
            "{x} was influenced by",
            "Who inspired {x}?",
        ),
        a.direction(
            "influences: Influenced By > Band",
            "Which band did {x} influence?",
            "Which band was influenced by {x}?",
        ),
        a.route(
            TOURS,
            "Which tour goes from {x} to {y}?",
            "Which tour finishes in {y} and begins in {x}?",
        ),
        a.route_ends(TOURS, "The {x} tour travels from", "Which way does the {x} tour go?"),
        a.relation(
            "credits: Song > Composer",
            "credits: Song > Producer",
            "Who composed {x}?",
            "Who wrote the song {x}?",
        ),
        a.relation("credits: Song > Producer", "credits: Song > Composer", "{x} was produced by"),
        a.relation(
            f"{LABEL}; {CITY}",
            "bands: Band Name > Formed In",
            "In which city is the label of {x} headquartered?",
            "Where is the record label of {x} based?",
        ),
        a.yesno(
            "songs: Song Title > Instrumental",
            "Which song is an instrumental?",
            "Which of these tracks is instrumental?",
        ),
        a.yesno(
            "labels: Label > Independent",
            "Which label is independent?",
            "A band wants to sign with an independent label. Which could it pick?",
        ),
        a.negation(
            "bands: Genre > Band Name",
            "Which band does NOT play {x}?",
            "Every one of these is a {x} band EXCEPT",
        ),
        a.negation("cities: Country > City", "Which city is not in {x}?"),
        a.largest(
            "songs: Song Title > Duration (s)",
            "Which of these songs lasts the longest?",
            "Which of these songs has the greatest duration?",
        ),
        a.smallest(
            "cities: City > Population",
            "Which of these cities has the smallest population?",
            "In which of these cities do the fewest people live?",
        ),
        a.above(
            "cities: City > Population",
            "Which city has a population of more than {n}?",
            "Which city has over {n} inhabitants?",
        ),
        a.below("songs: Song Title > Duration (s)", "Which song is shorter than {n} seconds?"),
        a.order(
            SHOW,
            "first",
            "Which song opens the {x} concert?",
            "What is played first at the {x} concert?",
        ),
        a.order(SHOW, "next", "At the {x} concert, which song is played right after {y}?"),
        a.order(
            SHOW,
            "before",
            "At the {x} concert, which song comes just before {y}?",
            "In the {x} concert, {y} directly follows which song?",
        ),
    ],
)
