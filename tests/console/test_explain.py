import re

import reference
from boards import EXAMPLES, SAMPLE, SPLIT, empty

from solver import read_board, solve
from solver.console.explain import explanation


def grid_labels(text):
    """The labels of the last grid, once its columns are seen to line up with its heading."""
    heading, _, *rows = re.findall(r".*\n +\+-+(?:\n.*\|.*)+", text)[-1].splitlines()
    edges = [match.end() for match in re.finditer(r"\S+", heading)]
    labels = {}
    for r, row in enumerate(rows):
        entries = list(re.finditer(r"\S+", row))[2:]
        assert [entry.end() for entry in entries] == edges
        labels |= {(r, c): entry[0] for c, entry in enumerate(entries) if entry[0] not in ".#"}
    return labels


def test_a_long_path_is_numbered_in_line_and_listed_in_short(knight):
    path = solve(read_board(EXAMPLES / "maze.in")).path
    out = knight("explain", EXAMPLES / "maze.in").out
    assert grid_labels(out) == {cell: str(step) for step, cell in enumerate(path)}
    assert f"Moves: {len(path) - 1}\nShortest paths: 1\nPath: {path[0]} -> {path[1]}" in out
    assert f"[{len(path) - 20} more]" in " ".join(out.split())
    assert f"{path[-1]}\n\nEvery shortest path uses {path[1]} {path[2]}" in out


def test_distances(knight):
    expected = reference.search(SAMPLE.rows, SAMPLE.start)[0]
    out = knight("explain", "board.in", "--distances").out
    assert f"Reachable: {len(expected)} cells within {max(expected.values())} moves." in out
    assert grid_labels(out) == {cell: str(distance) for cell, distance in expected.items()}


def test_an_impossible_board_says_what_each_end_reaches(knight):
    out = knight("explain", stdin=str(SPLIT)).out
    assert "The start reaches 2 other cells: (1, 2) (2, 0)\n" in out
    assert "The goal reaches 2 other cells: (0, 2) (1, 0)\n" in out
    assert "".join(grid_labels(out).values()) == "SggssG"
    assert "The start has no move" in knight("explain", EXAMPLES / "sample3.in").out


def test_the_cells_that_every_shortest_path_uses(knight):
    assert knight("explain", "board.in").out.endswith("Every shortest path uses (2, 1)\n")
    assert "Only the start and the goal lie" in knight("explain", stdin=str(empty(4))).out


def test_the_cuts_to_open(knight):
    out = knight("explain", stdin="3 @.@ ..# .#.").out
    assert out.endswith("Opening 1 cut, the fewest, gives a path of 2 moves: (2, 1)\n")
    assert "even with every cut opened" in knight("explain", stdin="2 @# #@").out


def test_a_board_too_wide_gets_the_facts_alone():
    text = explanation(solve(empty(50)), distances=True, width=80)
    assert "Shortest paths: 1,004,794,266,060" in text
    assert "|" not in text
    assert "knight draw" in text
    assert "knight draw" not in explanation(solve(empty(301)), distances=False, width=80)
    assert max(map(len, text.splitlines())) <= 80


def test_a_count_too_long_for_str_is_still_printed():
    solution = solve(SAMPLE)
    vars(solution)["path_count"] = 123456 * 10**5000
    assert "about 1.23456e+5005 (5,006 digits)" in explanation(solution, distances=False, width=80)
