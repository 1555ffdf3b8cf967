"""The English that decides whether a sentence states a fact, and whether a phrase stands alone."""

from tableilp.text.stopwords import NEGATIONS


def _set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


DOUBTS = NEGATIONS | _set(
    """may might could would should perhaps maybe possibly possible probably probable likely
    unlikely presumably apparently supposedly allegedly reportedly if whether unless suppose
    supposed imagine assume assumed believe believes believed think thinks thought claim claims
    claimed suggest suggests suggested seem seems seemed say says said suspect suspects suspected
    doubt doubts doubted doubtful deny denies denied rumor rumors rumored rumour rumoured myth
    legend legends false falsely untrue wrong wrongly mistaken mistakenly misconception unclear
    uncertain unproven speculate speculated hypothesized rarely seldom hardly scarcely nobody
    nothing nowhere except formerly respectively according purportedly
    fail fails failed unable impossible"""
)
"""A sentence with one of these is negated, hedged or someone's opinion."""

POINTERS = _set(
    """this these those such it they them he she his her we us our you your i my here there then
    now today above below former latter figure chapter section same another ones"""
)
"""They point outside the sentence, so a row that held one would lose its meaning."""

RELATIVE_MODIFIERS = _set(
    """other same different similar certain particular various specific additional further next
    previous last first second third final new original remaining resulting following typical
    only own entire whole important interesting good best main major key common usual actual
    real simple basic overall total special unique possible familiar famous great recent current
    present individual single numerous corresponding associated related respective
    fascinating remarkable spectacular beautiful desirable distinctive extensive normal modern
    multiple significant useful powerful excellent ideal obvious exciting dramatic unusual strange
    diverse intermediate essential critical crucial fundamental true direct analogous novel
    considerable"""
)
"""They pick out a thing by its place in the text, or praise it, and are no part of a name."""

VAGUE_NOUNS = _set(
    """thing way example result kind type form sort variety part piece number amount lot case fact
    reason answer question problem idea point term name word one other use difference feature
    characteristic aspect factor step role purpose goal effect consequence situation issue
    advantage disadvantage exception approach value range set series pair member rest majority
    portion fraction half percent time year day end side figure table chapter section detail
    information explanation evidence difficulty challenge key trick story picture view topic
    subject object item component unit property function product source cause ability potential
    capacity tendency impact place area region level combination collection group class category
    version matter means basis process structure event activity change condition work people
    phenomenon material disturbance system species pattern effort analogy project field model
    method"""
)
"""As a whole name they say nothing: "a result", "the way"."""

EMPTY_HEADS = _set("name entity example term word way aspect")
"""No modifier makes a name of these."""

HARMLESS_ADVERBS = _set(
    """also mainly mostly primarily largely chiefly usually typically generally commonly often
    always all both each actually simply normally entirely thus therefore however collectively"""
)
ASSERTING_LINKS = _set("and but because since although though while whereas")
PLAIN_DETERMINERS = _set("a an the all every each both")

EXAMPLE_LEADS = ("such as", "including", "and other", "or other")
"""Wordings that link two names with no finite verb (Hearst 1992)."""
NAMING_LEADS = ("called", "known as")
"""So do these: "an enzyme called amylase"."""
MEMBERS_LEAD = "include as members"
"""The wording of "lipids include fats and waxes", as against "the kit includes a lamp"."""

OF_SUBSTANCES = _set("made-of")
"""Relations whose value is stuff. What is "composed of a core" has that as a part."""

SEED_WORDINGS = {
    "kind-of": (
        *("is a", "~such as", "~including", "and other", "or other", "is an example of"),
        *(f"~{each}" for each in (*NAMING_LEADS, MEMBERS_LEAD)),
    ),
    "means": ("is a", "is the", "~is called", "~is known as", "is defined as", "refers to"),
}
"""Grammar that states these relations. A leading ~ runs from right to left."""
