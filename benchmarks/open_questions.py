"""Open questions: every target's figure, and each stage's ablation.

Usage: python -m benchmarks.open_questions DATA [PART]... [--aligner NAME] [--every N]
The parts `tabmcq` and `ablation` train on half of the tables and score the others, and need torch.
"""

import argparse
import csv
import json
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import numpy as np

from benchmarks.common import exam, print_table
from benchmarks.unseen_worlds import write_export, write_world
from tableilp import Solver, read_exam
from tableilp.ask.asker import Asker
from tableilp.ask.finder import Finder
from tableilp.ask.linear import Linear
from tableilp.ask.model import Model, shipped
from tableilp.ask.ranker import rank
from tableilp.ask.result import Reply
from tableilp.ask.training import course
from tableilp.ask.training.choice import fit_choices
from tableilp.ask.training.databases import as_csv
from tableilp.ask.training.examples import Design
from tableilp.ask.training.lessons import Lesson, plainly, two_folds
from tableilp.ask.training.worlds import OpenAsker
from tableilp.text.words import keywords, words

Marks = dict[str, list[float]]
SCORED_WORLDS = range(20)
UNANSWERABLE = ("unknown thing", "unknown property", "missing fact")
# The other kinds compare their options, or have answers that the options leave out.
OPEN_KINDS = ("lookup", "chain2", "chain3", "chain4", "merge", "conditions", "direction")
UNSEEN = {
    "themes studied in development": (write_world, (0, 1, 2, 6, 7, 8)),
    "database exports, studied in development": (write_export, (0, 1)),
    "themes held out": (write_world, (3, 4, 5, 9, 10, 11)),
}


def show(title: str, marks: Marks) -> None:
    rows = [(name, len(each), f"{100 * np.mean(each):.1f}") for name, each in marks.items()]
    print_table(title, ("Measure", "Questions", "%"), rows)


def first_is(reply: Reply, answers: frozenset[str]) -> bool:
    texts = [t for a in (reply.members or reply.answers)[:1] for t in (a.text, *a.alternatives)]
    return not answers.isdisjoint(map(plainly, texts))


def folds(args: argparse.Namespace) -> Iterator[tuple[int, Solver, list[Lesson], list[Lesson]]]:
    solver, lessons = course.tabmcq(args.data, args.aligner)
    fold_of = two_folds(lessons)
    for fold in args.fold or (0, 1):
        held = [each for each in lessons if fold_of[each.group] == fold]
        yield fold, solver, [e for e in lessons if fold_of[e.group] != fold], held[:: args.every]


def fold_model(args: argparse.Namespace, fold: int, solver: Solver, seen: list[Lesson]) -> Model:
    path = args.models / f"{args.aligner}-{fold}.npz"
    if not path.exists():
        course.fit(course.course(solver, seen, args.tables)).save(path)
    plans = shipped(solver.aligner.name)  # these never saw TabMCQ
    return replace(Model.load(path), plans=plans.plans, plan_confidence=plans.plan_confidence)


def bm25_answer(finder: Finder, text: str) -> list[str]:
    """The least-matched cell of the best row."""
    index, stems = finder.solver.index, finder.solver.index.morphology.stems
    row, said = int(index.passages.bm25(index.weighted(text)).argmax()), set(stems(text))
    cells = [finder.cells.alternatives(cell) for cell in finder.cells.of_row(row)]
    return min(cells, key=lambda cell: np.mean([s in said for s in stems(" ".join(cell))] or [1]))


def tabmcq(args: argparse.Namespace) -> None:
    marks: Marks = defaultdict(list)
    by_table: Marks = defaultdict(list)
    seconds, calibration = [], []
    for fold, solver, seen, held in folds(args):
        asker = Asker.using(solver, 0.0, fold_model(args, fold, solver, seen))
        for lesson in held:
            start = time.process_time()
            reply = asker.ask(lesson.text)
            seconds.append(time.process_time() - start)
            keyed, true = first_is(reply, lesson.keyed), first_is(reply, lesson.true)
            baseline = map(plainly, bm25_answer(asker.finder, lesson.text))
            marks["first answer is the keyed one"].append(keyed)
            marks["the same, for the BM25 row's least-matched cell"].append(
                not lesson.keyed.isdisjoint(baseline)
            )
            marks["the same, for a blind pick among equally true rows"].append(1 / lesson.rivals)
            marks["first answer is keyed, or from an equally true row"].append(true)
            if lesson.rivals == 1:
                marks["first answer is keyed, where no other row is as true"].append(keyed)
            if lesson.entities:
                stems = solver.index.morphology.stems
                entity = set(stems(reply.entity))
                found = any(entity and entity <= set(stems(cell)) for cell in lesson.entities)
                marks["main entity lies in an aligned cell"].append(found)
            by_table[lesson.group].append(keyed)
            calibration += [(each.confidence, true) for each in reply.answers[:1]]
    show("TabMCQ, on tables left out of training", marks)
    print(
        f"\nMean over tables, keyed: {100 * np.mean([np.mean(m) for m in by_table.values()]):.1f}"
    )
    print_times(seconds)
    bands: Marks = defaultdict(list)
    for confidence, true in sorted(calibration):
        low = min(int(confidence * 5), 4) / 5
        bands[f"confidence {low:.1f} to {low + 0.2:.1f}"].append(true)
    show("Calibration: first answers that are true", bands)


def print_times(seconds: Sequence[float]) -> None:
    mean, high = 1000 * np.mean(seconds), 1000 * np.percentile(seconds, 95)
    print(f"\nProcessor time a question: mean {mean:.0f} ms, 95th percentile {high:.0f} ms")


def ablation(args: argparse.Namespace) -> None:
    designs = {
        "ranker without TransE": Design(transe=False),
        "ranker without attention (plain means)": Design(attention=False),
        "ranker without cross-attention or TransE": Design(embeddings=False),
    }
    marks: Marks = defaultdict(list)
    for fold, solver, seen, held in folds(args):
        full, finder = fold_model(args, fold, solver, seen), Finder(solver)
        others = course.fit_rankers(
            full, course.course(solver, seen, args.tables), list(designs.values())
        )
        models = {"ranker": full, **dict(zip(designs, others))}
        models["ranker without the type classifier"] = replace(full, types=Linear())
        models["ranker without the entity patterns"] = replace(full, entities=Linear())
        asker = Asker.using(solver, 0.0, full)
        for lesson in held:
            marks["all three stages"].append(first_is(asker.ask(lesson.text), lesson.true))
            usual = course.candidates_for(finder, full, lesson.text)
            for name, model in models.items():
                same = model.types is full.types and model.entities is full.entities
                found = usual if same else course.candidates_for(finder, model, lesson.text)
                right = course.right_lines(found, lesson.true) if found else np.zeros(1)
                marks[name].append(right[rank(model.ranker, found).argmax() if found else 0])
            right = course.right_lines(usual, lesson.true) if usual else np.zeros(1)
            marks["the shortlist's own order"].append(right[0])
            marks["any of the shortlist"].append(right.any())
    show("Ablation on TabMCQ: first answer is keyed, or from an equally true row", marks)


def is_right(reply: Reply, lesson: Lesson) -> bool:
    given = {plainly(answer.text) for answer in reply.answers}
    return given == ({str(len(lesson.keyed))} if lesson.group == "count" else lesson.keyed)


def worlds(args: argparse.Namespace) -> None:
    like = Solver(
        args.data / "aristo-tablestore" / "tables", solver="tableilp", aligner=args.aligner
    )
    marks: Marks = defaultdict(list)
    seconds = []
    for solver, lessons in course.worlds(like, map(OpenAsker, SCORED_WORLDS[:: args.every]), 5):
        asker = Asker.using(solver)
        for lesson in lessons:
            start = time.process_time()
            right = is_right(asker.ask(lesson.text), lesson)
            seconds.append(time.process_time() - start)
            marks[lesson.group].append(right)
            if lesson.group in UNANSWERABLE:
                marks["unanswerable, declined"].append(right)
    show("Invented worlds: new seeds, the training wordings", dict(sorted(marks.items())))
    print_times(seconds)


def erase(folder: Path, values: set[str]) -> None:
    for path in folder.glob("*.csv"):
        head, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
        kept = [["" if cell in values else cell for cell in row] for row in rows]
        path.write_bytes(as_csv([head, *kept]))


def unseen_world(folder: Path, aligner: str, marks: Marks) -> None:
    """Then each two-hop answer that was given alone is erased, and must be declined."""
    asker, sole = Asker(folder / "tables", aligner=aligner), {}
    for question in read_exam(folder / "exam.jsonl"):
        if kind := next((kind for kind in OPEN_KINDS if kind in question.id), ""):
            key = next(each.text for each in question.options if each.label == question.key)
            given = {plainly(answer.text) for answer in asker.ask(question).answers}
            marks[kind].append(plainly(key) in given)
            marks["all: the key is among the answers"].append(plainly(key) in given)
            marks["all: declined"].append(not given)
            if kind == "chain2" and given == {plainly(key)}:
                sole[question.stem] = key
    erase(folder / "tables", set(sole.values()))
    asker = Asker(folder / "tables", aligner=aligner)
    marks["chain2 with its answer erased: declined"] += [not asker.ask(q).answers for q in sole]


def unseen(args: argparse.Namespace) -> None:
    for title, (write, seeds) in UNSEEN.items():
        marks: Marks = defaultdict(list)
        for seed in seeds:
            with tempfile.TemporaryDirectory() as folder:
                write(Path(folder), seed)
                unseen_world(Path(folder), args.aligner, marks)
        show(f"Unseen worlds, options hidden: {title}", dict(sorted(marks.items())))


def ensemble(args: argparse.Namespace) -> None:
    """Adds the ranker's score for each option to the ensemble's, by five-fold cross-validation."""
    solver = Solver(args.tables, aligner=args.aligner)
    finder, model, choices = Finder(solver), shipped(solver.aligner.name), []
    for question in exam(args.data, "train")[:: args.every]:
        if question.problem or (result := solver.solve(question)).exception:
            continue
        found = course.candidates_for(finder, model, question.stem)
        scores = rank(model.ranker, found) if found else np.zeros(0)
        texts = [finder.cells.alternatives(cell) for cell in found.walks.answer] if found else []
        cells = [{*keywords(words(" ".join(each)))} for each in texts]
        items = []
        for option in result.options:
            said = {*keywords(words(option.text))}
            shares = np.array([len(said & cell) / max(len(said), 1) for cell in cells])
            mass = shares @ np.exp(scores - scores.max()) if found else 0.0
            ranked = {"ranker": np.log(mass + 1e-4), "share": shares.max(initial=0)}
            items.append({"ensemble": np.log(option.score + 1e-6)} | ranked)
        choices.append((items, [option.label == question.key for option in result.options]))
    marks: Marks = defaultdict(list)
    for fold in range(5):
        blend = fit_choices([c for i, c in enumerate(choices) if i % 5 != fold], 1.0)
        for items, right in choices[fold::5]:
            marks["ensemble"].append(right[np.argmax([item["ensemble"] for item in items])])
            marks["ensemble and ranker"].append(right[blend.scores(items).argmax()])
    show("The ranker as a fourth member, on ARC's training questions", marks)


def define(args: argparse.Namespace) -> None:
    """Scores the lines that a model has labelled; those it has not are printed, to be labelled."""
    labels = json.loads(Path(__file__).with_name("open_questions_labels.json").read_text())
    asker = Asker(args.tables, corpus=args.data / "text", aligner="lexical")
    marks: Marks = defaultdict(list)
    for term, known in labels.items():
        for line in asker.define(term).lines:
            digest = sha256(line.text.encode()).hexdigest()[:6]
            marks["lines that have a label"].append(digest in known)
            if digest in known:
                marks["true, and about the term"].append(known[digest] != "wrong")
                marks["repeats an earlier line"].append(known[digest] == "repeat")
            else:
                print(f"{term} {digest} {line.text}")
    show(f"`define` on {len(labels)} terms, model-labelled; counts are of lines", marks)


PARTS: dict[str, Callable[[argparse.Namespace], None]] = {
    part.__name__: part for part in (tabmcq, ablation, worlds, unseen, ensemble, define)
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure `tableilp ask` and `tableilp define`.")
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--aligner", default="semantic", choices=("semantic", "lexical"))
    parser.add_argument("--every", type=int, default=1, help="score only every Nth question")
    parser.add_argument("--fold", type=int, action="append", choices=(0, 1), help="score this half")
    parser.add_argument("--models", type=Path, help="keep and reuse the folds' models here")
    parser.add_argument("--tables", action="append", help="in place of the bundled tables")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"unknown part {unknown.pop()}. Choose from: {', '.join(PARTS)}.")
    with tempfile.TemporaryDirectory() as folder:
        args.models = args.models or Path(folder)
        args.models.mkdir(exist_ok=True)
        for part in args.parts or PARTS:
            PARTS[part](args)


if __name__ == "__main__":
    main()
