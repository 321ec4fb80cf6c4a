"""`knight generate`: a new board, and its seed."""

import random

from solver.console.overwriting import Kind, check_output
from solver.console.streams import save, tell, working
from solver.generate import generate_board


def save_board(output: str, size: int, kind: str, density: float, seed: int | None) -> None:
    check_output(output, Kind.BOARD)
    chosen = random.randrange(10**9) if seed is None else seed
    with working("Generating"):
        board = generate_board(size, kind=kind, density=density, seed=chosen)
    save(output, str(board).encode())
    if seed is None:
        tell(f"seed: {chosen}")
