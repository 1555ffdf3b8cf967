"""Puts a chain of relations into English, in as many shapes as people ask in."""

from random import Random
from typing import NamedTuple

from tableilp.ask.training.domains import Kind, Relation
from tableilp.evaluation.worlds.world import plural
from tableilp.text.stopwords import PREPOSITIONS
from tableilp.text.words import singular

SYNONYM = 0.2  # how often a kind goes by another word


class Step(NamedTuple):
    relation: Relation
    forwards: bool

    @property
    def start(self) -> Kind:
        return self.relation.source if self.forwards else self.relation.target

    @property
    def end(self) -> Kind:
        return self.relation.target if self.forwards else self.relation.source

    @property
    def header(self) -> str:
        return self.relation.header.replace("_", " ")

    @property
    def has_noun(self) -> bool:
        """Whether the header can stand in "the ... of"."""
        last = self.header.split()[-1]
        return last not in PREPOSITIONS and (singular(last) == last or last == "headquarters")


def inverted(predicate: str, subject: str) -> str:
    """ "does Ada work at", or "is Ada treated by"."""
    verb, *rest = predicate.split()
    if verb in ("is", "was"):
        return " ".join([verb, subject, *rest])
    if singular(verb) != verb or verb == "has":
        bare = {"has": "have", "goes": "go", "does": "do"}.get(verb, singular(verb))
        return " ".join(["does", subject, bare, *rest])
    return " ".join(["did", subject, predicate])


class Phraser:
    def __init__(self, random: Random) -> None:
        self.random, self.pick = random, random.choice

    def noun(self, kind: Kind) -> str:
        return self.pick(kind.synonyms) if self.random.random() < SYNONYM else kind.noun

    def name(self, kind: Kind, thing: str) -> str:
        labelled = (f"{kind.noun} {thing}", f"the {thing} {kind.noun}", f"the {kind.noun} {thing}")
        return self.pick(labelled) if self.random.random() < 0.25 else thing

    def predicate(self, step: Step) -> tuple[str, bool]:
        """A predicate, and whether the thing that the step starts from is its subject."""
        predicate = self.pick(step.relation.predicates)
        return predicate.lstrip("~"), predicate.startswith("~") != step.forwards

    def clause(self, step: Step, known: str) -> str:
        """What is said of the step's end, after its noun."""
        predicate, subject = self.predicate(step)
        if not step.forwards and step.has_noun and self.random.random() < 0.3:
            return self.pick((f"whose {step.header} is {known}", f"with the {step.header} {known}"))
        if subject:
            return f"{self.pick(('that ', ''))}{known} {predicate}"
        if predicate.startswith(("is ", "was ")) and self.random.random() < 0.5:
            return f"{predicate.partition(' ')[2]} {known}"
        return f"that {predicate} {known}"

    def phrase(self, step: Step, known: str) -> str:
        if step.forwards and step.has_noun and self.random.random() < 0.5:
            owned = [f"{known}'s {step.header}"] * (len(known.split()) < 3)
            return self.pick([f"the {step.header} of {known}", *owned])
        article = "the" if step.forwards else self.pick(("a", "the"))
        return f"{article} {self.noun(step.end)} {self.clause(step, known)}"

    def question(self, step: Step, known: str) -> str:
        (predicate, subject), end = self.predicate(step), step.end
        which = f"{self.pick(('which', 'which', 'what'))} {self.noun(end)}"
        *verb, last = predicate.split()
        bare = end.wh if end.wh == "who" else "what"
        if subject:
            shapes = [f"{which} {inverted(predicate, known)}?", f"{known} {predicate} {which}?"]
            shapes += [f"{bare} {inverted(predicate, known)}?"]
            shapes += [f"{known} {predicate}{self.pick(('', ' ____.', ' the'))}"]
            if last in PREPOSITIONS and verb:
                rest = inverted(" ".join(verb), known)
                shapes += [f"{last} {which} {rest}?"]
                shapes += [f"{end.wh} {rest}?"] * (end.wh in ("where", "when"))
        else:
            shapes = [f"{which} {predicate} {known}?"] * 2 + [f"{bare} {predicate} {known}?"]
            shapes += [f"name {self.phrase(step, known)}."]
        if step.has_noun and step.forwards:
            shapes += [f"{bare} is the {step.header} of {known}?"]
            shapes += [
                self.pick(
                    (f"the {step.header} of {known} is", f"which {step.header} does {known} have?")
                )
            ]
        elif step.has_noun:
            shapes += [f"{which} has {known} as its {step.header}?"]
            shapes += [f"whose {step.header} is {known}?"]
            shapes += [f"{known} is the {step.header} of{self.pick(('', f' {which}?'))}"]
        return self.pick(shapes)

    def statement(self, step: Step, known: str, end: str) -> str:
        predicate, subject = self.predicate(step)
        return f"{known} {predicate} {end}" if subject else f"{end} {predicate} {known}"

    def claim(self, step: Step, known: str, end: str) -> str:
        predicate, subject = self.predicate(step)
        left, right = (known, end) if subject else (end, known)
        return self.pick(
            (f"{inverted(predicate, left)} {right}?", f"is {end} {self.phrase(step, known)}?")
        )

    def several(self, kind: Kind, clause: str, count: bool) -> str:
        kinds = plural(self.noun(kind))
        if count:
            return self.pick(
                (
                    f"how many {kinds} are there {clause}?",
                    f"count the {kinds} {clause}.",
                    f"what is the number of {kinds} {clause}?",
                )
            )
        return self.pick(
            (
                f"list the {kinds} {clause}.",
                f"name all {kinds} {clause}.",
                f"what are the {kinds} {clause}?",
            )
        )
