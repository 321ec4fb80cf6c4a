"""Solutions as students write them, right and wrong. `python zoo.py NAME` runs one."""

import sys

JUMPS = [(1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1)]

RIGHT = ["plain", "reversed-moves", "from-the-goal"]
# Each mistake, how it is reported, and whether it can show on a board of 6 a side.
WRONG = {
    **{f"missing-move-{index}": ("Wrong answer", True) for index in range(8)},
    "ignores-cuts": ("Wrong answer", True),
    "blocked-by-cuts": ("Wrong answer", True),
    "skips-last-row": ("Wrong answer", True),
    "skips-first-column": ("Wrong answer", True),
    "wraps-round-rows": ("Wrong answer", True),
    "negative-indexes": ("Wrong answer", True),
    "depth-first": ("Wrong answer", True),
    "greedy": ("Wrong answer", True),
    "overestimating-a-star": ("Wrong answer", True),
    "last-parent-wins": ("Wrong answer", True),
    "marks-all-shortest-paths": ("Wrong answer", True),
    "skips-first-step": ("Wrong answer", True),
    "transposes": ("Wrong answer", True),
    "one-mark-per-row": ("Crash", True),
    "reads-before-bounds-check": ("Crash", True),
    "exit-1-if-impossible": ("Crash", True),
    "loops-if-unreachable": ("Time-out", True),
    "lower-case": ("Bad format", True),
    "echoes-size": ("Bad format", True),
    "spaces-between-cells": ("Bad format", True),
    "one-digit-size": ("Crash", False),
    "distance-in-a-byte": ("Wrong answer", False),
    "small-queue": ("Crash", False),
    "queues-twice": ("Time-out", False),
}


def moves_from(grid, cell, bug):
    n = len(grid)
    jumps = JUMPS[::-1] if bug == "reversed-moves" else JUMPS
    for index, (dr, dc) in enumerate(jumps):
        r, c = cell[0] + dr, cell[1] + dc
        if bug == "wraps-round-rows":
            r, c = divmod(r * n + c, n)
        if bug == "negative-indexes" and r < n and c < n:
            r, c = r % n, c % n
        if bug == "reads-before-bounds-check" and grid[r][c] == "#":
            continue
        rows, first_column = n - (bug == "skips-last-row"), bug == "skips-first-column"
        if bug == f"missing-move-{index}" or not (0 <= r < rows and first_column <= c < n):
            continue
        if bug == "blocked-by-cuts" and grid[r - dr + int(dr / 2)][c - dc + int(dc / 2)] == "#":
            continue
        if grid[r][c] != "#" or bug == "ignores-cuts":
            yield r, c


def search(grid, start, goal, bug):
    """Each reached cell's parent and distance."""
    parent, distance, done, queue, pushed = {start: None}, {start: 0}, set(), [start], 0
    while queue:
        if bug in ("greedy", "overestimating-a-star"):
            weight = 0 if bug == "greedy" else 1
            queue.sort(
                key=lambda x: weight * distance[x] + abs(x[0] - goal[0]) + abs(x[1] - goal[1])
            )
        cell = queue.pop(-1 if bug == "depth-first" else 0)
        done.add(cell)
        if bug == "distance-in-a-byte" and distance[cell] == 127:
            continue
        for other in moves_from(grid, cell, bug):
            if other not in parent:
                parent[other], distance[other] = cell, distance[cell] + 1
                queue.append(other)
                pushed += 1
            elif other not in done and bug == "queues-twice":
                queue.append(other)
            elif bug == "last-parent-wins" and goal == other != parent[cell]:
                parent[other] = cell
        if bug == "small-queue" and pushed > 1000:
            raise IndexError("the queue is full")
    return parent, distance


def path_cells(grid, start, goal, bug):
    parent, distance = search(grid, start, goal, bug)
    while bug == "loops-if-unreachable" and goal not in parent and len(parent) > 1:
        pass
    if goal not in parent:
        return None
    if bug == "marks-all-shortest-paths":
        back = search(grid, goal, start, None)[1]
        return [cell for cell in back if distance[cell] + back[cell] == distance[goal]]
    path = [goal]
    while path[-1] != start and len(path) <= len(parent):
        path.append(parent[path[-1]])
    return path[:-2] if bug == "skips-first-step" else path


def main(bug):
    size, *rows = sys.stdin.read().split()
    n = int(size[0] if bug == "one-digit-size" else size)
    grid = [list(row) for row in rows[:n]]
    marks = [(r, c) for r in range(n) for c in range(n) if grid[r][c] == "@"]
    if bug == "one-mark-per-row":
        marks = [(r, row.index("@")) for r, row in enumerate(grid) if "@" in row]
    start, goal = marks[::-1] if bug == "from-the-goal" else marks
    path = path_cells(grid, start, goal, bug)
    if path is None:
        print("impossible" if bug == "lower-case" else "Impossible")
        return int(bug == "exit-1-if-impossible")
    for r, c in path:
        grid[r][c] = "@"
    if bug == "echoes-size":
        print(n)
    for row in zip(*grid, strict=True) if bug == "transposes" else grid:
        print(*row, sep=" " if bug == "spaces-between-cells" else "")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
