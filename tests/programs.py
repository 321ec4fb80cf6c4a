"""Ways to run knight and the zoo, and to read a report."""

import re
import shutil
import signal
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import zoo
from boards import ROOT
from classes import save

from solver.judge.building.languages import language_of
from solver.judge.running.kernel import lacking
from solver.judge.running.run import Run
from solver.problem.verdicts import FullVerdict, VerdictKind

KNIGHT = [sys.executable, str(ROOT / "cli.py")]
PYTHON = [sys.executable, "-I", "-S"]
ZOO = [*PYTHON, zoo.__file__]
# Where there is no sandbox, the other tests of judging run without it.
CONFINED = not lacking()
FLAG = [] if CONFINED else ["--no-sandbox"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX shell")
linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's /proc")
windows = pytest.mark.skipif(sys.platform != "win32", reason="for Windows")


def source_with(*bugs):
    """The zoo as one student's file."""
    return f"import sys\nsys.argv[1:] = {list(bugs)}\n{Path(zoo.__file__).read_text()}"


def write(name, text, encoding="utf-8"):
    """Save a file. If it is a program whose compiler is absent, skip the test."""
    language = language_of(name)
    if language and not any(shutil.which(t) for chain in language.toolchains for t in chain.tools):
        pytest.skip(f"needs {language.install}")
    save({name: text.encode(encoding)})
    return name


def run_zoo_in_process(monkeypatch, seconds=0.01):
    """A command's words become the zoo's bugs. Returns the list of the inputs that it is given."""
    inputs = []

    def hang():
        raise TimeoutError

    def run(program, given, limits):
        inputs.append(given.decode())
        output, status, errors, overrun = "", 1, "", None
        try:
            output, status = zoo.answer(given.decode(), set(program.command))
        except TimeoutError:
            overrun = FullVerdict(VerdictKind.TIME_OUT, f"still running after {limits.seconds:g} s")
        except Exception as error:
            errors = repr(error)
        return Run(output.encode(), b"", errors, status, overrun, seconds, 0)

    monkeypatch.setattr(zoo, "hang", hang)
    monkeypatch.setattr("solver.judge.running.trial.run", run)
    return inputs


def as_built(program):
    """A stand-in for its build, which finds nothing to blame but the program."""
    build = SimpleNamespace(program=program, with_sanitizers=lambda: program)
    build.check_is_to_blame = lambda *_, **__: None
    build.suspicion = lambda *_, **__: ""
    return build


def section(report, title):
    body = re.search(rf"^{re.escape(title)}:\n((?:  .*\n)+)", report, re.MULTILINE)[1]
    return body.replace("\n  ", "\n")[2:]


def is_running(pid):
    return Path(f"/proc/{pid}").exists()


def default_signals():
    """A shell starts background jobs with these ignored, and their children inherit that."""
    for number in (signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, signal.SIG_DFL)
