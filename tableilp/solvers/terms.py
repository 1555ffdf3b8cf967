"""Every term that a solver file may weigh: what it measures, and the sign that training keeps.

Edges only earn and structure only costs, so a row pays its way only by new words or by relevance.
"""

import math
from typing import Any, NamedTuple

EARNS, COSTS, EITHER = 1, -1, 0


class TermInfo(NamedTuple):
    sign: int
    start: float
    """The weight from which training sets out."""
    meaning: str
    least: float = 0.0
    """A floor on its size, where a proof must outweigh what training rarely pits against it."""
    most: float = math.inf
    """A ceiling, where training would price chains out."""


def _terms(sign: int, **terms: tuple[Any, ...]) -> dict[str, TermInfo]:
    return {name.replace("_", "-"): TermInfo(sign, *info) for name, info in terms.items()}


_QUESTION = _terms(
    EARNS,
    question_coverage=(1, "share of the stem's words that are matched, by rarity"),
    question_focus=(
        1,
        "share of the stem's words that are matched, by closeness to the whole stem",
    ),
    asking_coverage=(1, "share of the asking sentence's words that are matched"),
    question_words=(1, "matched words of the stem, by rarity, however long the stem", 0.4),
    question_similarity=(1, "share of the stem's central words that are matched, by embedding too"),
    question_values=(0.5, "chunks that are a cell's whole value"),
    question_names=(0.5, "names that are a cell's whole value"),
    record_values=(1, "chunks that are a whole value in a plain table", 2),
    record_names=(8, "names that are a whole value in a plain table", 8),
    comparison=(2, "superlatives, ordinals and thresholds that a number meets"),
    header_words=(2, "chunks that name a plain table or a column in use"),
    header_similarity=(2, "chunks that name a plain table or a column in use, by embedding too"),
    kind_words=(2.5, "chunks that name what a plain table's rows are about", 2),
    wording=(0.2, "chunks that match the wording or a header of any other table"),
)
_OPTION = _terms(
    EARNS,
    option_distinction=(1, "share of the words that set the option apart that are matched"),
    option_words=(0.5, "matched words of the option, however long it is", 0.4),
    option_similarity=(1, "share of the words that set the option apart, matched by embedding too"),
    option_similar_words=(0.5, "words that set the option apart, matched by embedding too"),
    option_values=(0.2, "pieces that are a cell's whole value"),
    option_record_values=(1, "pieces that are a whole value in a plain table"),
)
_STRUCTURE = _terms(
    EARNS,
    named_path=(2, "paths from a name to a whole value of the option"),
    record_path=(8, "the lead path joins whole values of plain tables; it has no lead terms", 8),
    closed_proof=(
        9,
        "a name leads to the option, with every cell matched or joined, and most words used",
        9,
    ),
    ordered_join=(3, "joins from a number to the next step, or to a larger or smaller one", 3),
) | _terms(
    COSTS,
    row=(-0.8, "rows that are sentences", 0.2),
    record=(-0.1, "rows of plain tables", 0, 1.6),
    end=(-0.8, "rows that reach the option", 1),
    unmatched=(-0.5, "share of each row's text that nothing matches or joins"),
    idle_text=(-6, "the same, in each sentence that leads on to another row", 6),
    entry_unmatched=(-0.2, "share of a path's first cell that the stem leaves unmatched"),
    exit_unmatched=(-0.2, "share of a path's last cell that the option leaves unmatched"),
    exit_unasked=(-0.3, "paths that end under a header other than the kind asked for"),
    opposite_of_question=(-0.5, "rows with the opposite of a word of the stem", 0.8),
    opposite_of_option=(-0.5, "rows with the opposite of a word of the option"),
    wrong_trend=(-1, "rows whose trend or comparison contradicts the claim's", 0.8),
    lesser_side=(-1, "paths to the thing that a comparison finds less than what is asked for"),
    unproved_part=(-1, "parts of the option that no row holds", 0.5),
    unproved_value=(-3, "the same, where the option names a value of a plain table", 3),
    denial=(-0.5, "negative rows under a positive claim", 0.4),
    unmet_denial=(-0.3, "positive rows under a negative option", 0.3),
    wrong_way=(-3, "whole values on the wrong side of a relation", 5),
    skipped_relation=(-4, "paths that use a relation less often than the stem words it", 4),
    loosely_wrong_way=(
        -0.3,
        "terms on the wrong side of a relation, on a path matched only in part",
    ),
    unnamed_column=(
        -1,
        "plain columns that start or join a path, though the stem doesn't name them",
    ),
    exit_unnamed=(-1, "paths that end in a plain column that the stem doesn't name"),
    circular=(-1, "paths to an option that the stem itself states"),
    loose_join=(-2, "joins of records that merely share an attribute"),
    join=(-0.1, "joins", 0, 0.2),
    common_join=(-0.2, "joins on a value that is no name", 0, 0.2),
    sideways_join=(-2, "of these, joins on a value that neither row is about", 2),
    join_fanout=(-0.1, "log of the rows that each join could have led to, in fours", 0, 0.2),
    record_fanout=(
        -0.3,
        "log of the rows that each join of plain tables could have led to, in fours",
    ),
)
_CLAIM = _terms(
    EITHER,
    word_order=(0.5, "the lead row has the option's words in its order, not in a rival's"),
    trend=(0.5, "rises and falls along the path agree (1) or disagree (-1) with the claim's"),
)
_SEMANTIC = _terms(
    EARNS,
    agreement=(4, "how well the matcher finds the lead row to say what stem and option say"),
) | _terms(
    COSTS,
    stray_row=(-3, "how far the matcher finds each further sentence to trail the option's best", 3),
)
# Without the matcher, some of the measures that it would be given are weighed directly.
_LEXICAL = _terms(
    EITHER,
    word_overlap=(0.5, "the lead row's BM25 for stem and option, against the best row's"),
    stem_beside_answer=(2, "the lead row's coverage of the stem, outside the answer's cell"),
    option_in_cell=(1, "the coverage of the option by the answer's cell"),
    coverage_product=(0.5, "the lead row's coverage of the stem times that of the option"),
    telling_words=(1, "the lead row's coverage of the words that few candidate rows have"),
    right_trend=(0.5, "the lead row's trend or comparison agrees with the claim's"),
    rival_coverage=(-0.5, "the lead row's coverage of the best other option"),
    worst_cell=(0, "the unmatched share of the lead row's worst cell"),
    kind_row=(0, "the lead row states a kind or a part"),
    ordering_row=(0, "the lead row states a comparison, a trend or a sequence"),
    reason_row=(0, "the lead row states a meaning, purpose, cause, example or sign"),
    option_echo=(-0.5, "the option's words that only repeat the stem"),
) | _terms(
    EARNS,
    end_coverage_product=(0.5, "coverage of stem times option, in each sentence that reaches it"),
    end_telling_words=(
        0.5,
        "coverage of the telling words, in each sentence that reaches the option",
    ),
)
_SHARED = _QUESTION | _OPTION | _STRUCTURE | _CLAIM
EDGE_TERMS = _QUESTION | _OPTION
PATH_TERMS = {"semantic": _SHARED | _SEMANTIC, "lexical": _SHARED | _LEXICAL}
"""By aligner."""
EXCEPTION = "exception"
_OTHERS = _terms(
    EITHER,
    exception=(0.5, "not a term: under NOT, an option's score is its objective times minus this"),
    token_edges=(1, "weights of the edges from tokens"),
    option_edges=(1, "weights of the edges to the option"),
    join_edges=(1, "weights of the joins"),
    table=(-3, "tables"),
    table_score=(1, "the tables' tf-idf scores"),
    column=(1, "share of each table's columns in use"),
    header=(0.3, "aligned headers"),
    token=(0.3, "aligned tokens"),
    science_term=(0.3, "aligned tokens that are a term of the tables"),
    piece=(1, "aligned pieces of the option"),
    near_tokens=(1, "neighbouring tokens in one cell, by 1 / (distance + 1)"),
    which_used=(1.5, "a which-term is aligned"),
    which_type=(1.5, "the answer's cell or header fits a which-term"),
    relation=(0.2, "relations that the question words"),
    unworded_relation=(-5, "relations in use that it does not word"),
)
TERMS = _SHARED | _SEMANTIC | _LEXICAL | _OTHERS
