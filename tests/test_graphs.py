"""Support graphs on small random worlds: checked by plain graph code, and under shuffling."""

import csv
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tableilp import Question, Solver
from tableilp.ilp.decoding import decode
from tableilp.ilp.engines import Status, load_engine
from tableilp.ilp.program import Program

KINDS = ["pilot", "vessel", "harbour", "island", "spice"]
NAMES = [
    ["Abrel", "Bontu", "Cidra"],
    ["Dwomp", "Elkaz", "Fyrno"],
    ["Gulvi", "Hexop", "Imbra"],
    ["Jorvu", "Klept", "Lumza"],
    ["Mordi", "Nyxel", "Oprak"],
]
SOLVERS = pytest.mark.parametrize("name", ["tableilp", "paper"])
solve = load_engine("auto")


class World(NamedTuple):
    tables: dict[str, list[tuple[str, ...]]]
    """Each table's header, then its rows."""
    question: Question

    def texts(self):
        return {name: "\n".join(map(",".join, rows)) for name, rows in self.tables.items()}


@st.composite
def worlds(draw):
    """Each table leads from one kind to the next, and may hold a third; the question spans them."""
    length = draw(st.sampled_from([3, 4, 2, 1]))
    tables = {}
    for step in range(length):
        others = [kind for kind in range(len(KINDS)) if kind not in (step, step + 1)]
        kinds = [step, step + 1, *draw(st.lists(st.sampled_from(others), max_size=1))]
        rest = st.tuples(*(st.sampled_from(NAMES[kind]) for kind in kinds[1:]))
        firsts = NAMES[step] + draw(st.lists(st.sampled_from(NAMES[step]), max_size=2))
        rows = dict.fromkeys((first, *draw(rest)) for first in firsts)
        tables[f"{KINDS[step]}_log"] = [tuple(KINDS[kind] for kind in kinds), *rows]
    earlier = [name for names in NAMES[:length] for name in names]
    named = [draw(st.sampled_from(NAMES[0])), *draw(st.lists(st.sampled_from(earlier), max_size=2))]
    stem = f"Which {KINDS[length]} goes with the pilot {' and '.join(named)}?"
    options = NAMES[length] + draw(st.sampled_from([[], [" and ".join(NAMES[length][:2])]]))
    return World(tables, Question.of(stem, options))


def seeded(examples):
    # `write_tables` makes a new folder at each call, so examples can share it.
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
    )


def solver_of(tables, name="tableilp"):
    return Solver(tables=tables, solver=name, aligner="lexical")


def graph_of(program, solver):
    return decode(program, solve(program.matrix, 20.0), solver.index)


def check_citations(support, question, option):
    for row in support.rows:
        lines = list(csv.reader(Path(row.file).read_text().splitlines()))
        assert Path(row.file).stem == row.table
        assert (row.headers, row.cells) == (tuple(lines[0]), tuple(lines[row.line - 1]))
    assert len({(row.file, row.line) for row in support.rows}) == len(support.rows)
    for node in (node for link in support.edges for node in (link.source, link.target)):
        if node.kind == "cell":
            assert node.text == support.rows[node.row].cells[node.column]
        elif node.kind == "header":
            assert node.text == support.rows[node.row].headers[node.column]
        elif node.kind != "wording":
            said = question.stem if node.kind == "question" else option.text
            assert said.startswith(node.text, node.start)


def check_terms(support):
    assert sum(term.value for term in support.terms) == pytest.approx(support.objective, abs=1e-6)


def rows_on_paths(support):
    """Walk from each question edge to each option edge, leaving a row by another cell."""
    links = support.edges

    def walk(entered, trail):
        for link in links:
            left = link.source
            if left.kind == "cell" and left.row == entered.row and left.column != entered.column:
                if link.kind == "option":
                    yield from trail
                elif link.target.row not in trail:
                    yield from walk(link.target, [*trail, link.target.row])

    starts = [e.target for e in links if e.kind == "question" and e.target.kind == "cell"]
    return {row for start in starts for row in walk(start, [start.row])}


def check_proof(support):
    assert 1 <= len(support.rows) <= 4
    assert rows_on_paths(support) == set(range(len(support.rows)))
    for link in support.edges:
        if link.kind == "join":
            assert link.source.text == link.target.text
            assert link.source.row < link.target.row
    paid = Counter(
        link.source if link.kind == "question" else link.target
        for link in support.edges
        if link.kind != "join" and link.value
    )
    assert max(paid.values(), default=0) <= 1


def test_every_graph_is_a_proof(write_tables):
    sizes = Counter()

    @seeded(30)
    @given(worlds(), st.integers(0, 1000))
    def check(world, seed):
        solver, question = solver_of(write_tables(**world.texts())), world.question
        config, random = solver.config, Random(seed)
        for option, program in zip(solver.solve(question).options, solver.programs(question)):
            if not option.support:
                continue
            # Weights that reward padding lean on the constraints harder than sensible ones do.
            terms = sorted({term for each in program.terms.values() for term in each})
            supports = [option.support]
            for least in (0.1, -1):
                weights = {term: random.uniform(least, 1) for term in terms}
                reweighted = Program(program.evidence, config.families, config.limits, weights)
                supports.append(graph_of(reweighted, solver))
            for support in supports:
                assert support.status == Status.OPTIMAL
                check_proof(support)
                check_citations(support, question, option)
                check_terms(support)
                sizes[len(support.rows)] += 1

    check()
    assert sizes.keys() == {1, 2, 3, 4}


@seeded(10)
@given(world=worlds())
def test_published_graphs_cite_their_lines_and_add_up(write_tables, world):
    result = solver_of(write_tables(**world.texts()), "paper").solve(world.question)
    for option in result.options:
        check_citations(option.support, world.question, option)
        check_terms(option.support)


@SOLVERS
@seeded(10)
@given(world=worlds(), seed=st.integers(0, 1000))
def test_order_changes_no_score(write_tables, name, world, seed):
    def shuffled(items):
        return Random(seed).sample(items, len(items))

    def scores(tables, options):
        result = solver_of(tables, name).solve(world.question.stem, options)
        return {o.text: (o.score, o.support.status, o.support.objective) for o in result.options}

    files = sorted(write_tables(**world.texts()).iterdir())
    options = [option.text for option in world.question.options]
    mixed = {table: [rows[0], *shuffled(rows[1:])] for table, rows in world.tables.items()}
    mixed_files = sorted(write_tables(**world._replace(tables=mixed).texts()).iterdir())
    expected = scores(files, options)
    assert scores(files[::-1], options[::-1]) == expected
    assert scores(shuffled(mixed_files), shuffled(options)) == expected


@SOLVERS
@seeded(6)
@given(world=worlds())
def test_identical_options_tie(write_tables, name, world):
    options = [option.text for option in world.question.options]
    solver = solver_of(write_tables(**world.texts()), name)
    result = solver.solve(world.question.stem, options * 2)
    for one, twin in zip(result.options, result.options[len(options) :]):
        assert (one.score, one.support.objective) == (twin.score, twin.support.objective)
        assert (one.label in result.answer) == (twin.label in result.answer)


@pytest.mark.parametrize(("name", "examples"), [("tableilp", 10), ("paper", 3)])
def test_dropping_a_family_never_lowers_the_optimum(write_tables, name, examples):
    raised = set()

    @seeded(examples)
    @given(worlds())
    def check(world):
        solver = solver_of(write_tables(**world.texts()), name)
        config, program = solver.config, solver.programs(world.question)[0]
        whole = graph_of(program, solver)
        for dropped in config.families if whole else ():
            families = [family for family in config.families if family != dropped]
            relaxed = Program(program.evidence, families, config.limits, program.weights)
            support = graph_of(relaxed, solver)
            assert support.status == Status.OPTIMAL, dropped
            assert support.objective >= whole.objective, dropped
            if support.objective > whole.objective:
                raised.add(dropped)

    check()
    assert raised
