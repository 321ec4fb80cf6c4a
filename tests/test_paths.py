from collections import Counter
from itertools import pairwise

import networkx as nx
import numpy as np
import reference
from boards import SAMPLE, SPLIT, boards, empty
from hypothesis import given

from solver import solve
from solver.solution import unavoidable_cells


def test_the_published_path_counts():
    counts = [solve(empty(n)).path_count for n in range(2, 13)]
    assert counts == [0, 2, 2, 8, 4, 6, 108, 40, 20, 858, 252]  # OEIS A120399
    assert solve(empty(50)).path_count == 1_004_794_266_060
    assert solve(SAMPLE).path_count == 11


@given(boards(6))
def test_every_answer_agrees_with_a_list_of_all_the_paths(board):
    solution, listed = solve(board), reference.shortest_paths(board.rows)
    through = Counter(cell for path in listed for cell in path)
    graph = solution.shortest_paths_graph()
    assert sorted(solution.paths()) == sorted(listed)
    assert solution.path_count == len(listed)
    assert solution.traffic == through
    assert (type(graph), set(graph)) == (nx.DiGraph, set(through))
    assert set(graph.edges) == {move for path in listed for move in pairwise(path)}
    assert solution.random_path() in (listed or [None])
    inner = listed[0][1:-1] if listed else []
    assert unavoidable_cells(solution) == [cell for cell in inner if through[cell] == len(listed)]


def test_too_many_paths_to_list_are_still_exact():
    board = empty(120)
    solution = solve(board)
    by_distance = Counter()
    for cell, count in solution.traffic.items():
        by_distance[solution.distances[cell]] += count
    assert set(by_distance.values()) == {solution.path_count}
    assert solution.path_count > 2**64
    for path in (next(solution.paths()), solution.random_path(0)):
        assert reference.is_legal(board.rows, path)
        assert len(path) == solution.moves + 1


def test_every_path_is_equally_likely():
    solution = solve(SAMPLE)
    counts = Counter(tuple(solution.random_path(seed)) for seed in range(5500))
    assert len(counts) == 11
    # Chi-squared with 10 degrees of freedom passes 29.6 once in a thousand times.
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 29.6


def test_a_seed_repeats_a_path_and_may_come_from_numpy():
    solution = solve(empty(50))
    assert solution.random_path(np.int32(3)) == solution.random_path(3) != solution.random_path(4)
    assert solve(SPLIT).random_path(3) is None
