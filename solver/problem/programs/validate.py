#!/usr/bin/env python3
"""An input validator for "The way a Knight": exit 42 for a valid standard input, and else 43."""

import re
import sys


def fault(data: bytes) -> "str | None":
    """What is wrong with an input file's bytes, or None."""
    size, _, rows = data.partition(b"\n")
    n = int(size) if re.fullmatch(b"[1-9][0-9]?", size) else 0
    if not 2 <= n <= 50:
        return "the first line is not a size from 2 to 50"
    if not re.fullmatch(rb"([.#@]{%d}\n){%d}" % (n, n), rows):
        return f"the size is not followed by just {n} lines of {n} cells, each ending in LF"
    if data.count(b"@") != 2:
        return "there are not exactly two marks (@)"
    return None


if __name__ == "__main__":
    reason = fault(sys.stdin.buffer.read())
    if reason:
        print(reason, file=sys.stderr)
    sys.exit(43 if reason else 42)
