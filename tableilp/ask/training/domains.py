"""The model-written English of the invented databases, on which the choice of plans is trained."""

from typing import NamedTuple


class Kind(NamedTuple):
    noun: str
    wh: str
    """The bare word that asks for one."""
    synonyms: tuple[str, ...]


class Relation(NamedTuple):
    """Each `source` has one `target`."""

    source: Kind
    header: str
    target: Kind
    predicates: tuple[str, ...]
    """Each reads "source predicate target", or the other way round if it opens with ~."""


class Domain(NamedTuple):
    relations: tuple[Relation, ...]
    flag: tuple[str, str]
    """A yes/no header of the first kind, and its adjective."""
    measure: tuple[str, str, str]
    """A header of numbers of the first kind, with its superlatives for most and least."""


def _domain(kinds: str, relations: str, flag: str, measure: str) -> Domain:
    known = {}
    for noun, wh, *synonyms in map(str.split, kinds.split(",")):
        known[noun] = Kind(noun, wh, tuple(synonyms))
    found = []
    for line in relations.strip().splitlines():
        ends, predicates = line.split(": ")
        source, header, target = ends.split()
        found.append(Relation(known[source], header, known[target], tuple(predicates.split("|"))))
    header, adjective = flag.split()
    quantity, most, least = measure.split()
    return Domain(tuple(found), (header, adjective), (quantity, most, least))


# Real words for some kinds, so that a column can be known by what it holds.
VALUES = {
    "colour": "red green blue yellow purple orange black white",
    "country": "France Peru Kenya Japan Norway Canada Egypt Chile",
    "sport": "tennis rugby hockey cricket golf rowing",
    "weekday": "Monday Tuesday Wednesday Thursday Friday Saturday",
}
ABSENT = """salary colour founder nickname motto width religion smell password hobby shape flavour
    birthday horoscope temperature insurer logo mascot voltage surname phone rating website"""
OPENINGS = (
    "going by the files,",
    "to settle a bet,",
    "for the {} file,",
    "as a {} might wonder,",
    "if anyone asks,",
)
# Of two things and a kind.
ASIDES = (
    "why is {0} so popular?",
    "how does {0} make people feel?",
    "what did {0} whisper to {1}?",
    "which rhymes better, {0} or {1}?",
    "what would happen if {0} vanished?",
    "which of these is dangerous to {0}?",
    "{0} smells strongly of ____.",
    "how is {0} pronounced?",
    "which {2} dreams about {0} and laughs at {1}?",
    "what can a {2} learn by imagining {0} in the rain?",
)
CHATTER = (
    "A caller keeps asking about {}.",
    "Someone hopes to hear more of {}.",
    "We must finish our notes on {} today.",
    "Think about {}.",
)
PREAMBLES = (
    "I am filling in a form.",
    "Someone rang the front desk this morning.",
    "A new clerk is checking the files.",
    "We need this for the yearly report.",
)
DOMAINS = (
    _domain(
        "patient who person, doctor who physician medic, ward where unit, hospital where clinic,"
        "town where city, drug what medicine medication, illness what disease sickness",
        """
        patient doctor doctor: is treated by|~treats|~looks after|sees
        patient surgeon doctor: was operated on by|~operated on
        patient prescription drug: takes|was prescribed|is given
        patient diagnosis illness: suffers from|was diagnosed with
        doctor ward ward: works on|is assigned to|does rounds on
        doctor supervisor doctor: is supervised by|~supervises|answers to
        ward hospital hospital: is part of|belongs to|~contains
        hospital location town: is located in|stands in|is in
        """,
        "is_insured insured",
        "age oldest youngest",
    ),
    _domain(
        "flight what service, aircraft what plane jet, airline what carrier company,"
        "airport where airfield, country where nation state, pilot who aviator, colour what hue",
        """
        flight aircraft aircraft: is flown with|uses|~is scheduled for
        flight departure_airport airport: departs from|leaves from|takes off from
        flight arrival_airport airport: arrives at|lands at|goes to
        flight pilot pilot: is piloted by|~flies|~is in charge of
        aircraft owner airline: is owned by|~owns|belongs to
        aircraft livery colour: is painted in
        airline hub airport: is based at|operates from
        airport country country: lies in|is situated in
        pilot instructor pilot: was instructed by|~instructed|~trained
        """,
        "delayed delayed",
        "duration longest shortest",
    ),
    _domain(
        "player who athlete, team what club side, coach who trainer, stadium where arena ground,"
        "city where town, sponsor who backer, sport what game, country where nation",
        """
        player team team: plays for|is a member of|~fields|is signed to
        player former_team team: formerly played for
        player nationality country: comes from|is a citizen of
        team coach coach: is coached by|~coaches|~trains|~leads
        team venue stadium: plays at|hosts matches at
        team sponsor sponsor: is sponsored by|~sponsors|~funds
        team discipline sport: competes in|plays
        stadium city city: was built in|is found in|is in
        coach assistant coach: is assisted by|~assists|~helps
        """,
        "injured injured",
        "height tallest shortest",
    ),
    _domain(
        "film what movie picture, director who filmmaker, studio what company, genre what style,"
        "city where town, agent who representative, agency what firm, language what tongue",
        """
        film director director: was directed by|~directed|~made|~shot
        film producer studio: was produced by|~produced|~financed
        film distributor studio: is distributed by|~distributes|~released
        film genre genre: is classed as|falls under
        film language language: was recorded in|is spoken in
        film remake_of film: is a remake of|~was remade as
        director agent agent: is represented by|~represents|~acts for
        director hometown city: grew up in|hails from
        agent employer agency: works for|is employed by|~employs
        studio headquarters city: is headquartered in|is run from
        """,
        "has_subtitles subtitled",
        "length longest shortest",
    ),
    _domain(
        "laptop what computer machine, user who person, group what team squad, floor where level,"
        "site where location, vendor who seller supplier, model what type, weekday when day",
        """
        laptop assigned_to user: is assigned to|~uses|was issued to|~holds
        laptop model model: is sold as|is listed as
        laptop backup_day weekday: is backed up on
        model vendor vendor: is made by|~manufactures|~sells|comes from
        user group group: is in|belongs to|~includes|works with
        user approver user: is approved by|~approves|~signs off
        group floor floor: sits on|occupies|~houses
        floor site site: is at|is inside
        """,
        "encrypted encrypted",
        "price costliest cheapest",
    ),
    _domain(
        "case what lawsuit matter, judge who magistrate, lawyer who attorney, court where tribunal,"
        "district where area region, firm what practice company, offence what crime",
        """
        case judge judge: is heard by|~hears|~presides over|is before
        case prosecutor lawyer: is prosecuted by|~prosecutes
        case defender lawyer: is defended by|~defends
        case charge offence: concerns|is about|deals with
        case appeal_of case: is an appeal of|~was appealed in
        judge court court: sits at|serves at|was appointed to
        court district district: covers|has power over
        lawyer firm firm: is a partner at|works at|~hired
        """,
        "is_sealed sealed",
        "cost costliest cheapest",
    ),
    _domain(
        "painting what picture artwork, artist who painter, gallery where room hall,"
        "museum where institution, movement what style, country where land, donor who benefactor",
        """
        painting artist artist: was painted by|~painted|~created|is the work of
        painting gallery gallery: hangs in|is shown in|~displays|is kept in
        painting donor donor: was donated by|~donated|~gave
        artist movement movement: is associated with|follows|joined
        artist birth_country country: was born in|is a native of
        artist death_country country: died in
        artist influenced_by artist: was influenced by|~influenced|~inspired
        gallery museum museum: is within|is a wing of
        """,
        "restored restored",
        "width widest narrowest",
    ),
    _domain(
        "tenant who resident person, flat where apartment home, block where building,"
        "street where road, landlord who owner, borough where district, bank what lender,"
        "car what vehicle, colour what shade",
        """
        tenant flat flat: rents|lives in|occupies|~is let to
        tenant car car: drives|~is registered to
        tenant guarantor tenant: is guaranteed by|~guarantees|~vouches for
        flat block block: is in|~contains
        flat landlord landlord: is owned by|~owns|~lets
        block address street: stands on|faces|is on
        street borough borough: runs through|lies within
        landlord bank bank: borrows from|has an account at|~lends to
        car paint colour: is sprayed|is finished in
        """,
        "has_pets pets",
        "income richest poorest",
    ),
    _domain(
        "field what plot, crop what plant, farm where estate, farmer who grower, pest what insect,"
        "valley where area, market where fair, spray what pesticide chemical",
        """
        field crop crop: is sown with|grows|~is planted in|yields
        field previous_crop crop: previously grew
        field farm farm: is part of|~includes
        field drains_into field: drains into|~takes water from
        crop pest pest: is attacked by|~attacks|~damages|suffers from
        pest remedy spray: is killed by|~kills|~controls
        farm keeper farmer: is run by|~runs|~keeps|~manages
        farm valley valley: lies in|is found in
        farmer market market: sells at|trades at|goes to
        """,
        "irrigated irrigated",
        "area largest smallest",
    ),
    _domain(
        "article what paper story, journalist who reporter writer, magazine what journal,"
        "publisher what company, subject what topic theme, city where place, desk what section",
        """
        article author journalist: was written by|~wrote|~authored|is by
        article editor journalist: was edited by|~edited|~checked
        article magazine magazine: appeared in|was printed in|~ran|~featured
        article subject subject: is about|covers|discusses
        article cites article: cites|~is cited by|refers to
        journalist desk desk: writes for|is attached to
        magazine publisher publisher: is published by|~publishes|~puts out
        publisher head_office city: is based in|operates from
        """,
        "is_online online",
        "length longest shortest",
    ),
)
