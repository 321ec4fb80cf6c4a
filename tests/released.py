"""What a release does, as data. `test_released.py` holds every later version to it.

To record a release, install it and run: python tests/released.py > tests/released.json
"""

import hashlib
import inspect
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import networkx as nx

import cli
import solver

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
    b"@ #\n\n# @\n  \n",
    b'3,,\n"@",".","."\n.;.;@\n.\t.\t.\n,,\n',
    b",,,\n,@,.,.\n,.,.,@\n,.,.,.\n",
    b"3\n@,,.,,.\n.,,.,,@\n.,,.,,.\n",
    b"2,,\n#,#,\n@,@,\n,,\n",
    b"@#\n  # @\n",
]
COMMANDS = [
    "board.in",
    "solve --editorial board.in board.in",
    "solve --json board.in",
    "solve missing.in",
    "slove",
    "explain junk",
    "draw board.in -o board.png",
    "draw board.in -o board.ods",
    "export board.in -o board.xls",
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
            nodes = [list(graph.nodes(data=key)) for key in [*NODE_ATTRIBUTES, "value"]]
            edges = sorted((sorted(ends), on) for *ends, on in graph.edges(data="on_path"))
            yield name, digest((nodes, edges))


def files(folder):
    for data in FILES:
        yield repr(data), " ".join(solver.parse_board(data).rows)


def signatures(folder):
    for name in set(solver.__all__) - {"Cell", "BoardError"}:
        for argument in inspect.signature(getattr(solver, name)).parameters.values():
            default = "required" if argument.default is argument.empty else repr(argument.default)
            yield f"{name}({argument.name})", f"{argument.kind.name} {default}"


def flags(folder):
    for name, command in cli.main.commands.items():
        for option in command.params:
            for flag in option.opts if option.param_type_name == "option" else []:
                yield f"{name} {flag}", 0 if option.is_flag else option.nargs


def knight(folder, words):
    command = [sys.executable, cli.__file__, *words.split()]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return done.returncode, done.stdout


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


PARTS = [solutions, graphml, files, signatures, flags, commands, suite]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record = {part.__name__: dict(part(Path(scratch))) for part in PARTS}
    print(json.dumps(record, indent=1, sort_keys=True))
