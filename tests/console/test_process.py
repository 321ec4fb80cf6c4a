"""The real command in a process of its own, with real pipes and terminals."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

import pytest
from boards import SAMPLE_ANSWER, SAMPLE_TEXT
from programs import KNIGHT, default_signals

pytestmark = [
    pytest.mark.usefixtures("folder"),
    pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX pipes and terminals"),
]


def run(*args, env=(), **options):
    options = {"stdout": PIPE, "stderr": PIPE, **options}
    done = subprocess.run([*KNIGHT, *args], env=os.environ | dict(env), timeout=60, **options)
    return done.returncode, done.stdout, done.stderr


def on_a_terminal(*args, env=()):
    """All that the command shows on a terminal."""
    screen, terminal = os.openpty()
    env = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | dict(env)
    shown = b""
    with subprocess.Popen([*args], stdin=terminal, stdout=terminal, stderr=terminal, env=env):
        os.close(terminal)
        with suppress(OSError):  # Linux ends a terminal's output with EIO.
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return shown.decode()


def test_a_pipe():
    assert run(input=SAMPLE_TEXT.encode("utf-16")) == (0, SAMPLE_ANSWER.encode(), b"")


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("args", [["board.in"], ["-h"]])
def test_a_closed_pipe_is_silent(args, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    assert run(*args, stdout=writer, env={"PYTHONUNBUFFERED": unbuffered}) == (141, None, b"")
    os.close(writer)


def test_a_pipe_that_closes_half_way():
    Path("large.in").write_text("1000\n@" + "." * 1001 + "@" + "." * (10**6 - 1003))
    env = os.environ | {"PYTHONUNBUFFERED": "1"}
    with subprocess.Popen([*KNIGHT, "large.in"], stdout=PIPE, stderr=PIPE, env=env) as process:
        process.stdout.read(1)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk():
    with open("/dev/full", "wb") as full:
        result = run("board.in", stdout=full, env={"PYTHONUNBUFFERED": ""})
    assert result == (2, None, b"knight: <stdout>: No space left on device\n")


@pytest.mark.parametrize(("descriptor", "stream"), [(0, b"input"), (1, b"output")])
def test_a_closed_stream(descriptor, stream):
    code, _, err = run(input=SAMPLE_TEXT.encode(), preexec_fn=lambda: os.close(descriptor))
    assert code == 2
    assert err.endswith(b"standard " + stream + b" is closed\n")


def test_an_endless_pipe():
    with subprocess.Popen(["yes"], stdout=PIPE) as yes:
        code, out, err = run(stdin=yes.stdout)
    assert (code, out) == (2, b"")
    assert b"16 MiB" in err


@pytest.mark.parametrize(
    "env",
    [{"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}, {"PYTHONIOENCODING": "cp437"}],
)
def test_a_locale_that_is_not_utf_8(env):
    Path("кінь.in").write_bytes(f"Кінь\n{SAMPLE_TEXT}".encode())
    Path("помилка.in").write_bytes("2\n@ж\n".encode())
    code, out, err = run("кінь.in", "помилка.in", env=env)
    assert code == 2
    assert out.endswith(b".in <==\n" + SAMPLE_ANSWER.encode())
    assert err.endswith(b":2:2: found U+0436 (CYRILLIC SMALL LETTER ZHE), expected . # or @\n")


def test_ctrl_c():
    command = [*KNIGHT, "board.in", "-"]
    with subprocess.Popen(
        command, stdin=PIPE, stdout=PIPE, stderr=PIPE, preexec_fn=default_signals
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (-signal.SIGINT, b"")


def test_a_process_of_our_own_spares_the_collector():
    report = "atexit.register(lambda: print(gc.get_threshold()[0], gc.get_freeze_count() > 10_000))"
    command = [sys.executable, "-c", f"import atexit, gc; {report}; import cli; cli.run()"]
    done = subprocess.run([*command, "board.in"], capture_output=True, text=True)
    assert done.stdout == f"{SAMPLE_ANSWER}500000 True\n"


def test_bare_knight_on_a_terminal_shows_help():
    assert on_a_terminal(*KNIGHT).startswith("Usage: knight")


def test_long_work_shows_on_a_terminal_and_is_wiped():
    code = "import time, solver.console.streams as t\nwith t.working('Busy'): time.sleep(1.5)"
    shown = on_a_terminal(sys.executable, "-c", code)
    assert shown.startswith("\rBusy: ")
    assert shown.endswith("\r         \r")


def test_shell_completion_offers_commands():
    env = {"_KNIGHT_COMPLETE": "bash_complete", "COMP_WORDS": "knight so", "COMP_CWORD": "1"}
    assert run(env=env)[1].split() == [b"plain,solve"]


def test_colour_shows_on_a_terminal_unless_it_is_declined():
    assert "\x1b[" in on_a_terminal(*KNIGHT, "explain", "board.in")
    assert "\x1b" not in on_a_terminal(*KNIGHT, "explain", "board.in", env={"NO_COLOR": "1"})
    assert b"\x1b" not in run("explain", "board.in")[1]


def test_the_input_is_protected_when_it_comes_by_redirection():
    with open("board.in") as board:
        assert run("draw", "-o", "board.in", stdin=board)[0] == 2
    assert Path("board.in").read_text() == SAMPLE_TEXT


def test_stress_shows_its_progress_on_a_terminal_only():
    args = ["stress", "--runs", "2", "--", "echo", "Impossible"]
    assert "2/2" in on_a_terminal(*KNIGHT, *args)
    assert run(*args)[2] == b""


def test_sigterm_leaves_no_draft():
    terminate = "os.fsync = lambda _: os.kill(os.getpid(), 15)"
    code = f"import os, cli; {terminate}; cli.main(['draw', 'board.in', '-o', 'out.svg'])"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 143
    assert os.listdir() == ["board.in"]
