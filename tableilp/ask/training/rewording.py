"""Questions made from the bundled tables' own rows, by wordings for their common readings.

TabMCQ's tables are few and far apart in subject. These teach the ranker to tell one relation from
another where hundreds of rows speak of the same thing.
"""

from collections import defaultdict
from random import Random

from tableilp.ask.training.lessons import Lesson
from tableilp.knowledge.index import Index
from tableilp.knowledge.table import PLACEHOLDER

# For each reading, the column asked for and the ways to ask.
_WORDINGS = {
    "{term} means {meaning}": {
        "meaning": "What is {term}?|What does {term} mean?|What is meant by {term}?",
        "term": "What is the term for {meaning}?|What do we call {meaning}?",
    },
    "{thing} is a kind of {kind}": {
        "kind": "What kind of thing is {thing}?|{thing} is a type of what?",
        "thing": "Name a kind of {kind}.|What is an example of {kind}?|List the kinds of {kind}.",
    },
    "{thing} has {feature}": {
        "feature": "What does {thing} have?",
        "thing": "What has {feature}?|Which things have {feature}?",
    },
    "{thing} serves to {function}": {
        "function": "What is the function of {thing}?|What does {thing} do?|What is {thing} for?",
        "thing": "What serves to {function}?|Which part helps to {function}?",
    },
    "{thing} is used to {use}": {
        "use": "What is {thing} used for?",
        "thing": "What can be used to {use}?|What would you use to {use}?",
    },
    "{cause} causes {effect}": {
        "cause": "What causes {effect}?|Why is there {effect}?|What leads to {effect}?",
        "effect": "What does {cause} cause?|What is the effect of {cause}?",
    },
    "{part} is part of {whole}": {
        "part": "What are the parts of {whole}?|Name a part of {whole}.",
        "whole": "What is {part} a part of?",
    },
    "{thing} is made of {material}": {
        "material": "What is {thing} made of?|What makes up {thing}?",
        "thing": "What is made of {material}?",
    },
    "{thing} is found in {place}": {"place": "Where is {thing} found?|Where is {thing}?"},
    "{process} takes place in {place}": {"place": "Where does {process} happen?"},
    "{thing} comes from {source}": {"source": "Where does {thing} come from?"},
    "{thing} needs {need} to {purpose}": {
        "need": "What does {thing} need to {purpose}?",
        "purpose": "Why does {thing} need {need}?",
    },
    "{process} turns {input} into {output}": {
        "process": "What turns {input} into {output}?|Which process changes {input} to {output}?",
        "output": "What does {process} turn {input} into?",
    },
    "{actor} {action} {object}": {
        "actor": "What {action} {object}?",
        "object": "{actor} {action} what?",
    },
    "the {quantity} of {thing} is about {value} {unit}": {
        "value": "What is the {quantity} of {thing}?|How many {unit} is the {quantity} of {thing}?",
    },
    "{thing} is the {rank} {group}": {
        "thing": "What is the {rank} {group}?|Which {group} is {rank}?"
    },
    "{observation} because {reason} ({concept})": {"reason": "Why is it that {observation}?"},
    "if {condition}, then {result} ({concept})": {"result": "What happens if {condition}?"},
    "{trait} helps {organism} to {benefit}": {
        "trait": "What helps {organism} to {benefit}?",
        "benefit": "How does {trait} help {organism}?",
    },
    "{situation} is an example of {concept}": {"concept": "{situation} is an example of what?"},
}
_STRANGERS = ("quorvex", "a blenny trumpet", "the stock market", "Napoleon's hat", "chess", "jazz")


def reworded(index: Index, each: int) -> list[Lesson]:
    """So many questions for each column asked for. A tenth are about things the tables lack."""
    rows: dict[str, list[dict[str, list[str]]]] = defaultdict(list)
    for table, schema in enumerate(index.schemas):
        if schema.reads in _WORDINGS:
            for row in map(index.row, range(*index.table_rows[table : table + 2])):
                cells = {c.name: c.alternatives(cell) for c, cell in zip(schema.columns, row.cells)}
                rows[schema.reads] += [cells] if all(cells.values()) else []
    random, lessons = Random(0), []
    for reads, found in rows.items():
        for asked, wordings in _WORDINGS[reads].items():
            for cells in random.sample(found, min(each, len(found))):
                wording = random.choice(wordings.split("|"))
                given = {name: cells[name][0] for name in PLACEHOLDER.findall(wording)}
                if len(given) == 1 and random.random() < 0.1:
                    given = dict.fromkeys(given, random.choice(_STRANGERS))
                alike = [r for r in found if all(said in r[name] for name, said in given.items())]
                true = [text for row in alike for text in row[asked]]
                text = wording.format(**given)
                lessons.append(Lesson.of(text, "reworded", true, [*given.values()][-1]))
    return lessons
