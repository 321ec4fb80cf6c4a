"""Boards that several test modules use."""

import random
from pathlib import Path

from hypothesis import strategies as st

from solver import Board

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"

SAMPLE_ROWS = ["@..@.", "..##.", ".....", ".....", "....."]
SAMPLE_TEXT = "5\n@..@.\n..##.\n.....\n.....\n.....\n"
SAMPLE_ANSWER = "@..@.\n..##.\n.@..@\n..@..\n@....\n"
SAMPLE = Board(SAMPLE_ROWS)
# A legal path across the sample, two moves too long.
DETOUR = [(0, 0), (2, 1), (0, 2), (1, 4), (3, 3), (4, 1), (2, 2), (0, 3)]
# The start can go to (1, 2) and on to (2, 0); the goal to (1, 0) and on to (0, 2).
SPLIT = Board(["@#.", "...", ".#@"])


def empty(size):
    return Board.from_cells(size, (0, 0), (size - 1, size - 1))


@st.composite
def boards(draw, max_size=50):
    n = draw(st.integers(2, max_size))
    density = draw(st.sampled_from([0, 0.1, 0.3, 0.5, 0.7]))
    rng = random.Random(draw(st.integers(0, 2**32)))
    symbols = ["#" if rng.random() < density else "." for _ in range(n * n)]
    for index in rng.sample(range(n * n), 2):
        symbols[index] = "@"
    return Board("".join(symbols[r * n : (r + 1) * n]) for r in range(n))
