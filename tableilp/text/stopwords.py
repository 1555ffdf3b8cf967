"""Words that carry grammar, or the manner of an exam, rather than content."""

ARTICLES = frozenset({"a", "an", "the"})
BE = frozenset({"is", "are", "was", "were", "be", "been", "being", "get", "gets", "got"})
QUESTION_WORDS = frozenset({"which", "what", "who", "whom", "whose", "where", "when", "why", "how"})
NEGATIONS = frozenset({"not", "no", "never", "cannot", "neither", "nor", "none", "without"})
PREPOSITIONS = frozenset(
    """about across along among around as at by during for from in into of on onto per through to
    toward towards upon via with within""".split()  # noqa: SIM905
)
_GRAMMAR = """
    's also although am and another any because both but can could did do does doing done each
    either else etc even ever had has have having he her here hers him himself his however i if it
    its itself just may me might must my one ones only or other others our ours own shall she should
    since so some something such than that their theirs them themselves then there therefore these
    they this those though thus too us very we whether while whichever will would yes yet you your
"""
_EXAM_MANNER = """
    according answer best choose correct correctly describe described describes except explain
    explains following identifies identify likely listed option probably question select statement
    statements true
"""
STOPWORDS = (ARTICLES | BE | QUESTION_WORDS | NEGATIONS | PREPOSITIONS) | frozenset(
    (_GRAMMAR + _EXAM_MANNER).split()
)
LINKING = STOPWORDS - NEGATIONS
"""Words that only tie others together."""
