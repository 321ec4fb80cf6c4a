"""Build the graph, call `nx.shortest_path`, mark the cells."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import networkx as nx

from solver.board import MARK, Board, Cell, stamp
from solver.graph import EDITORIAL_MOVES, lazy_graph
from solver.wording import plural

IMPOSSIBLE = "Impossible"


def solve(board: Board, *, editorial: bool = False) -> Solution:
    """A shortest path across the board; with `editorial`, the one that the editorial finds."""
    try:
        if editorial:
            return Solution(board, _editorial_path(board))
        return Solution(board, nx.shortest_path(lazy_graph(board), board.start, board.goal))
    except nx.NetworkXNoPath:
        return Solution(board, None)


@dataclass(frozen=True, repr=False)
class Solution:
    """A board and a shortest path from its start to its goal, or None if there is no path."""

    board: Board
    path: list[Cell] | None = field(hash=False)

    @property
    def moves(self) -> int | None:
        return None if self.path is None else len(self.path) - 1

    @cached_property
    def distances(self) -> dict[Cell, int]:
        """The moves from the start to each cell that it can reach."""
        return self._distances_within(None)

    @cached_property
    def path_count(self) -> int:
        """How many shortest paths there are, summed layer by layer from the goal back."""
        if self.moves is None:
            return 0
        graph = lazy_graph(self.board)
        layer = {self.board.goal: 1}
        for _ in range(self.moves):
            earlier: dict[Cell, int] = defaultdict(int)
            for cell, count in layer.items():
                for parent in self._parents(graph, cell):
                    earlier[parent] += count
            layer = earlier
        return layer[self.board.start]

    def paths(self) -> Iterator[list[Cell]]:
        """Every shortest path, one at a time, in no promised order."""
        if self.moves is None:
            return
        graph = lazy_graph(self.board)
        trail: list[Cell] = []
        # A stack, not recursion: a maze's path is longer than Python's recursion limit.
        stack = [(self.board.goal, 0)]
        while stack:
            cell, depth = stack.pop()
            trail[depth:] = [cell]
            if cell == self.board.start:
                yield trail[::-1]
            stack += [(parent, depth + 1) for parent in self._parents(graph, cell)]

    def __str__(self) -> str:
        """The judge's output, with its final newline."""
        lines = [IMPOSSIBLE] if self.path is None else stamp(self.board.rows, self.path, MARK)
        return "\n".join([*lines, ""])

    def __repr__(self) -> str:
        outcome = "impossible" if self.moves is None else plural(self.moves, "move")
        return f"<Solution of {self.board!r}: {outcome}>"

    def _repr_svg_(self) -> str | None:
        from solver.formats.svg import notebook_svg

        return notebook_svg(self, self.board.size)

    def _parents(self, graph: nx.Graph[Cell], cell: Cell) -> list[Cell]:
        """The cells that can come just before this one on a shortest path."""
        distances = self._distances_to_goal
        wanted = distances[cell] - 1
        return [other for other in graph.neighbors(cell) if distances.get(other) == wanted]

    @cached_property
    def _distances_to_goal(self) -> dict[Cell, int]:
        # Not `distances`: a near goal on a large board should not cost a search of all of it.
        return self._distances_within(self.moves)

    def _distances_within(self, moves: int | None) -> dict[Cell, int]:
        graph = lazy_graph(self.board)
        return nx.single_source_shortest_path_length(graph, self.board.start, cutoff=moves)


def regions(solution: Solution) -> tuple[Collection[Cell], Collection[Cell]]:
    """The cells that the start reaches and those that the goal reaches, each with itself."""
    board = solution.board
    return solution.distances.keys(), nx.node_connected_component(lazy_graph(board), board.goal)


def _editorial_path(board: Board) -> list[Cell]:
    """One breadth-first search from the start, in which each cell keeps its first parent."""
    graph = lazy_graph(board, EDITORIAL_MOVES)
    parents = {}
    for parent, cell in nx.generic_bfs_edges(graph, board.start, neighbors=graph.neighbors):
        parents[cell] = parent
        if cell == board.goal:
            path = [cell]
            while path[-1] != board.start:
                path.append(parents[path[-1]])
            return path[::-1]
    raise nx.NetworkXNoPath
