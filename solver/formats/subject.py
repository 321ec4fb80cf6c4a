"""What a picture or a GraphML file is about: a board or a solution, small enough to show."""

import networkx as nx

from solver.board import Board, Cell
from solver.solution import Solution, solve, unedited
from solver.wording import InputError

MAX_SHOWN_SIZE = 300


def shown_board(subject: Board | Solution) -> Board:
    if not isinstance(subject, Board | Solution):
        remedy = (
            "; give the graph as graph=, beside its board" if isinstance(subject, nx.Graph) else ""
        )
        raise TypeError(f"found {type(subject).__name__}, expected a Board or a Solution{remedy}")
    board = subject if isinstance(subject, Board) else subject.board
    if board.size > MAX_SHOWN_SIZE:
        raise InputError(
            f"the board is {board.size:,} a side; the limit for pictures and GraphML is "
            f"{MAX_SHOWN_SIZE}"
        )
    return board


def shown_solution(subject: Board | Solution) -> Solution:
    return solve(subject) if isinstance(subject, Board) else unedited(subject)


def shares(solution: Solution) -> dict[Cell, float]:
    """For each cell on a shortest path, the share of them that pass through it."""
    return {cell: count / solution.path_count for cell, count in solution.traffic.items()}
