"""The shortest way for a knight across a board with cut cells (Eolymp 1064)."""

from solver.board import Board, BoardError, Cell
from solver.formats.graphml import write_graphml
from solver.formats.svg import to_svg
from solver.generate import generate_board
from solver.graph import move_graph
from solver.judge.check import Verdict, check_answer
from solver.parse import parse_board, read_board
from solver.solution import Solution, solve

__version__ = "1.0.0"

__all__ = [
    "Board",
    "BoardError",
    "Cell",
    "Solution",
    "Verdict",
    "check_answer",
    "generate_board",
    "move_graph",
    "parse_board",
    "read_board",
    "solve",
    "to_svg",
    "write_graphml",
]
