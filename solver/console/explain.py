"""An explanation of a solution, for a person at a terminal."""

import textwrap
from collections.abc import Collection, Mapping, Sequence

from solver.board import Board, Cell
from solver.console import streams
from solver.formats.subject import MAX_SHOWN_SIZE
from solver.regions import goal_region
from solver.solution import IMPOSSIBLE, Solution, solve, unavoidable_cells
from solver.wording import long_number, plural

_PROSE_WIDTH = 80
_MOST_CELLS_LISTED = 40


def print_explanation(file: str, *, distances: bool) -> None:
    board = streams.load(file)
    with streams.working("Solving"):
        text = explanation(solve(board), distances=distances, width=streams.width())
    streams.write_result(text)


def explanation(solution: Solution, *, distances: bool, width: int) -> str:
    """The facts, and the grids that fit in `width` columns."""
    board = solution.board
    path = solution.path

    def prose(text: str) -> str:
        # A cell is not broken across lines: the space inside it is hidden from the wrapper.
        lines = textwrap.fill(text.replace(", ", ",\0"), min(width, _PROSE_WIDTH))
        return lines.replace("\0", " ")

    def grid(title: str, labels: Mapping[Cell, object]) -> str:
        column = max(len(str(label)) for label in (board.size - 1, *labels.values())) + 1
        needed = column * (board.size + 1) + 1
        if needed > width:
            advice = " Try 'knight draw'." if board.size <= MAX_SHOWN_SIZE else ""
            return prose(f"{title}: not shown, as the grid needs {needed:,} columns.{advice}")
        stressed = set(path or (board.start, board.goal))
        return f"{title}:\n\n" + _grid(board, labels, column, stressed)

    parts = [prose(f"Board {board.size} x {board.size}, start {board.start}, goal {board.goal}.")]
    if path is None:
        near_start = solution.distances
        near_goal = goal_region(board)
        labels = dict.fromkeys(near_start, "s") | dict.fromkeys(near_goal, "g")
        labels |= {board.start: "S", board.goal: "G"}
        parts += [
            grid("Cells that the start (S) and the goal (G) reach", labels),
            prose(f"{IMPOSSIBLE}: no cell can be reached from both ends."),
            prose(_reach("start", board.start, near_start)),
            prose(_reach("goal", board.goal, near_goal)),
        ]
        if board.size <= MAX_SHOWN_SIZE:  # The weighted search is slow beyond that.
            parts.append(prose(_remedy(solution)))
    else:
        facts = f"Moves: {solution.moves:,}\nShortest paths: {long_number(solution.path_count)}\n"
        parts += [
            grid("Steps", {cell: step for step, cell in enumerate(path)}),
            facts + prose(f"Path: {_listing(path, ' -> ')}"),
            prose(_bottlenecks(solution)),
        ]
    if distances:
        reached = len(solution.distances)
        farthest = max(solution.distances.values())
        parts += [
            grid("Moves from the start", solution.distances),
            prose(f"Reachable: {plural(reached, 'cell')} within {plural(farthest, 'move')}."),
        ]
    return "\n\n".join(parts) + "\n"


def _grid(
    board: Board,
    labels: Mapping[Cell, object],
    column: int,
    stressed: Collection[Cell],
) -> str:
    def entry(row: int, col: int) -> str:
        text = str(labels.get((row, col), board.rows[row][col])).rjust(column)
        return streams.accent(text) if (row, col) in stressed else text

    indexes = range(board.size)
    lines = [" " * (column + 1) + "".join(f"{col:>{column}}" for col in indexes)]
    lines += [" " * column + "+" + "-" * column * board.size]
    lines += [f"{row:>{column - 1}} |" + "".join(entry(row, c) for c in indexes) for row in indexes]
    return "\n".join(lines)


def _reach(name: str, endpoint: Cell, region: Collection[Cell]) -> str:
    others = sorted(cell for cell in region if cell != endpoint)
    if not others:
        return f"The {name} has no move: each would leave the board or land on a cut cell."
    return f"The {name} reaches {plural(len(others), 'other cell')}: {_listing(others, ' ')}"


def _remedy(solution: Solution) -> str:
    cuts = solution.cuts_to_open
    if not cuts:
        return "No path would exist even with every cut opened."
    moves = plural(solve(solution.board.uncut(*cuts)).moves or 0, "move")
    # All of them, however many: a part of the list would be no use.
    cells = " ".join(map(str, sorted(cuts)))
    return f"Opening {plural(len(cuts), 'cut')}, the fewest, gives a path of {moves}: {cells}"


def _bottlenecks(solution: Solution) -> str:
    cells = unavoidable_cells(solution)
    if not cells:
        return "Only the start and the goal lie on every shortest path."
    return f"Every shortest path uses {_listing(cells, ' ')}"


def _listing(cells: Sequence[Cell], separator: str) -> str:
    if len(cells) <= _MOST_CELLS_LISTED:
        return separator.join(map(str, cells))
    return separator.join(map(str, [*cells[:10], f"[{len(cells) - 20:,} more]", *cells[-10:]]))
