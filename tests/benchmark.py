"""Whole-process times and peak memory, printed as the tables of docs/performance.md.

Run by hand, on Linux: python tests/benchmark.py [targets] [scaling] [peers] [limits]

This process imports nothing heavy, because a child's peak memory starts from its parent's.
"""

import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

from peers import PEERS

KNIGHT = [str(Path(sys.executable).with_name("knight"))]
WITHOUT_LXML = [sys.executable, "-c", "import sys, cli; sys.modules['lxml'] = None; cli.main()"]
PEER = [sys.executable, str(Path(__file__).resolve().with_name("peers.py"))]
FLOOR = [sys.executable, "-c", "import networkx, click"]
# An installed program has its bytecode cached.
ENV = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def run(command, code=0, cap=None):
    """One run's cost. Its output is left in the file `output`."""
    limit = cap and (lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)))
    with open("output", "wb") as out, open("errors", "wb") as err:
        began = time.perf_counter()
        child = subprocess.Popen(command, stdout=out, stderr=err, env=ENV, preexec_fn=limit)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - began
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != code:
        sys.exit(f"{command} exited {child.returncode}: {Path('errors').read_text()}")
    return Cost(seconds, usage.ru_maxrss * 1024 / 1e6)


def compare(*commands, rounds):
    """Each command's median cost. They take turns, so that a slow spell hits them alike."""
    costs = [[run(command) for command in commands] for _ in range(rounds)]
    return [
        Cost(*map(statistics.median, zip(*runs, strict=True))) for runs in zip(*costs, strict=True)
    ]


@cache
def board(size, kind, seed=1):
    """A board's file. `far` and `near` have 20% of their cells cut; `open` and `walled` none."""
    name = f"{kind}-{size}-{seed}.in"
    if kind in ("maze", "impossible"):
        run(
            [
                *KNIGHT,
                "generate",
                f"--size={size}",
                f"--kind={kind}",
                "--density=0",
                f"--seed={seed}",
                "-o",
                name,
            ]
        )
        return name
    rng, density, last = random.Random(seed), 0.2 * (kind in ("far", "near")), size - 1
    grid = [bytearray(rng.choices(b".#", [1 - density, density], k=size)) for _ in range(size)]
    for r, c in ((1, 2), (2, 1)):
        grid[r][c] = ord(".")
        grid[last - r][last - c] = ord("#" if kind == "walled" else ".")
    ends = (size // 2 - 14, size // 2 + 14) if kind == "near" else (0, last)
    for end in ends:
        grid[end][end] = ord("@")
    Path(name).write_bytes(b"\n".join([b"%d" % size, *grid, b""]))
    return name


def arguments(command, size, kind):
    file = board(size, kind)
    if command == "generate":
        return [
            "generate",
            f"--size={size}",
            f"--kind={kind if kind in ('maze', 'impossible', 'open') else 'random'}",
            "--seed=1",
        ]
    if command == "check":
        run([*KNIGHT, file])
        os.replace("output", f"{file}.out")
        return ["check", file, f"{file}.out"]
    return [*command.split(), file]


def table(*headings):
    print()
    row(*headings)
    row(*["---"] * len(headings))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def targets():
    table("work", "knight", "against", "result", "target")
    many = [board(50, "far", seed) for seed in range(100)]
    for work, files, target in [
        ("50, corner to corner", [board(50, "far")], "1.25 x"),
        ("1,000, near goal", [board(1000, "near")], "1.5 x, under 100 MB"),
        ("100 files of 50", many, "6 x"),
    ]:
        ours, floor = compare([*KNIGHT, *files], FLOOR, rounds=21)
        row(work, ours, f"floor: {floor}", f"{ours.seconds / floor.seconds:.2f} x", target)
    file = board(500, "far")
    ours, plain = compare([*KNIGHT, file], [*PEER, "baseline", file], rounds=7)
    result = f"{plain.seconds / ours.seconds:.1f} x faster, {ours.megabytes / plain.megabytes:.0%}"
    row("500, corner to corner", ours, f"baseline: {plain}", result, "3.5 x faster, 25%")


def scaling():
    table("command", "sides", "small", "large", "time", "memory")
    for command in ("solve", "check", "explain", "generate", "draw", "export"):
        sizes = (95, 300) if command in ("draw", "export") else (316, 1000)
        small, large = compare(*([*KNIGHT, *arguments(command, n, "far")] for n in sizes), rounds=5)
        ratios = (f"{b / a:.1f} x" for a, b in zip(small, large, strict=True))
        row(f"`{command}`", "{:,} and {:,}".format(*sizes), small, large, *ratios)


def peers():
    table("board", "moves", "knight", *PEERS)
    for size in (50, 300, 1000):
        for kind in ("near", "far", "maze"):
            file = board(size, kind)
            commands = [[*KNIGHT, file], *([*PEER, name, file] for name in PEERS)]
            moves = set()
            for command in commands:
                run(command)
                moves.add(Path("output").read_bytes().count(b"@") - 1)
            if len(moves) != 1 or moves == {-1}:
                sys.exit(f"{file}: expected one number of moves from all, found {moves}")
            row(f"{size:,} {kind}", f"{moves.pop():,}", *compare(*commands, rounds=3))


def limits():
    kinds, cap = ("open", "maze", "impossible", "walled"), 2 * 10**9
    table("command", "side", *kinds, "one more: refused in")
    for label, program, command, size in [
        ("`solve`", KNIGHT, "solve", 1000),
        ("`solve --editorial`", KNIGHT, "solve --editorial", 1000),
        ("`check`", KNIGHT, "check", 1000),
        ("`explain --distances`", KNIGHT, "explain --distances", 1000),
        ("`generate`", KNIGHT, "generate", 1000),
        ("`draw --distances`", KNIGHT, "draw --distances", 300),
        ("`export` with lxml", KNIGHT, "export", 300),
        ("`export` without", WITHOUT_LXML, "export", 300),
    ]:
        costs = [run([*program, *arguments(command, size, kind)], cap=cap) for kind in kinds]
        past = board(size + 1, "open")
        words = {"generate": ["--size=1001"], "check": [past, past]}.get(command, [past])
        refusal = run([*program, *command.split(), *words], code=3 if command == "check" else 2)
        row(label, f"{size:,}", *costs, f"{refusal.seconds:.2f} s")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (targets, scaling, peers, limits)}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        run([*KNIGHT, "--version"])
        for name in sys.argv[1:] or parts:
            parts[name]()
