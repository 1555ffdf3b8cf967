"""The tables of records as a database: how their columns link, and what kind each holds."""

from collections import Counter

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from tableilp.arrays import Array, Ragged
from tableilp.ask.cells import Cells
from tableilp.text.words import header_words

NAMES = 0.9  # sentences are records too if this share of their cells are names
NARROW = 3  # columns
DISTINCT = 0.7  # share of the rows, for a column to name them
SHARED = 0.2  # of the smaller column's values, for two columns to link


class Records:
    """Arrays and lists are by column, unless they say otherwise."""

    def __init__(self, cells: Cells) -> None:
        self.cells, self.index = cells, (index := cells.index)
        table = index.column_table
        in_prose = ~index.column_plain[index.cell_column]
        named = in_prose.any() and index.value_name[cells.value[in_prose]].mean() >= NAMES
        self.holds = index.column_plain | named
        """Whether it belongs to a table of records."""
        self.own_id = self._keys()
        keyed = np.bincount(table, self.own_id)[table] > 0
        self.own = self.own_id | np.where(keyed, self._names(), index.column_subject)
        """It says what its row is about. Any other column states a relation."""
        self.identifies = cells.is_unique | (self.own & keyed)
        """Each thing has one row there, though two things may share a name."""
        self.of_things = (index.table_names_subject[table] | keyed) & index.column_plain
        """Its table is named for its things (`cities`), not for a relation (`lives_in`)."""
        self.links, self.loose = self._links()
        """The columns that it joins; and the pairs among them of which neither is a key."""
        self.domain = _components(self.links)
        """A number shared by all that hold the same things."""
        has_name = np.bincount(table, self.own & ~self.own_id)[table] > 0
        self.is_code = np.isin(self.domain, self.domain[self.own_id & has_name])
        """It stands for things that have names elsewhere."""
        self.kinds = self._kinds()
        """The labels that name the kind of thing that it holds."""
        twins = [
            index.table_columns[t] + p for t, own in enumerate(index.twins) for p in _anchored(own)
        ]
        self.twin = np.isin(np.arange(len(table)), twins) & np.array(list(map(bool, self.links)))
        """It relates a thing to another of its kind, as `manager` does."""
        pairs = [self._ends(column) for column in range(len(table))]
        uses = Counter(pair for pair, own in zip(pairs, self.own) if not own)
        self.rivalled = np.array([uses[pair] > 1 for pair in pairs])
        """Another column relates the same kinds of thing, as `work_town` rivals `home_town`."""

    def columns(self, table: int) -> range:
        return range(*self.index.table_columns[table : table + 2])

    def beside(self, column: int) -> range:
        """The columns of its table."""
        return self.columns(self.index.column_table[column])

    def subject(self, column: int) -> int:
        """The column that says what this one's rows are about."""
        return next((each for each in self.beside(column) if self.own[each]), column)

    def _keys(self) -> Array:
        """The columns of ids or codes that stand for their own rows."""
        index, cells = self.index, self.cells
        first = np.arange(len(self.holds)) == index.table_columns[index.column_table]
        wide = np.diff(index.table_columns)[index.column_table] > NARROW
        coded = cells.is_id | (wide & cells.is_coded & ~cells.is_numeric)
        return coded & cells.is_unique & (first | (cells.is_id & index.column_subject))

    def _names(self) -> Array:
        """In each table, the column that most likely names a row that has an id."""
        index, cells = self.index, self.cells
        names = np.zeros(len(self.holds), dtype=bool)
        for table in np.unique(index.column_table[self.own_id]).tolist():
            texts = [c for c in self.columns(table) if not (cells.is_id[c] or self.own_id[c])]
            titled = [
                c
                for c in texts
                if header_words(index.column(c).name)[-1:] in (["name"], ["title"])
                if cells.variety[c] > DISTINCT
            ]
            names[([c for c in texts if index.column_subject[c]] or titled)[:1]] = True
        return names

    def _links(self) -> tuple[list[list[int]], set[tuple[int, int]]]:
        index, size = self.index, len(self.holds)
        cells = np.flatnonzero((self.holds & index.column_joins)[index.cell_column])
        value, owner = index.cell_values.gather(cells)
        known = ~index.value_blank[value]
        value, cell = value[known], cells[owner[known]]
        column, shape = index.cell_column[cell], (size, len(index.value_blank))
        equal, place = index.value_equals.gather(value)
        held = csr_array((np.ones(len(value)), (column, value)), shape).sign()
        meant = csr_array((np.ones(len(equal)), (column[place], equal)), shape).sign()
        shared, sizes = (meant @ held.T).tocoo(), held.sum(axis=1)
        one, other = shared.coords
        # The index judges joins by cells, so each column is stood for by one of its own.
        sample = np.zeros(size, dtype=int)
        sample[column] = cell
        kept = (one != other) & (shared.data >= SHARED * np.minimum(sizes[one], sizes[other]))
        joins = index.may_join(self.cells.value[sample[one]], sample[one], sample[other])
        loose = index.is_loose(sample[one], sample[other]) | ~joins
        loose |= self.cells.is_numeric[one] & ~(self.own[one] | self.own[other])  # such as dates
        # Two attributes link if they refer to one key, or hold proper names. A status is no link.
        key, refers = -1 - np.arange(size), kept & ~loose & self.own[other] & ~self.own[one]
        refers &= (self.cells.is_id | ~self.cells.is_numeric)[one]
        key[one[refers]] = other[refers]
        proper = index.value_proper[self.cells.value[sample]] & ~self.cells.is_numeric
        kept &= ~loose | (key[one] == key[other]) | (proper[one] & proper[other])
        links: list[list[int]] = [[] for _ in range(size)]
        for left, entered in sorted(zip(one[kept].tolist(), other[kept].tolist())):
            links[left].append(entered)
        return links, set(zip(one[kept & loose].tolist(), other[kept & loose].tolist()))

    def _kinds(self) -> list[list[int]]:
        index = self.index
        label, table = index.column_label.tolist(), index.column_table.tolist()
        uses = Counter(zip(self.domain.tolist(), label))
        kinds: list[set[int]] = [set() for _ in label]
        for column in np.flatnonzero(self.holds & self.own).tolist():
            if self.of_things[column]:
                kinds[column] = {label[c] for c in self.beside(column) if self.own[c]}
                kinds[column].add(int(index.table_label[table[column]]))
            elif uses[self.domain[column], label[column]] > 1 or self.own_id[column]:
                kinds[column] = {label[column]}
        return [sorted(own.union(*(kinds[c] for c in to))) for own, to in zip(kinds, self.links)]

    def _ends(self, column: int) -> tuple[int, int]:
        return self.domain[self.subject(column)], self.domain[column]


def _components(links: list[list[int]]) -> Array:
    targets = Ragged.of(links)
    graph = csr_array(
        (np.ones(len(targets.items)), targets.items, targets.starts), (len(links),) * 2
    )
    return connected_components(graph, directed=False)[1]


def _anchored(twins: list[tuple[int, int, bool]]) -> list[int]:
    return [place for one, other, anchored in twins if anchored for place in (one, other)]
