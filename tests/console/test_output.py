"""Writing with `-o`: nothing is lost, whatever goes wrong."""

import errno
import os
import stat
import sys
from pathlib import Path

import pytest
from boards import SAMPLE, SAMPLE_TEXT, empty

from solver import solve, to_svg

PICTURE = to_svg(solve(SAMPLE))
posix = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX files")
both_commands = pytest.mark.parametrize("command", ["draw", "export"])


@both_commands
def test_a_file_gets_what_standard_output_would(knight, command):
    knight(command, "-o", "out", stdin=str(empty(3)))
    assert knight(command, "board.in", "-o", "out") == (0, "", "")
    assert Path("out").read_bytes().decode() == knight(command, "board.in").out
    assert sorted(os.listdir()) == ["board.in", "out"]


@both_commands
@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("nowhere/out", "No such file or directory"),
        ("nowhere/", ""),
        (".", ""),
        ("./board.in", "this is an input too"),
        ("out.PNG", "cannot write .png"),
        ("out.xls", "cannot write .xls"),
        ("out.ods", "cannot write .ods"),
    ],
)
def test_a_bad_output_name(knight, command, output, message):
    code, out, err = knight(command, "board.in", "-o", output)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"knight: {output}: {message}")
    assert os.listdir() == ["board.in"]
    assert Path("board.in").read_text() == SAMPLE_TEXT


def test_another_format_is_refused_with_a_way_to_convert(knight):
    assert "rsvg-convert" in knight("draw", "board.in", "-o", "out.pdf").err


@pytest.mark.parametrize("command", ["draw", "export", "explain"])
def test_a_bad_board_gets_the_message_that_solve_gives(knight, command):
    assert knight(command, stdin="5000\n@") == knight("solve", stdin="5000\n@")


@both_commands
def test_a_board_past_the_limit_is_refused_unsolved(knight, command, monkeypatch):
    monkeypatch.delattr("networkx.shortest_path")
    code, _, err = knight(command, stdin=str(empty(301)))
    assert code == 2
    assert "limit for pictures and GraphML is 300" in err


@pytest.mark.parametrize(
    ("error", "result"),
    [
        (OSError(errno.ENOSPC, "No space left"), (2, "", "knight: out.svg: No space left\n")),
        (KeyboardInterrupt(), (130, "", "")),
    ],
)
def test_a_failed_write_leaves_the_old_file_whole(knight, monkeypatch, error, result):
    def fail(descriptor):
        raise error

    Path("out.svg").write_text("<svg>old</svg>")
    monkeypatch.setattr(os, "fsync", fail)
    assert knight("draw", "board.in", "-o", "out.svg") == result
    assert Path("out.svg").read_text() == "<svg>old</svg>"
    assert sorted(os.listdir()) == ["board.in", "out.svg"]


@posix
def test_a_link_and_its_files_permissions_survive(knight):
    Path("real.svg").touch(0o640)
    Path("link.svg").symlink_to("real.svg")
    knight("draw", "board.in", "-o", "link.svg")
    assert Path("real.svg").read_text() == PICTURE
    assert stat.S_IMODE(os.stat("real.svg").st_mode) == 0o640


@posix
def test_a_fifo_is_written_to(knight):
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        knight("draw", "board.in", "-o", "pipe")
        assert reader.read() == PICTURE
    assert Path("pipe").is_fifo()


@posix
def test_dev_stdout_is_written_to_even_when_it_is_a_file(knight):
    os.write(1, b"before\n")
    assert knight("draw", "board.in", "-o", "/dev/stdout").out == "before\n" + PICTURE
