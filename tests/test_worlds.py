from dataclasses import replace

from benchmarks.unseen_worlds import write_export, write_world
from tableilp import Solver, read_exam
from tableilp.evaluation.ablation import ablate
from tableilp.evaluation.worlds import invent
from tableilp.solvers.config import load_config


def accuracy(solver, questions):
    return sum(result.credit for result in solver.solve_all(questions)) / len(questions)


def test_a_seed_gives_one_world():
    (store, questions), again = invent(range(2), 22), invent(range(2), 22)
    assert (store, questions) == again
    assert store.files != invent(range(2, 4), 22)[0].files
    assert all(len({option.text for option in each.options}) == 4 for each in questions)


def test_new_seeds_of_the_training_worlds_are_answered(write_tables):
    store, questions = invent(range(40, 44), 22)
    recipe = Solver(write_tables(a="a,b\nx,y\n"), aligner="lexical").recipe
    solver = Solver.from_recipe(replace(recipe, stores=[*recipe.stores, store]))
    assert accuracy(solver, questions) >= 0.9


def test_separately_written_chains_need_joins(tmp_path):
    write_world(tmp_path, 0)
    chains = [each for each in read_exam(tmp_path / "exam.jsonl") if each.id.startswith("chain")]
    without = ablate(load_config("ensemble"), "no-joins")
    assert accuracy(Solver(tmp_path / "tables", aligner="lexical"), chains) >= 0.85
    assert accuracy(Solver(tmp_path / "tables", solver=without, aligner="lexical"), chains) <= 0.45


def test_a_database_export_needs_no_description(tmp_path):
    write_export(tmp_path, 0)
    solver = Solver(tmp_path / "tables", aligner="lexical")
    assert accuracy(solver, read_exam(tmp_path / "exam.jsonl")) >= 0.9
