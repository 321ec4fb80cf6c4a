"""Boards made from a seed."""

from collections import deque

from solver.board import Board, BoardError, check_size
from solver.chance import Dice
from solver.graph import MOVES
from solver.grid import Grid
from solver.wording import InputError

KINDS = ("random", "open", "maze", "impossible")
DEFAULT_DENSITY = 0.2


def generate_board(
    size: int, *, kind: str = "random", density: float = DEFAULT_DENSITY, seed: int | None = None
) -> Board:
    """A new board, which is always the same for the same arguments and `seed`.

    kind="random"      each cell is cut with the chance `density`
    kind="open"        no cell is cut
    kind="maze"        one long, winding path joins the marks
    kind="impossible"  cuts as for "random", and enough more that there is no path
    """
    check_size(size)
    if kind not in KINDS:
        raise InputError(f"found kind {kind!r}, expected one of {', '.join(KINDS)}")
    if not 0 <= density <= 1:
        raise InputError(f"found density {density}, expected 0 to 1")
    if kind == "maze" and size == 2:
        raise BoardError("a maze needs size 3 or more: a knight cannot move on a 2 x 2 board")
    grid = _Grid(int(size))
    dice = Dice(seed)
    if kind == "maze":
        # Now and then a maze walls itself in early, so take the longer of two.
        return max(_maze(grid, dice), _maze(grid, dice), key=lambda maze: maze[0])[1]
    if kind == "impossible" and size > 2:
        return _impossible(grid, dice, density)
    return _scattered(grid, dice, 0 if kind == "open" else density)


class _Grid(Grid):
    """The grid with all of a board's cells at hand, as a list and as flags."""

    def __init__(self, size: int) -> None:
        super().__init__(size, MOVES)
        self.numbers = [number for row in range(size) for number in self.row(row)]
        self.inside = self.flags(self.numbers)


def _survivors(grid: _Grid, dice: Dice, density: float) -> bytearray:
    return grid.flags([cell for cell in grid.numbers if dice.roll() >= density])


def _scattered(grid: _Grid, dice: Dice, density: float) -> Board:
    count = len(grid.numbers)
    first = dice.below(count)
    second = (first + 1 + dice.below(count - 1)) % count
    return grid.board(_survivors(grid, dice, density), grid.numbers[first], grid.numbers[second])


def _maze(grid: _Grid, dice: Dice) -> tuple[int, Board]:
    """The moves across a tree of cells grown depth first, and its board with endpoints far apart.

    A cell joins only while it touches just one cell of the tree, so there are no short cuts.
    Taking the cell with the fewest exits wastes the fewest, which makes the corridors long.
    """
    root, _ = _free_move(grid, dice, grid.inside)
    tree = grid.flags([])
    untouched = grid.inside.copy()
    joinable = grid.flags([root])
    untouched[root] = False
    stack: list[int] = []
    options = [root]
    while options or stack:
        if options:
            cell = min(options, key=lambda c: len(grid.around(c, untouched)) + dice.roll())
            tree[cell] = True
            joinable[cell] = False
            for jump in grid.jumps:
                joinable[cell + jump] = untouched[cell + jump]
                untouched[cell + jump] = False
            stack.append(cell)
        else:
            stack.pop()
        options = grid.around(stack[-1], joinable) if stack else []
    _, start = _farthest(grid, tree, root)
    moves, goal = _farthest(grid, tree, start)
    return moves, grid.board(tree, start, goal)


def _farthest(grid: _Grid, tree: bytearray, cell: int) -> tuple[int, int]:
    """The most moves that the tree allows from a cell, and where they lead."""
    unseen = tree.copy()
    queue = deque([(0, cell)])
    while queue:
        moves, cell = queue.popleft()
        unseen[cell] = False
        queue += [(moves + 1, other) for other in grid.around(cell, unseen)]
    return moves, cell


def _impossible(grid: _Grid, dice: Dice, density: float) -> Board:
    """Two regions, each begun with one move and grown in turn, and cut apart where they meet."""
    first = _free_move(grid, dice, grid.inside)
    apart = grid.inside.copy()
    for cell in first:
        for other in grid.around(cell, grid.inside):
            apart[other] = False
    second = _free_move(grid, dice, apart)

    uncut = _survivors(grid, dice, density)
    claimed = grid.flags(first), grid.flags(second)
    unclaimed = uncut.copy()
    queue = deque((cell, side) for side, move in enumerate((first, second)) for cell in move)
    for cell, _ in queue:
        uncut[cell] = True
        unclaimed[cell] = False
    while queue:
        cell, side = queue.popleft()
        for other in grid.around(cell, unclaimed):
            unclaimed[other] = False
            if grid.around(other, claimed[1 - side]):
                uncut[other] = False
            else:
                claimed[side][other] = True
                queue.append((other, side))
    return grid.board(uncut, first[0], second[0])


def _free_move(grid: _Grid, dice: Dice, allowed: bytearray) -> tuple[int, int]:
    """Two allowed cells that are one move apart. From size 3 up, a board holds two such pairs."""
    offset = dice.below(len(grid.numbers))
    cells = grid.numbers[offset:] + grid.numbers[:offset]
    cell = next(cell for cell in cells if allowed[cell] and grid.around(cell, allowed))
    return cell, dice.pick(grid.around(cell, allowed))
