"""Reads the support graph out of a program's solution."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tableilp.align.evidence import ANY, Cell, Edge
from tableilp.ilp.engines import Solution
from tableilp.ilp.objective import PRECISION, weighted
from tableilp.ilp.program import Program
from tableilp.ilp.support import CitedRow, Link, Node, Support, Term
from tableilp.knowledge.index import Index


def decode(program: Program, solution: Solution, index: Index) -> Support:
    bare = Support(
        solution.status,
        uncovered=_uncovered(program, set()),
        survey=program.evidence.survey,
        variables=len(program.matrix.gains),
        constraints=len(program.matrix.upper),
    )
    if solution.chosen is None:
        return bare
    if not program.matrix.allows(solution.chosen):
        raise RuntimeError("the engine returned a graph that breaks a constraint")
    active = solution.chosen.nonzero()[0].tolist()
    values: dict[str, int] = defaultdict(int)
    measures: dict[str, float] = defaultdict(float)
    for variable in active:
        terms = program.terms.get(variable, {})
        for name, value in weighted(terms, program.weights).items():
            values[name] += value
            measures[name] += terms[name]
    graph = _Graph(program, active, index)
    used = [program.evidence.chunks[edge.phrase] for edge, _ in graph.question_edges]
    covered = {chunk.key for chunk in used}
    return replace(
        bare,
        objective=sum(values.values()) / PRECISION,
        rows=tuple(map(graph.cite, graph.order)),
        edges=tuple(graph.links()),
        terms=tuple(
            Term(name, values[name] / PRECISION, round(measures[name], 4))
            for name in sorted(values, key=lambda name: (-values[name], name))
            if measures[name]
        ),
        uncovered=_uncovered(program, covered),
        premises=tuple(
            sentence
            for span, sentence in program.evidence.premises.items()
            if any(chunk.start in span for chunk in used)
        ),
    )


def _uncovered(program: Program, covered: set[str]) -> tuple[str, ...]:
    return tuple({c.key: c.text for c in program.evidence.chunks if c.key not in covered}.values())


class _Graph:
    def __init__(self, program: Program, active: list[int], index: Index) -> None:
        self.index = index
        self.evidence = evidence = program.evidence
        chosen: dict[str, dict[Any, float]] = defaultdict(dict)
        for variable in active:
            kind, key = program.variables.names[variable]
            chosen[kind][key] = program.matrix.gains.item(variable) / PRECISION
        paths = [evidence.paths[number] for number in chosen["path"]]

        def edges(paid: list[tuple[Edge, float]], ends: list[Edge]) -> list[tuple[Edge, float]]:
            # A path's own ends belong to the graph even where another row was paid for the word.
            known = {edge[:5]: (edge, 0.0) for edge in ends} | {e[:5]: (e, v) for e, v in paid}
            return sorted(known.values(), key=lambda pair: pair[0][:5])

        self.question_edges = edges(
            [(evidence.question_edges[i], value) for i, value in chosen["question_edge"].items()],
            [path.entry for path in paths],
        )
        self.option_edges = edges(
            [(evidence.option_edges[i], value) for i, value in chosen["option_edge"].items()],
            [path.exit for path in paths],
        )
        self.joins = [(evidence.joins[i], value) for i, value in chosen["join"].items()]
        answering = {edge.row for edge, _ in self.option_edges}
        to_go = {row: len(p.rows) - place for p in paths for place, row in enumerate(p.rows)}
        asked_at = {edge.row: edge.phrase for edge, _ in reversed(self.question_edges)}
        self.order = sorted(
            chosen["row"],
            key=lambda row: (-to_go.get(row, row not in answering), asked_at.get(row, 0), row),
        )
        self.wanted: dict[Cell, str] = defaultdict(str)
        for each, phrases in (
            (self.question_edges, evidence.chunks),
            (self.option_edges, evidence.pieces),
        ):
            for edge, _ in each:
                if edge.on == "cell":
                    self.wanted[edge.row, edge.column] += " " + phrases[edge.phrase].text
        for (source, target, *_), _ in self.joins:
            self.wanted[source] += " " + self._written(target)
            self.wanted[target] += " " + self._written(source)

    def _written(self, cell: Cell) -> str:
        return self.index.row(cell[0]).cells[self.index.place(cell[1])]

    def _shown(self, cell: Cell, said: str = "") -> str:
        """The alternative of a cell that is most like `said` or its edges, or else its first."""
        alternatives = self.index.column(cell[1]).alternatives(self._written(cell)) or [""]
        if len(alternatives) == 1 or cell not in self.wanted:
            return alternatives[0]
        stems, synonyms = self.index.morphology.stems, self.index.lexicon.synonyms
        wanted = set(stems(said or self.wanted[cell]))

        def overlap(alternative: str) -> float:
            own = stems(alternative)
            shared = sum(s in wanted or 0.5 * bool(wanted & {*synonyms.get(s, ())}) for s in own)
            return shared + shared / max(len(own), 1)

        return max(alternatives, key=overlap)

    def cite(self, number: int) -> CitedRow:
        table = self.evidence.rows[number].table
        schema, row = self.index.schemas[table], self.index.row(number)
        first = int(self.index.table_columns[table])
        shown = [self._shown((number, first + place)) for place in range(len(row.cells))]
        used = {column - first for each, column in self.wanted if each == number}
        headers = tuple(column.name for column in schema.columns)
        sentence = schema.sentence(shown, used | {0})
        if not schema.plain:
            sentence = sentence[:1].upper() + sentence[1:] if sentence[:2].islower() else sentence
        file = self.index.files[table]
        return CitedRow(
            schema.name, row.line, sentence, file, headers, row.cells, row.id, row.unreviewed
        )

    def _cell_node(self, cell: Cell, said: str) -> Node:
        row = self.order.index(cell[0]) if cell[0] in self.order else None
        return Node("cell", self._shown(cell, said), row, self.index.place(cell[1]))

    def _table_node(self, edge: Edge, said: str) -> Node:
        if edge.on == "cell":
            return self._cell_node((edge.row, edge.column), said)
        rows = [row for row in self.order if self.evidence.rows[row].table == edge.table]
        row = next((self.order.index(r) for r in rows if edge.row in (r, ANY)), None)
        if edge.on == "wording":
            wording = self.index.label_words.at(self.index.table_label[edge.table])
            return Node("wording", " ".join(self.index.words[word] for word in wording), row)
        return Node(
            "header", self.index.column(edge.column).name, row, self.index.place(edge.column)
        )

    def links(self) -> Iterator[Link]:
        for edge, value in self.question_edges:
            said = self.evidence.chunks[edge.phrase]
            chunk = Node("question", said.text, start=said.start)
            yield Link(
                "question", chunk, self._table_node(edge, said.text), round(edge.weight, 3), value
            )
        for (source, target, weight, *_), value in self.joins:
            left = self._cell_node(source, self._written(target))
            yield Link("join", left, self._cell_node(target, left.text), weight, value)
        for edge, value in self.option_edges:
            said = self.evidence.pieces[edge.phrase]
            piece = Node("option", said.text, start=said.start)
            yield Link("option", self._table_node(edge, ""), piece, round(edge.weight, 3), value)
