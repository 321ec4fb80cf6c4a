#!/usr/bin/env python3
"""A reference solution to "The way a Knight": the editorial's breadth-first search."""

import sys

MOVES = [(1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1)]


def answer(rows: "list[str]") -> str:
    grid = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row) if x != "#"}
    start, goal = sorted(cell for cell in grid if grid[cell] == "@")
    parent = {start: start}
    queue = [start]
    for row, col in queue:
        for down, right in MOVES:
            cell = row + down, col + right
            if cell in grid and cell not in parent:
                parent[cell] = row, col
                queue.append(cell)
    if goal not in parent:
        return "Impossible"
    cell = goal
    while cell != start:
        grid[cell] = "@"
        cell = parent[cell]
    lines = range(len(rows))
    return "\n".join("".join(grid.get((r, c), "#") for c in lines) for r in lines)


if __name__ == "__main__":
    print(answer(sys.stdin.read().split()[1:]))
