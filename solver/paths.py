"""All the shortest paths at once: counted, listed, sampled, and as traffic or a graph."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from random import Random

import networkx as nx

from solver.board import Cell
from solver.graph import SearchGraph

# The cells of the shortest paths that lie equally far from the start, each with its number of
# shortest ways on to the goal.
Layer = dict[int, int]


class Search:
    """A search from the start that ends at the goal's distance, which is None for no path."""

    def __init__(self, graph: SearchGraph, moves: int | None) -> None:
        self.graph = graph
        self.distances: dict[int, int] = {}
        if moves is not None:
            # Cut off, so that a near goal on a large board does not cost a search of all of it.
            self.distances = nx.single_source_shortest_path_length(graph, graph.start, moves)

    def parents(self, cell: int) -> list[int]:
        """The cells that can come just before this one on a shortest path."""
        distances = self.distances
        wanted = self.distances[cell] - 1
        return [other for other in self.graph.adj[cell] if distances.get(other) == wanted]

    def layers(self) -> Iterator[Layer]:
        """From the goal back to the start."""
        layer = {self.graph.goal: 1} if self.distances else {}
        while layer:
            yield layer
            earlier: Layer = defaultdict(int)
            for cell, ways in layer.items():
                for parent in self.parents(cell):
                    earlier[parent] += ways
            layer = earlier


def count(search: Search) -> int:
    return sum(layer.get(search.graph.start, 0) for layer in search.layers())


def each(search: Search) -> Iterator[list[Cell]]:
    trail: list[int] = []
    # A stack, not recursion: a maze's path is longer than Python's recursion limit.
    stack = [(search.graph.goal, 0)] if search.distances else []
    while stack:
        cell, depth = stack.pop()
        trail[depth:] = [cell]
        if cell == search.graph.start:
            yield list(search.graph.grid.cells(reversed(trail)))
        stack += [(parent, depth + 1) for parent in search.parents(cell)]


def unavoidable(search: Search) -> list[Cell]:
    """The cells on every shortest path, from the start to the goal: those alone in a layer."""
    alone = [cell for layer in search.layers() if len(layer) == 1 for cell in layer]
    return list(search.graph.grid.cells(reversed(alone)))


def sample(graph: SearchGraph, layers: Sequence[Layer], random: Random) -> list[Cell]:
    """The path that has a random rank among them all. The layers run from the start."""
    path = [graph.start]
    rank = random.randrange(layers[0][graph.start])
    for layer in layers[1:]:
        for cell in _onward(graph, path[-1], layer):
            if rank < layer[cell]:
                break
            rank -= layer[cell]
        path.append(cell)
    return list(graph.grid.cells(path))


def traffic(graph: SearchGraph, layers: Sequence[Layer]) -> dict[Cell, int]:
    """For each cell, the ways to it from the start times the ways on from it to the goal."""
    ways_to: dict[int, int] = defaultdict(int, {graph.start: 1})
    for cell, onward in _moves(graph, layers):
        ways_to[onward] += ways_to[cell]
    through = {cell: ways_to[cell] * ways for layer in layers for cell, ways in layer.items()}
    return graph.grid.by_cell(through)


def digraph(graph: SearchGraph, layers: Sequence[Layer]) -> nx.DiGraph[Cell]:
    cells = graph.grid.cell_of([cell for layer in layers for cell in layer])
    paths: nx.DiGraph[Cell] = nx.DiGraph()
    paths.add_edges_from((cells[a], cells[b]) for a, b in _moves(graph, layers))
    return paths


def _moves(graph: SearchGraph, layers: Sequence[Layer]) -> Iterator[tuple[int, int]]:
    for layer, following in pairwise(layers):
        for cell in layer:
            for onward in _onward(graph, cell, following):
                yield cell, onward


def _onward(graph: SearchGraph, cell: int, following: Layer) -> Iterable[int]:
    return filter(following.__contains__, graph.adj[cell])
