"""A backend of networkx must not change what depends on the order of the moves."""

import os
import subprocess
import sys

import pytest
import reference
from boards import SAMPLE
from classes import save
from programs import KNIGHT

from solver import to_svg

# As nx-cugraph does, it ignores the order of neighbours, and declines if it is given them.
BACKEND = """
def convert_from_nx(graph, *_, **__):
    return graph

def convert_to_nx(result, **_):
    return result

def can_run(name, args, kwargs):
    return not any(map(callable, [*args, *kwargs.values()]))

def bfs_edges(G, source, *_, **__):
    queue = [source]
    for parent in queue:
        for cell in reversed(list(G[parent])):
            if cell not in queue:
                queue.append(cell)
                yield parent, cell

generic_bfs_edges = bfs_edges
"""


@pytest.fixture
def with_backend(folder):
    save(
        {
            "backwards.py": BACKEND,
            "backwards-1.dist-info/METADATA": "Name: backwards\nVersion: 1",
            "backwards-1.dist-info/entry_points.txt": "[networkx.backends]\nbackwards = backwards",
        }
    )
    path = os.pathsep.join(filter(None, [str(folder), os.getenv("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": path, "NETWORKX_AUTOMATIC_BACKENDS": "backwards"}
    return lambda *command: subprocess.check_output(command, env=environment, text=True)


def test_the_editorials_search_keeps_its_order(with_backend):
    probe = "import networkx as nx; print(*nx.bfs_edges(nx.star_graph(2), 0))"
    assert with_backend(sys.executable, "-c", probe) == "(0, 2) (0, 1)\n"
    answer = with_backend(*KNIGHT, "--editorial", "board.in")
    assert answer == reference.editorial_answer(SAMPLE.rows)
    film = with_backend(*KNIGHT, "draw", "--animate", "--no-path", "board.in")
    assert film == to_svg(SAMPLE, animate=True, path=())
