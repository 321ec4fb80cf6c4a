"""The problem solved the plain way, on rows of text. Shares no code with `solver`."""

from collections import deque
from itertools import combinations, pairwise, product

# In the editorial's order.
JUMPS = [(1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1)]


def cells_with(rows, symbols):
    return [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x in symbols]


def neighbours(rows, cell, jumps=JUMPS):
    n = len(rows)
    targets = [(cell[0] + dr, cell[1] + dc) for dr, dc in jumps]
    return [(r, c) for r, c in targets if 0 <= r < n and 0 <= c < n and rows[r][c] != "#"]


def search(rows, source, jumps=JUMPS):
    """Each reachable cell's distance and first parent."""
    distance, parent, queue = {source: 0}, {source: None}, deque([source])
    while queue:
        cell = queue.popleft()
        for other in neighbours(rows, cell, jumps):
            if other not in distance:
                distance[other], parent[other] = distance[cell] + 1, cell
                queue.append(other)
    return distance, parent


def fewest_moves(rows, jumps=JUMPS):
    start, goal = cells_with(rows, "@")
    return search(rows, start, jumps)[0].get(goal)


def editorial_answer(rows):
    start, cell = cells_with(rows, "@")
    parent = search(rows, start)[1]
    if cell not in parent:
        return "Impossible\n"
    path = []
    while cell:
        path.append(cell)
        cell = parent[cell]
    return marked(rows, path)


def shortest_paths(rows):
    """Every shortest path, by growing all simple paths one move at a time."""
    start, goal = cells_with(rows, "@")
    if fewest_moves(rows) is None:
        return []
    paths = [[start]]
    while not any(path[-1] == goal for path in paths):
        paths = [[*p, cell] for p in paths for cell in neighbours(rows, p[-1]) if cell not in p]
    return [path for path in paths if path[-1] == goal]


def is_legal(rows, path):
    ends = [path[0], path[-1]] == cells_with(rows, "@")
    return ends and all(b in neighbours(rows, a) for a, b in pairwise(path))


def marked(rows, cells):
    grid = [list(row) for row in rows]
    for r, c in cells:
        grid[r][c] = "@"
    return "".join("".join(row) + "\n" for row in grid)


def every_board(n):
    for first, second in combinations(range(n * n), 2):
        for rest in product(".#", repeat=n * n - 2):
            symbols = list(rest)
            symbols.insert(first, "@")
            symbols.insert(second, "@")
            yield ["".join(symbols[r * n : (r + 1) * n]) for r in range(n)]
