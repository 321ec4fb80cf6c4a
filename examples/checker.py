#!/usr/bin/env python3
"""A checker for "The way a Knight" to upload to a judge. It needs only the standard library.

testlib, Eolymp:   checker.py INPUT OUTPUT [ANSWER]
                   exit 0 ok, 1 wrong answer, 2 wrong output format, 3 the jury's fault
Kattis, DOMjudge:  checker.py INPUT ANSWER FEEDBACK_DIR < OUTPUT
                   exit 42 accepted, 43 wrong, 3 the jury's fault
"""

import json
import os
import re
import sys

OK, WRONG, FORMAT, FAIL = range(4)
PREFIXES = ["ok", "wrong answer", "wrong output format", "FAIL"]
MOVES = [(r, c) for r in (-2, -1, 1, 2) for c in (-2, -1, 1, 2) if abs(r) != abs(c)]
MAX_BYTES = 16 * 2**20


def read(file):
    with open(file, "rb") as stream:
        return stream.read(MAX_BYTES + 1)


def lines_of(data):
    text = data.decode(json.detect_encoding(data), "replace").lstrip("\ufeff")
    return [
        line.rstrip(" \t") for line in re.split("\r\n?|\n", text.rstrip(" \t\r\n"), maxsplit=1001)
    ]


def is_grid(rows, n):
    return len(rows) == n and all(len(row) == n and set(row) <= set(".#@") for row in rows)


def cells(rows, symbols):
    return {(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x in symbols}


def distance(start, goal, allowed):
    """The fewest moves from start to goal through the allowed cells, or None."""
    layer, unseen, moves = {start}, allowed - {start}, 0
    while layer and goal not in layer:
        layer = {(r + dr, c + dc) for r, c in layer for dr, dc in MOVES} & unseen
        unseen -= layer
        moves += 1
    return moves if layer else None


def judge(board, output):
    start, goal = sorted(cells(board, "@"))
    fewest = distance(start, goal, cells(board, ".@"))
    if len(output) > MAX_BYTES:
        return FORMAT, "the output is more than 16 MiB"
    rows = lines_of(output)
    if rows == ["Impossible"]:
        return (OK, "there is no path") if fewest is None else (WRONG, "there is a path")
    if not is_grid(rows, len(board)):
        return FORMAT, f'expected {len(board)} rows of {len(board)} cells, or "Impossible"'
    marks = cells(rows, "@")
    if cells(rows, "#") != cells(board, "#") or not {start, goal} <= marks:
        return WRONG, "a cut cell or an endpoint has changed"
    if fewest is None:
        return WRONG, 'there is no path, so the answer is "Impossible"'
    if distance(start, goal, marks) is None:
        return WRONG, "the marks do not join the start to the goal"
    if len(marks) != fewest + 1:
        return WRONG, f"{len(marks)} marks, where a shortest path has {fewest + 1}"
    return OK, f"a shortest path of {fewest} moves"


def check(input_file, output, answer_file=None):
    size, *board = lines_of(read(input_file))
    if not is_grid(board, int(size)) or len(cells(board, "@")) != 2:
        raise ValueError("the input is not a board in the judge's format")
    if answer_file is not None and judge(board, read(answer_file))[0] != OK:
        raise ValueError("the jury's answer is wrong")
    return judge(board, output)


def main(args):
    if len(args) >= 3 and os.path.isdir(args[2]):
        code, reason = check(args[0], read(0), args[1])
        with open(os.path.join(args[2], "judgemessage.txt"), "w") as message:
            print(PREFIXES[code], reason, file=message)
        return 42 if code == OK else 43
    if len(args) not in (2, 3):
        raise ValueError("usage: checker.py INPUT OUTPUT [ANSWER]")
    code, reason = check(args[0], read(args[1]) if os.path.exists(args[1]) else b"", *args[2:])
    print(PREFIXES[code], reason, file=sys.stderr)
    return code


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (Exception, KeyboardInterrupt) as error:
        # Python's own exit code, 1, would blame the contestant.
        print(PREFIXES[FAIL], error, file=sys.stderr)
        sys.exit(FAIL)
