"""The shortest way for a knight across a board with cut cells (Eolymp 1064)."""

from importlib import import_module
from typing import TYPE_CHECKING

from solver.board import Board, BoardError, Cell
from solver.generate import generate_board
from solver.graph import move_graph
from solver.parse import parse_board, read_board
from solver.solution import Solution, solve

__version__ = "1.6.3"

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

# Loaded on first use, so that solving a board does not wait for them.
_LAZY = {
    "Verdict": "solver.problem.check",
    "check_answer": "solver.problem.check",
    "to_svg": "solver.formats.svg",
    "write_graphml": "solver.formats.graphml",
}

if TYPE_CHECKING:
    from solver.formats.graphml import write_graphml
    from solver.formats.svg import to_svg
    from solver.problem.check import Verdict, check_answer
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'solver' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
