"""Whole-process times and peak memory, printed as the tables of docs/performance.md.

Run by hand, on Linux: python tests/benchmark.py [peers] [limits] [judging] [classes]

This process imports nothing heavy, because a child's peak memory starts from its parent's.
"""

import multiprocessing
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from peers import PEERS

ROOT = Path(__file__).resolve().parents[1]
KNIGHT = [str(Path(sys.executable).with_name("knight"))]
WITHOUT_LXML = [sys.executable, "-c", "import sys, cli; sys.modules['lxml'] = None; cli.main()"]
PEER = [sys.executable, str(Path(__file__).resolve().with_name("peers.py"))]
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
def board(size, kind):
    """A board's file. `far` and `near` have 20% of their cells cut; `open` and `walled` none."""
    name = f"{kind}-{size}.in"
    if kind in ("maze", "impossible"):
        run(
            [
                *KNIGHT,
                "generate",
                f"--size={size}",
                f"--kind={kind}",
                "--density=0",
                "--seed=1",
                "-o",
                name,
            ]
        )
        return name
    rng, density, last = random.Random(1), 0.2 * (kind in ("far", "near")), size - 1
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


def peers():
    table("board", "moves", "knight", *PEERS, "ratio")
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
            ours, baseline, *compiled = commands
            [slow] = compare(baseline, rounds=3)
            knight, *others = compare(ours, *compiled, rounds=15 if size < 1000 else 9)
            ratio = knight.seconds / min(cost.seconds for cost in others)
            row(f"{size:,} {kind}", f"{moves.pop():,}", knight, slow, *others, f"{ratio:.2f}")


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
        ("`draw --animate`", KNIGHT, "draw --animate", 300),
        ("`export` with lxml", KNIGHT, "export", 300),
        ("`export` without", WITHOUT_LXML, "export", 300),
    ]:
        costs = [run([*program, *arguments(command, size, kind)], cap=cap) for kind in kinds]
        past = board(size + 1, "open")
        words = {"generate": ["--size=1001"], "check": [past, past]}.get(command, [past])
        refusal = run([*program, *command.split(), *words], code=3 if command == "check" else 2)
        row(label, f"{size:,}", *costs, f"{refusal.seconds:.2f} s")


def judging():
    right, wrong = sorted(ROOT.glob("tests/solutions/*")), ROOT / "examples/wrong.py"
    table("work", "time, and the largest process's memory")
    row(
        "`stress` on a right C source: two builds and 1,000 boards",
        run([*KNIGHT, "stress", right[0]]),
    )
    row("`stress` on `examples/wrong.py`", run([*KNIGHT, "stress", wrong], code=1))
    for count in (8, 80):
        os.mkdir(f"class-{count}")
        for number in range(count):
            file = [*right, wrong][number % 8]
            shutil.copy(file, f"class-{count}/{number}{file.suffix}")
        cost = run([*KNIGHT, "grade", "--students", f"class-{count}"])
        row(f"`grade --students` on {count} students, in eight languages", cost)
    command = [*KNIGHT, "grade", "--students", "class-8"]
    inside, outside = compare(command, [*command, "--no-sandbox"], rounds=5)
    table("8 students in the sandbox", "with `--no-sandbox`", "ratio")
    row(inside, outside, f"{inside.seconds / outside.seconds:.2f}")


def classes():
    """Each student has a virtual environment of 1,500 files, and nothing to run."""
    table("students", "files in the zip", "time and memory", "times as long as 6")
    costs = {}
    for count in (6, 60, 300):
        # In another process, or this one's peak would be every child's.
        writer = multiprocessing.Process(target=write_class, args=(f"{count}.zip", count))
        writer.start()
        writer.join()
        costs[count] = run([*KNIGHT, "grade", "--students", f"{count}.zip"], code=2)
        row(
            count,
            f"{1500 * count:,}",
            costs[count],
            f"{costs[count].seconds / costs[6].seconds:.1f}",
        )


def write_class(file, count):
    names = ["pyvenv.cfg", *(f"lib/package{n // 30}/module{n}.py" for n in range(1499))]
    with zipfile.ZipFile(file, "w") as archive:
        for number, name in product(range(count), names):
            archive.writestr(f"Student_{number + 1}_assignsubmission_file/venv/{name}", "")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peers, limits, judging, classes)}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        run([*KNIGHT, "--version"])
        for name in sys.argv[1:] or parts:
            parts[name]()
