"""The boards that a solution is tried on: corner cases by design, then random ones."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from itertools import product

from solver.board import Board, Cell
from solver.chance import Dice
from solver.generate import generate_board
from solver.parse import parse_board
from solver.problem import JUDGE_MAX_SIZE

# A board that a person can follow by hand.
SMALL_SIZE = 6

_DESIGNED = {
    "smallest": "@. .@",
    "smallest-with-cuts": "## @@",
    "one-move": "@.. ..@ ...",
    "start-in-centre": "... .@. ..@",
    "goal-in-centre": "@.. .@. ...",
    "round-the-ring": "@.. ... ..@",
    "long-way-round": "@.@ ... .#.",
    "ring-split-in-two": "@#. ... .#@",
    # Each of these has one path, and the named move is its second.
    "move-up2-right1": "#.# ##@ .#@",
    "move-up2-left1": "#.# @## @#.",
    "move-down1-right2": "##@# .### ##.# @###",
    "move-down1-left2": "@### ##.# .### ##@#",
    "move-up1-right2": "@### ###. #.## ##@#",
    "move-up1-left2": "#@## .### ##.# #@##",
    "move-down2-right1": "@#### ##.## ##### ###.# #@###",
    "move-down2-left1": "@#### ##.## ##### #.### ###@#",
    "jump-over-cuts": "@## ### #@#",
    "adjacent-in-row": ".... .@@. .... ....",
    "adjacent-in-column": ".... ..@. ..@. ....",
    "adjacent-diagonally": "@... .@.. .... ....",
    "top-edge": "@..@ .... .... ....",
    "bottom-edge": ".... .... .... @..@",
    "left-edge": "@... .... .... @...",
    "right-edge": "...@ .... .... ...@",
    "sample": "@..@. ..##. ..... ..... .....",
    "start-walled-in": "@.... ..#.. .#... ..... ....@",
    "goal-walled-in": "@.... ..... ...#. ..#.. ....@",
    "two-regions": ".@#.. ..#.. ..#.. ..#.. ..#@.",
    # Shorter for a knight that runs off one end of a row into the next, or off the board's
    # top or left into its far side, as negative indexes do.
    "wrap-past-row-end": "....@ ..... .@... ..... .....",
    "wrap-past-top": "@.... ..... ..... .@... .....",
    "wrap-past-left": "@.... ...@. ..... ..... .....",
    # Always moving to the cell nearest the goal takes longer on one and gets stuck on the other.
    "greedy-detour": ".@... ..... ..... ..... ....@",
    "greedy-dead-end": ".@.... ..#.@. ...... ...... ...... ......",
    # A* goes wrong on these if it estimates with a distance that is meant for a king or a rook.
    "misleading-estimate-a": "@#...# ...#.. #...## ###..# .#...# .###.@",
    "misleading-estimate-b": "...... ..#@#. #...#. #...#. ...... ##.#.@",
    "misleading-estimate-c": "@..##. .@..## .#..## ###..# ....#. #.##..",
}
# The size, density and seed of random boards on which the most of a family of faulty A* searches
# go wrong. Such a search errs only where a cell can be reached early by a detour, which takes room.
_AGAINST_SEARCHES = [
    (24, 0.6, 269),
    (36, 0.4, 338),
    (37, 0.5, 3565),
    (39, 0.4, 51138),
    (41, 0.2, 65060),
    (41, 0.5, 23997),
    (47, 0.3, 63787),
    (48, 0.3, 52403),
]
SAMPLE = Board(_DESIGNED["sample"].split())


def material(name: str) -> str:
    """One of the problem's files that ship with the package."""
    return files("solver.problem").joinpath(name).read_text(encoding="utf-8")


def corner_cases(seed: int, largest: int = JUDGE_MAX_SIZE) -> dict[str, Board]:
    """The named cases, small to large. The seed varies the mazes and the scattered cuts."""
    return _by_size(numbered_cases(seed, largest), largest)


@cache
def numbered_cases(seed: int, largest: int = JUDGE_MAX_SIZE) -> Mapping[str, Board]:
    """The same, in the order of their numbers. Scripts name those, so new cases go at the end."""
    cases = _by_size(_first_cases(seed, largest), largest) | {
        "first-sample": Board.from_cells(5, (1, 1), (1, 2)),
        # 1,029 moves: past Python's recursion limit, and an infinity of 1,000 or 1,024.
        "long-path": parse_board(material("long-path.in")),
    }
    for letter, (size, density, fixed) in zip("abcdefgh", _AGAINST_SEARCHES, strict=True):
        cases[f"faulty-search-{letter}"] = generate_board(size, density=density, seed=fixed)
    # A right search, whose walk back from the goal takes a negative index for a cell.
    cases["wrap-on-the-way-back"] = parse_board("6 ....## .#.... ...##. .....@ .#.#.. .@###.")
    cases["straight-line-estimate"] = lines = _two_lines()
    cases["straight-line-estimate-backward"] = Board(row[::-1] for row in reversed(lines.rows))
    return cases


def _two_lines() -> Board:
    """Against A* that estimates half the straight distance, which is 1.118 for each move.

    Along 23 moves in a line, that excess hides a detour of two moves along a second line.
    """
    start, goal = (2, 8), (47, 33)
    shortest = [(1 + 2 * step, 10 + step) for step in range(23)]
    detour = [*((3 + 2 * step, 10 + step) for step in range(24)), (48, 31)]
    side = range(JUDGE_MAX_SIZE)
    cuts = set(product(side, side)) - {start, goal, *shortest, *detour}
    return Board.from_cells(JUDGE_MAX_SIZE, start, goal, cuts)


def _by_size(cases: Mapping[str, Board], largest: int) -> dict[str, Board]:
    fitting = [(name, board) for name, board in cases.items() if board.size <= largest]
    return dict(sorted(fitting, key=lambda case: case[1].size))


def _first_cases(seed: int, largest: int) -> dict[str, Board]:
    n = largest
    last = largest - 1
    cases = {name: Board(rows.split()) for name, rows in _DESIGNED.items()}
    if n >= 4:
        for name, kind, size, density in [
            ("small-maze", "maze", 6, 0),
            ("two-digit-size", "random", 10, 0.2),
            ("medium-maze", "maze", 15, 0),
            ("medium-two-regions", "impossible", 20, 0.1),
            ("few-cuts", "random", n, 0.1),
            ("many-cuts", "random", n, 0.5),
            ("large-two-regions", "impossible", n, 0),
            ("long-maze", "maze", n, 0),
        ]:
            cases[name] = generate_board(min(size, n), kind=kind, density=density, seed=seed)
        walls: list[Cell] = [(last - 1, last - 2), (last - 2, last - 1)]
        cases |= {
            "open-corner-to-corner": Board.from_cells(n, (0, 0), (last, last)),
            "open-other-diagonal": Board.from_cells(n, (0, last), (last, 0)),
            "open-centre-to-corner": Board.from_cells(n, (n // 2, n // 2), (last, last)),
            "open-in-last-row": Board.from_cells(n, (last, last - 1), (last, last)),
            "open-goal-walled-in": Board.from_cells(n, (0, 0), (last, last), walls),
        }
    return cases


def random_boards(seed: int, largest: int) -> Iterator[Board]:
    """An endless mix of kinds, mostly small: small boards are quick and show most bugs."""
    dice = Dice(seed)
    sizes = [(3, 6)] * 5 + [(5, 10)] * 2 + [(8, 20), (20, largest), (largest, largest)]
    while True:
        low, high = (min(bound, largest) for bound in dice.pick(sizes))
        size = low + dice.below(high - low + 1)
        kind = dice.pick(["random"] * 5 + ["open", "impossible", "maze" if size > 2 else "open"])
        density = 0.6 * dice.roll() ** 2  # Mostly low, or most boards would be impossible.
        yield generate_board(size, kind=kind, density=density, seed=dice.below(2**32))
