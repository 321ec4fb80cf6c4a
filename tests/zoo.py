"""Solutions as students write them, right and wrong. `python zoo.py NAME...` runs one."""

import sys

JUMPS = [(1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1)]

RIGHT = ["plain", "reversed-moves", "from-the-goal"]
# Each mistake, its verdict, and its cause. None is a mistake that no cause describes.
WRONG = {
    **{f"missing-move-{index}": ("wrong answer", "missing-move") for index in range(8)},
    "mistyped-move": ("wrong answer", "missing-move"),
    "four-moves": ("wrong answer", "missing-move"),
    "ignores-cuts": ("wrong answer", "ignores-cuts"),
    "blocked-by-cuts": ("wrong answer", "cannot-jump"),
    "blocked-at-the-leg": ("wrong answer", "cannot-jump"),
    "skips-last-row": ("wrong answer", "bounds"),
    "skips-first-column": ("wrong answer", "bounds"),
    "wraps-round-rows": ("wrong answer", "bounds"),
    "negative-indexes": ("wrong answer", "bounds"),
    "steps-off-the-board": ("wrong answer", "bounds"),
    "reads-before-bounds-check": ("crash", "bounds"),
    "depth-first": ("wrong answer", "not-shortest"),
    "greedy": ("wrong answer", "not-shortest"),
    "overestimating-a-star": ("wrong answer", "not-shortest"),
    "one-move-from-each": ("wrong answer", "not-shortest"),
    "last-parent-wins": ("wrong answer", "not-shortest"),
    "queue-drops-cells": ("wrong answer", "not-shortest"),
    "marks-all-shortest-paths": ("wrong answer", "marking"),
    "skips-first-step": ("wrong answer", "marking"),
    "transposes": ("wrong answer", "marking"),
    "swaps-coordinates": ("wrong answer", "marking"),
    "exit-1-if-impossible": ("crash", "impossible-boards"),
    "loops-if-unreachable": ("time-out", "impossible-boards"),
    "board-if-impossible": ("wrong answer", "impossible-boards"),
    "lower-case": ("bad format", "format"),
    "echoes-size": ("bad format", "format"),
    "spaces-between-cells": ("bad format", "format"),
    "prompts": ("bad format", "format"),
    "distance-in-a-byte": ("wrong answer", "long-paths"),
    "infinity-is-1000": ("wrong answer", "long-paths"),
    "one-digit-size": ("crash", "large-boards"),
    "small-queue": ("crash", "large-boards"),
    "queues-twice": ("time-out", "large-boards"),
    "breaks-at-a-cut": ("wrong answer", None),
    "negative-for-ever": ("crash", "bounds"),
    "one-mark-per-row": ("crash", None),
    "wraps-on-the-way-back": ("wrong answer", None),
    "row-0-means-no-mark-yet": ("wrong answer", None),
    "always-impossible": ("wrong answer", None),
    "echoes-the-board": ("wrong answer", None),
    "forgets-the-cuts": ("wrong answer", None),
    "gives-up-on-3": ("wrong answer", None),
}


def hang():
    while True:
        pass


def jumps_of(bugs):
    jumps = [jump for index, jump in enumerate(JUMPS) if f"missing-move-{index}" not in bugs]
    if "mistyped-move" in bugs:
        jumps[5] = (2, -2)
    if "four-moves" in bugs:
        jumps = jumps[:4]
    return jumps[::-1] if "reversed-moves" in bugs else jumps


def moves_from(grid, cell, jumps, bugs):
    n, can_jump = len(grid), not bugs & {"blocked-by-cuts", "blocked-at-the-leg"}
    for dr, dc in jumps:
        r, c = cell[0] + dr, cell[1] + dc
        if can_jump and 0 < r < n - 1 and 0 < c < n and grid[r][c] == ".":
            yield r, c  # No mistake below touches such a move, and most are such.
            continue
        if "wraps-round-rows" in bugs:
            r, c = divmod(r * n + c, n)
        if "negative-indexes" in bugs and r < n and c < n:
            r, c = r % n, c % n
        if "reads-before-bounds-check" in bugs and grid[r][c] == "#":
            continue
        if "steps-off-the-board" in bugs and min(r, c) >= 0 and max(r, c) == n:
            yield r, c
        if "negative-for-ever" in bugs and max(r, c) < n and grid[r][c] != "#":
            yield r, c
        rows, first_column = n - ("skips-last-row" in bugs), "skips-first-column" in bugs
        if not (0 <= r < rows and first_column <= c < n):
            continue
        if "breaks-at-a-cut" in bugs and grid[r][c] == "#":
            break
        if "blocked-by-cuts" in bugs and grid[r - dr + int(dr / 2)][c - dc + int(dc / 2)] == "#":
            continue
        if "blocked-at-the-leg" in bugs and grid[r][c - dc] == grid[r - dr][c] == "#":
            continue
        if grid[r][c] != "#" or "ignores-cuts" in bugs:
            yield r, c


def search(grid, start, goal, bugs):
    """Each reached cell's parent and distance."""
    parent, distance, done, queue = {start: None}, {start: 0}, set(), [start]
    farthest = 127 if "distance-in-a-byte" in bugs else 999 if "infinity-is-1000" in bugs else None
    jumps = jumps_of(bugs)
    while queue:
        if bugs & {"greedy", "overestimating-a-star"}:
            weight = "greedy" not in bugs
            queue.sort(
                key=lambda x: weight * distance[x] + abs(x[0] - goal[0]) + abs(x[1] - goal[1])
            )
        cell = queue.pop(-1 if "depth-first" in bugs else 0)
        done.add(cell)
        if distance[cell] == farthest:
            continue
        for other in moves_from(grid, cell, jumps, bugs):
            if other not in parent:
                parent[other], distance[other] = cell, distance[cell] + 1
                queue.append(other)
                if "one-move-from-each" in bugs:
                    break
            elif "queues-twice" in bugs and other not in done:
                queue.append(other)
            elif "last-parent-wins" in bugs and goal == other != parent[cell]:
                parent[other] = cell
        if "small-queue" in bugs and len(parent) > 1500:
            raise IndexError("the queue is full")
        if "queue-drops-cells" in bugs:
            del queue[:-40]
        if len(queue) > 5000:
            hang()
    return parent, distance


def path_cells(grid, start, goal, bugs):
    parent, distance = search(grid, start, goal, bugs)
    if "loops-if-unreachable" in bugs and goal not in parent and len(parent) > 1:
        hang()
    if "echoes-the-board" in bugs or (goal not in parent and "board-if-impossible" in bugs):
        return []
    if goal not in parent or "always-impossible" in bugs:
        return None
    if "gives-up-on-3" in bugs and len(grid) == 3:
        return None
    if "marks-all-shortest-paths" in bugs:
        back = search(grid, goal, start, set())[1]
        return [c for c in back if c in distance and distance[c] + back[c] == distance[goal]]
    if "wraps-on-the-way-back" in bugs:
        n, jumps = len(grid), [JUMPS[index] for index in (0, 4, 2, 6, 1, 5, 3, 7)]
        for r, c in list(parent)[1:]:
            near = [((r + i) % n, (c + j) % n) for i, j in jumps if max(r + i, c + j) < n]
            parent[r, c] = next(x for x in near if distance.get(x) == distance[r, c] - 1)
    path = [goal]
    while path[-1] != start and len(path) <= len(parent):
        path.append(parent[path[-1]])
    return path[:-2] if "skips-first-step" in bugs else path


def answer(text, bugs):
    """The output, and the exit status."""
    size, *rows = text.split()
    n = int(size[0] if "one-digit-size" in bugs else size)
    grid = [list(row) for row in rows[:n]]
    marks = [(r, c) for r in range(n) for c in range(n) if grid[r][c] == "@"]
    if "one-mark-per-row" in bugs:
        marks = [(r, row.index("@")) for r, row in enumerate(grid) if "@" in row]
    if "row-0-means-no-mark-yet" in bugs and marks[0][0] == 0:
        marks = [marks[1], (0, 0)]
    start, goal = marks[::-1] if "from-the-goal" in bugs else marks
    path = path_cells(grid, start, goal, bugs)
    before = "Enter the board: " * ("prompts" in bugs)
    if path is None:
        word = "impossible" if "lower-case" in bugs else "Impossible"
        return before + word, int("exit-1-if-impossible" in bugs)
    for r, c in [cell[::-1] for cell in path[1:-1]] if "swaps-coordinates" in bugs else path:
        if max(r, c) < n:
            grid[r][c] = "@"
    if "forgets-the-cuts" in bugs:
        grid = [["." if x == "#" else x for x in row] for row in grid]
    gap = " " * ("spaces-between-cells" in bugs)
    lines = map(gap.join, zip(*grid, strict=True) if "transposes" in bugs else grid)
    return before + f"{n}\n" * ("echoes-size" in bugs) + "\n".join(lines), 0


if __name__ == "__main__":
    output, status = answer(sys.stdin.read(), set(sys.argv[1:]))
    print(output)
    sys.exit(status)
