"""The manual is run, so that it cannot drift from the product."""

import doctest
import json
import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import reference
from boards import EXAMPLES, ROOT, SAMPLE, SAMPLE_ANSWER, SAMPLE_TEXT, boards
from classes import RIGHT, save, zipped
from hypothesis import given, settings

import cli
import solver
from solver.problem.cases import corner_cases

PAGES = {
    file: file.read_text(encoding="utf-8") for file in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
README = PAGES[ROOT / "README.md"]


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


_WAY_BACK = PAGES[ROOT / "docs/api.md"].partition("### Back from the export")[2]
_NAMES = ["networkx", "igraph", "communities", "edges", "rustworkx", "array"]
RECIPES = dict(zip(_NAMES, blocks(_WAY_BACK, "pycon"), strict=True))


def pages_with(language):
    pages = sorted(file for file, text in PAGES.items() if blocks(text, language))
    return pytest.mark.parametrize("page", pages, ids=lambda file: file.name)


@pytest.fixture
def _clone(folder):
    shutil.copytree(EXAMPLES, "examples")


def without_measures(text):
    return re.sub(r"took [\d.]+ s|was \d+ MB|with python[\d.]*|There is no sandbox.*\n", "", text)


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@pytest.mark.usefixtures("_clone")
@pages_with("console")
def test_shell_examples(page):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for example in re.split(r"(?m)^\$ ", "".join(blocks(PAGES[page], "console")))[1:]:
        command, _, expected = example.partition("\n")
        shown = subprocess.run(
            f"({command}) 2>&1", shell=True, env=env, stdout=subprocess.PIPE, text=True
        ).stdout
        assert without_measures(shown) == without_measures(expected), command


@pytest.mark.usefixtures("_clone")
@pages_with("pycon")
def test_python_examples(page):
    absent = [] if find_spec("rustworkx") else [RECIPES["rustworkx"]]  # Wine cannot load it.
    source = "\n".join(block for block in blocks(PAGES[page], "pycon") if block not in absent)
    test = doctest.DocTestParser().get_doctest(source, {}, page.name, None, None)
    assert doctest.DocTestRunner().run(test).failed == 0


def test_the_saved_pictures_are_those_of_the_examples():
    names = {"to_svg": solver.to_svg, "nx": nx, "board": SAMPLE, "solution": solver.solve(SAMPLE)}
    names["graph"] = solver.move_graph(SAMPLE)
    [block] = [b for b in blocks(PAGES[ROOT / "docs/api.md"], "pycon") if "lecture =" in b]
    exec(doctest.script_from_examples(block), names)
    for name in ("lecture", "named"):
        assert (ROOT / f"docs/{name}.svg").read_text() == names[name]


def following(*recipes, board, graph=None, array=None):
    """The names that these recipes leave, for this board in place of the page's own."""
    solver.write_graphml(solver.solve(board), "board.graphml", graph=graph)
    names = {"board": board, "graph": solver.move_graph(board), "array": array}
    names |= {"nx": nx, "to_svg": solver.to_svg}
    for line in doctest.DocTestParser().get_examples("".join(map(RECIPES.get, recipes))):
        if not line.source.startswith("array ="):
            exec(line.source, names)
    return names


def on_boards(check):
    settings(max_examples=25)(given(boards(12).filter(lambda board: board.cuts))(check))()


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("recipe", ["networkx", "igraph", "array"])
def test_a_way_back_puts_each_value_on_its_own_cell(recipe):
    @on_boards
    def check(board):
        cells = reference.cells_with(board.rows, ".@")
        degrees = {cell: len(reference.neighbours(board.rows, cell)) for cell in cells}
        sides = range(board.size)
        array = np.array([[degrees.get((row, col), -1) for col in sides] for row in sides])
        values = following(recipe, board=board, array=array)["values"]
        assert dict(values) == degrees
        assert solver.to_svg(board, values=values) == solver.to_svg(board, values=degrees)


@pytest.mark.usefixtures("folder")
def test_igraphs_communities_and_edges_come_back_on_their_own_cells():
    @on_boards
    def check(board):
        names = following("igraph", "communities", "edges", board=board)
        graph, groups, edges = names["graph"], names["values"], names["edges"]
        assert nx.community.is_partition(graph, groups)
        assert all(group <= nx.node_connected_component(graph, min(group)) for group in groups)
        loads = nx.edge_betweenness_centrality(graph, normalized=False)
        assert {frozenset(pair): load for pair, load in edges.items()} == pytest.approx(
            {frozenset(pair): load for pair, load in loads.items()}
        )
        assert f"0 ({len(groups[0])} cell" in solver.to_svg(board, values=groups, edges=edges)


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("is_directed", [False, True])
def test_the_way_back_from_rustworkx(is_directed):
    @on_boards
    def check(board):
        graph = solver.move_graph(board)
        tree = nx.bfs_tree(graph, board.start) if is_directed else None
        values = following("rustworkx", board=board, graph=tree)["values"]
        assert values == pytest.approx(nx.betweenness_centrality(tree or graph))


@pytest.mark.usefixtures("folder")
def test_the_recipe_for_an_array_refuses_a_matrix_of_nodes():
    with pytest.raises(AssertionError):
        following("array", board=SAMPLE, array=nx.to_numpy_array(solver.move_graph(SAMPLE)))


def test_the_first_screen_shows_what_the_product_gives(knight):
    file = re.search(r"\.venv/bin/knight (\S+)", README)[1]
    lines = blocks(README, "text")[0].splitlines()[1:]
    assert [line[:5] for line in lines] == (ROOT / file).read_text().split() == SAMPLE_TEXT.split()
    assert (
        [line[11:] for line in lines[1:]]
        == knight(ROOT / file).out.split()
        == SAMPLE_ANSWER.split()
    )
    assert (ROOT / "docs/sample.svg").read_text() == solver.to_svg(
        solver.solve(SAMPLE), animate=True
    )


def test_the_suites_size_is_stated_rightly():
    counts = re.findall(r"[Ww]rites (\d+) inputs", "".join(PAGES.values()))
    assert counts == [str(len(corner_cases(0)))]


@pytest.mark.parametrize("name", cli.main.commands)
def test_every_command_and_option_is_documented(name):
    manual = "".join(PAGES.values())
    section = re.search(rf"^## {name}\n(.*?)(?=^## |\Z)", manual, re.MULTILINE | re.DOTALL)[1]
    flags = [param.opts[0] for param in cli.main.commands[name].params]
    assert [flag for flag in flags if flag.startswith("-") and flag not in section] == []


@pytest.mark.parametrize("name", cli.main.commands)
def test_every_option_that_is_documented_exists(name):
    manual = "".join(PAGES.values())
    section = re.search(rf"^## {name}\n(.*?)(?=^##|\Z)", manual, re.MULTILINE | re.DOTALL)[1]
    shown = " ".join(re.findall(r"(?m)^`knight .*`$|^\| `-.*?\|", section))
    flags = {flag for param in cli.main.commands[name].params for flag in param.opts}
    assert shown
    assert set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", shown)) <= flags


def test_every_public_name_is_documented():
    page = PAGES[ROOT / "docs/api.md"]
    assert [name for name in solver.__all__ if f"`{name}" not in page] == []


def test_every_link_leads_somewhere():
    for file, text in PAGES.items():
        for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
            target = (file.parent / path).resolve() if path else file
            assert target.exists(), (file, path)
            headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(target, ""))
            assert anchor in ["", *(h.lower().replace(" ", "-") for h in headings)], (file, anchor)


@pytest.mark.skipif(not shutil.which("unzip") or sys.platform == "win32", reason="needs unzip")
def test_marking_one_student_again_runs_no_other(knight):
    section = PAGES[ROOT / "docs/teachers.md"].partition("### Marking one student again")[2]
    unpack, mark, *_ = blocks(section, "sh")
    entries = [f"Two Modules_{n}_assignsubmission_file/a.py" for n in (102, 103, 1020)]
    save({"download.zip": zipped(dict.fromkeys(entries, RIGHT))})
    for number in ("102", "103"):
        subprocess.run(unpack.replace("102", number), shell=True, check=True, capture_output=True)
        words = mark.replace("102", number).split()[1:]
        assert json.loads(knight(*words, "--boards", "board.in", "--json").out)["id"] == int(number)
