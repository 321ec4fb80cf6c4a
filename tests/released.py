"""What the docs promise, as data. `test_released.py` holds every version to the record.

To add to the record, run: python tests/released.py. Its diff must change no entry that is there.
A release that begins a new format of pickles saves `pickled()` as the next `format-N.pickle`.
"""

import hashlib
import io
import json
import math
import os
import tempfile
import xml.etree.ElementTree as ET
from contextlib import redirect_stdout
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
from boards import DETOUR
from pictures import Seen
from programs import FLAG

import cli
import solver

RELEASES = Path(__file__).with_name("releases")
SAMPLE = "5\n@..@.\n..##.\n.....\n.....\n.....\n"
TITLES = [
    "1.",
    "## Input",
    "Test 12...",
    "Case 1: @..@",
    "From: user2@...",
    "> ...",
    "> @..@.\nis the first row of",
    "`@` `.` `#`",
    "\u3002\u3002\u3002\n\uff03\uff03\uff03",
    "@",
    "3 for the win",
    "1\nA",
    "1064\n2\n-3",
    "Test 3 me@a.b @me",
]
FILES = [
    *(f"{title}\n{SAMPLE}".encode() for title in TITLES),
    *(SAMPLE.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
    f"Пример 2\n{SAMPLE}".encode("cp1251"),
    ("\xa0" + SAMPLE.replace("...", "…")).encode("cp1252"),
    b"003 @.. ..@ ...\x1a",
    b"3@....@\r...",
    b"2 @@\n..",
    b'3,,\n"@",".","."\n.;.;@\n.\t.\t.\n,,\n',
    b",,,\n,@,.,.\n,.,.,@\n,.,.,.\n",
    b"3\n@,,.,,.\n.,,.,,@\n.,,.,,.\n",
    b"2,,\n#,#,\n@,@,\n,,\n",
]
COMMANDS = [
    "board.in",
    "solve --editorial board.in board.in",
    "solve --json board.in",
    "solve missing.in",
    "slove",
    "explain junk",
    "draw board.in -o board.png",
    "export board.in -o board.in",
    "check board.in answer",
    "check board.in wrong answer",
    "check board.in junk",
    "check board.in answer wrong",
    "validate board.in",
    "validate junk",
    "generate --size 9 --kind maze --seed 3",
    "generate --size 2 --kind maze",
    "generate --density 2",
    "stress --timeout 0 -- x",
    "stress -- no-such-program",
]
NODE_ATTRIBUTES = ["row", "col", "label", "x", "y", "size", "color", "role", "distance", "step"]


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def generated():
    for kind in ("random", "open", "maze", "impossible"):
        for size in (3, 5, 8, 21, 50):
            for seed in (0, 1):
                yield f"{kind} {size} {seed}", solver.generate_board(size, kind=kind, seed=seed)


def solutions(folder):
    for name, board in generated():
        found, editorial = solver.solve(board), solver.solve(board, editorial=True)
        facts = str(board), found.path, editorial.path, list(found.distances.items())
        yield name, f"{found.moves} moves, {found.path_count} paths, {digest(facts)}"


def graphml(folder):
    for name, board in generated():
        if board.size <= 8:
            solver.write_graphml(board, folder / "g", values={board.goal: 0.5})
            graph = nx.read_graphml(folder / "g")
            places = {n: (d["role"] != "open", d["row"], d["col"]) for n, d in graph.nodes.items()}
            order = sorted(graph, key=places.get)
            keys = [*NODE_ATTRIBUTES, "value"]
            nodes = [[(node, graph.nodes[node].get(key)) for node in order] for key in keys]
            edges = sorted((sorted(ends), on) for *ends, on in graph.edges(data="on_path"))
            yield name, digest((nodes, edges))


def graphml_order(folder):
    for name, board in generated():
        if board.size == 8:
            solver.write_graphml(board, folder / "g")
            root = ET.parse(folder / "g")
            nodes = [node.get("id") for node in root.iterfind(".//{*}node")]
            edges = [sorted(edge.attrib.values()) for edge in root.iterfind(".//{*}edge")]
            yield name, digest((nodes, edges))


def graphml_ends(folder):
    """Which end of each edge is the source, with and without a value on edges."""
    for name, board in generated():
        if board.size == 8:
            signed = {"net": dict.fromkeys(solver.move_graph(board).edges, -1)}
            for kind, attributes in {"plain": None, "signed": signed}.items():
                solver.write_graphml(board, folder / "g", attributes=attributes)
                edges = ET.parse(folder / "g").iterfind(".//{*}edge")
                yield f"{name} {kind}", digest([edge.get("source") for edge in edges])


def keys_of_lines(folder):
    """What the key names, without its counts."""
    board = solver.parse_board(SAMPLE)
    a, b, c, d = solver.solve(board).path[:4]
    pictures = {
        "gaps": {"edges": {(a, b): None, (b, c): math.inf, (c, d): -math.inf}},
        "masked": {"edges": {(a, b): np.ma.masked, (b, c): pd.NaT, (c, d): 1}},
        "groups": {"edges": {"tree": [(b, a), (c, d)], "way": [a, b, c]}},
        "scale": {"edges": {(a, b): 0, (b, c): 9}, "scale": (1, 5)},
    }
    for name, options in pictures.items():
        words = Seen(board, **options).caption()
        yield name, sorted(text.partition(" (")[0] for text in words[words.index("cut") + 1 :])


def files(folder):
    for data in FILES:
        yield repr(data), " ".join(solver.parse_board(data).rows)


def graphml_keys(folder):
    board = solver.parse_board(SAMPLE)
    solver.write_graphml(board, folder / "g", values={(0, 0): 1}, attributes={"a b": {(0, 0): 0.5}})
    for key in ET.parse(folder / "g").findall("{*}key"):
        yield key.get("id"), " ".join(map(key.get, ["for", "attr.name", "attr.type"]))


def knight(folder, words):
    here = os.getcwd()
    os.chdir(folder)
    out = io.TextIOWrapper(io.BytesIO(), "utf-8")
    try:
        with redirect_stdout(out):
            cli.main(words.split(), prog_name="knight")
    except SystemExit as stop:
        return stop.code, out.buffer.getvalue().decode()
    finally:
        os.chdir(here)


def commands(folder):
    answer = "@..@.\n..##.\n.@..@\n..@..\n@....\n"
    texts = {"board.in": SAMPLE, "answer": answer, "wrong": "Impossible", "junk": "?"}
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode())
    for words in COMMANDS:
        yield words, "exit {}: {}".format(*knight(folder, words))


def suite(folder):
    for seed in (0, 5):
        knight(folder, f"suite {seed} --seed {seed}")
        for file in (folder / str(seed)).glob("*.in"):
            both = file.read_bytes(), file.with_suffix(".out").read_bytes()
            yield f"{seed}/{file.stem}", digest(both)


def judging(folder):
    """The values in the JSON, and the places of the sheet's columns."""
    (folder / "board.in").write_text(SAMPLE)
    (folder / "no.py").write_text("print('Impossible')")
    for words in ("stress --runs 1 --json no.py", "grade --boards board.in --json -o m.csv no.py"):
        code, out = knight(folder, " ".join([words, *FLAG]))
        yield words, code
        for key, value in json.loads(out).items():
            # A review's wording is no promise.
            yield f"{words}: {key}", value is not None if key == "review" else value
    heading = (folder / "m.csv").read_text("utf-8-sig").splitlines()[0]
    yield from ((f"column {index}", name) for index, name in enumerate(heading.split(",")))


def pickled():
    """Boards and solutions, fresh and with all that they cache."""
    board, split = solver.parse_board(SAMPLE), solver.parse_board("3 @#. ... .#@")
    used = solver.solve(solver.parse_board(SAMPLE))
    for value in (used, used.board):
        for name in dir(value):
            getattr(value, name, None)
    return {
        "board": board,
        "used": used,
        "editorial": solver.solve(board, editorial=True),
        "impossible": solver.solve(split),
        "detour": solver.Solution(board, DETOUR),
    }


PARTS = [
    solutions,
    graphml,
    graphml_keys,
    graphml_order,
    graphml_ends,
    keys_of_lines,
    files,
    commands,
    suite,
    judging,
]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record = {part.__name__: dict(part(Path(scratch))) for part in PARTS}
    text = json.dumps(record, indent=1, sort_keys=True) + "\n"
    (RELEASES / "promised.json").write_bytes(text.encode())
