"""A family of wrong best-first searches, as students write them, for the corner cases to catch."""

import heapq
import math
from itertools import count, product

from reference import JUMPS, cells_with, neighbours

# Each takes the distances to the goal in rows and in columns, the larger first.
SAFE_ESTIMATES = {
    "king/2": lambda far, near: far / 2,
    "king//2": lambda far, near: far // 2,
    "ceil king/2": lambda far, near: math.ceil(far / 2),
    "rook/3": lambda far, near: (far + near) / 3,
    "rook//3": lambda far, near: (far + near) // 3,
    "both": lambda far, near: max(far / 2, (far + near) / 3),
}
LARGE_ESTIMATES = {
    "king": lambda far, near: far,
    "rook": lambda far, near: far + near,
    "rook/2": lambda far, near: (far + near) / 2,
    "rook//2": lambda far, near: (far + near) // 2,
    "line": lambda far, near: math.hypot(far, near),
    "line/2": lambda far, near: math.hypot(far, near) / 2,
    "square": lambda far, near: far**2 + near**2,
}
TIES = {
    "by cell": lambda order, cell, moves: cell,
    "oldest": lambda order, cell, moves: order,
    "newest": lambda order, cell, moves: -order,
    "deepest": lambda order, cell, moves: (-moves, cell),
}
ORDERS = {"editorial": JUMPS, "clockwise": sorted(JUMPS, key=lambda jump: -math.atan2(*jump[::-1]))}


def best_first(rows, estimate, tie, backward, jumps, first_parent_stays, margin=math.inf):
    """The moves that it finds, keeping within a margin of the box round the marks."""
    start, goal = sorted(cells_with(rows, "@"), reverse=backward)
    (top, bottom), (left, right) = (sorted(pair) for pair in zip(start, goal, strict=True))
    moves, order, heap = {start: 0}, count(), [(0, 0, start)]
    while heap:
        cell = heapq.heappop(heap)[-1]
        if cell == goal:
            return moves[goal]
        for r, c in neighbours(rows, cell, jumps):
            inside = top - margin <= r <= bottom + margin and left - margin <= c <= right + margin
            is_better = not first_parent_stays and moves.get((r, c), 0) > moves[cell] + 1
            if inside and ((r, c) not in moves or is_better):
                moves[r, c] = moves[cell] + 1
                left_to_go = estimate(*sorted([abs(r - goal[0]), abs(c - goal[1])], reverse=True))
                key = moves[r, c] + left_to_go, tie(next(order), (r, c), moves[r, c])
                heapq.heappush(heap, (*key, (r, c)))
    return None


def wrong_searches():
    """Each search's name, and its arguments to `best_first`."""
    estimates = SAFE_ESTIMATES | LARGE_ESTIMATES
    for name, tie, backward, order in product(estimates, TIES, (False, True), ORDERS):
        arguments = estimates[name], TIES[tie], backward, ORDERS[order]
        yield (name, tie, backward, order, "first parent"), (*arguments, True)
        if name in LARGE_ESTIMATES:
            yield (name, tie, backward, order, "best parent"), (*arguments, False)
    for margin in (0, 1, 2, 3, 4, 5, 6, 8, 10):
        yield ("box", margin), (lambda *_: 0, TIES["oldest"], False, JUMPS, True, margin)
