import re

import nbclient
import nbformat
import networkx as nx
from boards import EXAMPLES


def outputs(notebook):
    """What each code cell printed, and the value that it showed."""
    return [
        ("".join(o.get("text", "") for o in cell.outputs), cell.outputs[-1].get("data"))
        for cell in notebook.cells
        if cell.cell_type == "code"
    ]


def test_a_real_kernel_gives_the_saved_outputs(tmp_path):
    notebook = nbformat.read(EXAMPLES / "explore.ipynb", as_version=4)
    saved = outputs(notebook)
    nbclient.execute(notebook, cwd=str(tmp_path), timeout=120)
    assert outputs(notebook) == saved
    assert sum("image/svg+xml" in (data or {}) for _, data in saved) == 5
    assert "betweenness" in nx.read_graphml(tmp_path / "explore.graphml").nodes["r0c0"]
    assert re.findall(r"\d+", saved[-1][0]) == ["6", "6", "16", "108"]
