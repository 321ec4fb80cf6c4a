"""The problem solved with other libraries, for the benchmark: `python peers.py NAME FILE`.

Each imports only what it needs, since the whole process is timed.
"""

import sys

JUMPS = [(1, 2), (1, -2), (2, 1), (2, -1)]
ALL_JUMPS = JUMPS + [(-dr, -dc) for dr, dc in JUMPS]


def baseline(rows, start, goal):
    import networkx as nx

    graph = nx.Graph()
    graph.add_nodes_from(
        (r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x != "#"
    )
    for r, c in list(graph):
        for dr, dc in JUMPS:
            if (r + dr, c + dc) in graph:
                graph.add_edge((r, c), (r + dr, c + dc))
    try:
        return nx.shortest_path(graph, start, goal)
    except nx.NetworkXNoPath:
        return []


def uncut(rows):
    import numpy as np

    return np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1) != ord("#")


def edge_array(rows):
    """Each move once, as a pair of cell numbers."""
    import numpy as np

    n, cells = len(rows), uncut(rows)
    padded, edges = np.pad(cells, 2), []
    for dr, dc in JUMPS:
        sources = np.flatnonzero(cells & padded[2 + dr : 2 + dr + n, 2 + dc : 2 + dc + n])
        edges.append(np.column_stack([sources, sources + dr * n + dc]))
    return np.concatenate(edges)


def scipy(rows, start, goal):
    import numpy as np
    from scipy.sparse import csgraph, csr_array

    n, edges = len(rows), edge_array(rows).astype(np.int32)
    graph = csr_array((np.ones(len(edges)), tuple(edges.T)), shape=(n * n, n * n))
    parents = csgraph.breadth_first_order(graph, start[0] * n + start[1], directed=False)[1]
    path = [goal[0] * n + goal[1]]
    while parents[path[-1]] >= 0:
        path.append(int(parents[path[-1]]))
    return [divmod(number, n) for number in path] if len(path) > 1 else []


def igraph(rows, start, goal):
    import igraph

    n = len(rows)
    graph = igraph.Graph(n * n, edge_array(rows))
    path = graph.get_shortest_path(start[0] * n + start[1], goal[0] * n + goal[1])
    return [divmod(number, n) for number in path]


def tcod(rows, start, goal):
    from tcod.path import CustomGraph, Pathfinder

    cost = uncut(rows).astype("int8")
    graph = CustomGraph(cost.shape)
    for jump in ALL_JUMPS:
        graph.add_edge(jump, 1, cost=cost)
    finder = Pathfinder(graph)
    finder.add_root(start)
    path = finder.path_to(goal).tolist()
    return path if len(path) > 1 else []


PEERS = {peer.__name__: peer for peer in (baseline, scipy, igraph, tcod)}


def main(name, file):
    with open(file) as stream:
        rows = stream.read().split()[1:]
    text = "".join(rows)
    path = PEERS[name](rows, divmod(text.find("@"), len(rows)), divmod(text.rfind("@"), len(rows)))
    grid = [bytearray(row, "ascii") for row in rows]
    for r, c in path:
        grid[r][c] = ord("@")
    print(b"\n".join(grid).decode() if path else "Impossible")


if __name__ == "__main__":
    main(*sys.argv[1:])
