#!/usr/bin/env python3
"""A checker for "The way a Knight" to upload to a judge. It needs only the standard library.

testlib, Eolymp, DMOJ:  checker.py [--testset T] [--group G] INPUT OUTPUT [ANSWER [REPORT [-appes]]]
                        exit 0 ok, 1 wrong answer, 2 wrong output format, 3 the jury's fault
Kattis, DOMjudge:       checker.py INPUT ANSWER FEEDBACK_DIR < OUTPUT
                        exit 42 accepted, 43 wrong, 3 the jury's fault
"""

import html
import json
import os
import re
import sys

OK, WRONG, FORMAT, FAIL = range(4)
PREFIXES = ["ok", "wrong answer", "wrong output format", "FAIL"]
OUTCOMES = ["accepted", "wrong-answer", "presentation-error", "fail"]
MOVES = [(r, c) for r in (-2, -1, 1, 2) for c in (-2, -1, 1, 2) if abs(r) != abs(c)]
MAX_BYTES = 16 * 2**20
STDIN = 0
XML = '<?xml version="1.0" encoding="windows-1251"?><result outcome = "{}">{}</result>\n'


def read(file: "str | int") -> bytes:
    with open(file, "rb") as stream:
        return stream.read(MAX_BYTES + 1)


def lines_of(data: bytes) -> "list[str]":
    text = data.decode(json.detect_encoding(data), "replace").lstrip("\ufeff")
    return [
        line.rstrip(" \t") for line in re.split("\r\n?|\n", text.rstrip(" \t\r\n"), maxsplit=1001)
    ]


def is_grid(rows: "list[str]", n: int) -> bool:
    return len(rows) == n and all(len(row) == n and set(row) <= set(".#@") for row in rows)


def cells(rows: "list[str]", symbols: str) -> "set[tuple[int, int]]":
    return {(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x in symbols}


def distance(
    start: "tuple[int, int]", goal: "tuple[int, int]", allowed: "set[tuple[int, int]]"
) -> "int | None":
    """The fewest moves from start to goal through the allowed cells, or None."""
    layer = {start}
    unseen = allowed - {start}
    moves = 0
    while layer and goal not in layer:
        layer = {(r + dr, c + dc) for r, c in layer for dr, dc in MOVES} & unseen
        unseen -= layer
        moves += 1
    return moves if layer else None


def judge(board: "list[str]", output: bytes) -> "tuple[int, str]":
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


def check(
    input_file: str, output_file: "str | int", answer_file: "str | None" = None
) -> "tuple[int, str]":
    try:
        size, *board = lines_of(read(input_file))
        if not is_grid(board, int(size)) or len(cells(board, "@")) != 2:
            return FAIL, "the input is not a board in the judge's format"
        if answer_file is not None and judge(board, read(answer_file))[0] != OK:
            return FAIL, "the jury's answer is wrong"
        written = output_file == STDIN or os.path.exists(output_file)
        return judge(board, read(output_file) if written else b"")
    except (OSError, ValueError) as error:
        return FAIL, ascii(error)


def report(code: int, reason: str, as_xml: bool) -> bytes:
    """What testlib writes to a report file."""
    if not as_xml:
        return reason.encode()
    return XML.format(OUTCOMES[code], html.escape(reason)).encode("ascii", "xmlcharrefreplace")


def for_kattis(input_file: str, answer_file: str, feedback: str) -> int:
    has_answer = not os.path.exists(answer_file) or read(answer_file).strip()
    code, reason = check(input_file, STDIN, answer_file if has_answer else None)
    with open(os.path.join(feedback, "judgemessage.txt"), "w") as message:
        print(PREFIXES[code], reason, file=message)
    return {OK: 42, FAIL: FAIL}.get(code, 43)


def for_testlib(args: "list[str]") -> int:
    files = []
    as_xml = False
    words = iter(args)
    for word in words:
        if word in ("--testset", "--group"):
            next(words)
        elif word.lower() == "-appes":
            as_xml = True
        else:
            files.append(word)
    named = [os.environ.get(name, "") for name in ("INPUT_FILE", "OUTPUT_FILE", "ANSWER_FILE")]
    if os.environ.get("EOLYMP") and all(named):
        files[:3] = named  # Its legacy checkers get the last two the other way round.
    if not 2 <= len(files) <= 4:
        raise ValueError("usage: checker.py INPUT OUTPUT [ANSWER [REPORT [-appes]]]")
    if len(files) == 4 and os.path.realpath(files[3]) in map(os.path.realpath, files[:3]):
        raise ValueError("the report would overwrite an input")
    code, reason = check(*files[:3])
    if len(files) == 4:
        with open(files[3], "wb") as stream:
            stream.write(report(code, reason, as_xml))
    print(PREFIXES[code], reason, file=sys.stderr)
    print(PREFIXES[code], reason, end="")  # DMOJ shows the student only this.
    return code


if __name__ == "__main__":
    try:
        is_kattis = len(sys.argv) > 3 and os.path.isdir(sys.argv[3])
        sys.exit(for_kattis(*sys.argv[1:4]) if is_kattis else for_testlib(sys.argv[1:]))
    except (Exception, KeyboardInterrupt) as error:
        # Python's own exit code, 1, would blame the contestant.
        print(PREFIXES[FAIL], error, file=sys.stderr)
        sys.exit(FAIL)
