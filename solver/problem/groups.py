"""Groups of boards, each of which earns its points only if it is passed whole."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from solver.board import Board
from solver.problem.cases import SAMPLE, SMALL_SIZE
from solver.solution import Solution

_POINTS = {"small": 60, "impossible": 15, "large": 15, "long": 10}
_LONG_PATH = 100


class Group(NamedTuple):
    name: str
    points: int
    boards: dict[str, Board]


def grouped(cases: Mapping[str, Solution]) -> list[Group]:
    groups = {name: Group(name, points, {}) for name, points in _POINTS.items()}
    for name, solution in cases.items():
        groups[_group_of(solution)].boards[name] = solution.board
    return list(groups.values())


def score(groups: Sequence[Group], passed: Mapping[str, bool]) -> int:
    """Out of 100. However many groups there are, rounding does not hide a failure."""
    earned = sum(group.points for group in groups if passed[group.name])
    share = round(100 * earned / sum(group.points for group in groups))
    return share if all(passed.values()) else min(share, 99)


def _group_of(solution: Solution) -> str:
    # With one solvable board among them, always printing "Impossible" earns nothing.
    if solution.moves is None or solution.board == SAMPLE:
        return "impossible"
    if solution.board.size <= SMALL_SIZE:
        return "small"
    return "long" if solution.moves >= _LONG_PATH else "large"
