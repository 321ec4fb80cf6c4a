"""A breadth-first search that passes all three samples. Let `knight stress` find its bug."""

from collections import deque

MOVES = [(1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, 1)]

n = int(input())
grid = [list(input()) for _ in range(n)]
start, goal = [(r, c) for r in range(n) for c in range(n) if grid[r][c] == "@"]

parent = {start: None}
queue = deque([start])
while queue:
    row, col = queue.popleft()
    for down, right in MOVES:
        r, c = row + down, col + right
        if 0 <= r < n and 0 <= c < n and grid[r][c] != "#" and (r, c) not in parent:
            parent[r, c] = row, col
            queue.append((r, c))

if goal in parent:
    cell = goal
    while cell:
        grid[cell[0]][cell[1]] = "@"
        cell = parent[cell]
    print("\n".join("".join(row) for row in grid))
else:
    print("Impossible")
