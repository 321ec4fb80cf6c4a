import io
import math
import sys
import time
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from boards import SAMPLE_TEXT
from hypothesis import settings
from programs import FLAG

import cli
from solver.judge.running import run

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A fresh working folder that holds the sample as `board.in`."""
    monkeypatch.chdir(tmp_path)
    Path("board.in").write_bytes(SAMPLE_TEXT.encode())
    return tmp_path


@pytest.fixture
def knight(folder, capfd, monkeypatch):
    """Run the command in this process, in `folder`."""

    def run(*args, stdin="", flag=FLAG):
        if args[:1] in [("stress",), ("grade",)]:
            args = args[0], *flag, *args[1:]
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        with pytest.raises(SystemExit) as stop:
            cli.main([str(arg) for arg in args], prog_name="knight")
        return Result(stop.value.code, *capfd.readouterr())

    return run


@pytest.fixture(autouse=True)
def _no_clock(monkeypatch, tmp_path_factory):
    """No result depends on the machine's speed, and no temporary file outlives the tests."""
    ticks = SimpleNamespace(monotonic=count(step=0.05).__next__)  # So shrinking gets 100 steps.
    monkeypatch.setattr("solver.judge.stress.time", ticks)
    monkeypatch.setattr("solver.judge.stress._SHRINK_RUNS", 0)
    monkeypatch.setattr("solver.judge.diagnose.survey.MOST_SECONDS", math.inf)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path_factory.getbasetemp()))


@pytest.fixture
def no_survey(monkeypatch):
    """For a test that asserts no cause: the survey would start its program a hundred times."""
    monkeypatch.setattr("solver.judge.diagnose.survey.Survey.complete", lambda _: None)


@pytest.fixture
def hang_on_cue(monkeypatch):
    """A run's time is up once it writes to standard error, and not before, however busy we are."""
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now, sleep=time.sleep, time=time.time)

    def sizes(scratch, real=run._sizes):
        errors = scratch / ".err"
        clock.now += 60 * (errors.exists() and errors.stat().st_size > 0)
        return real(scratch)

    monkeypatch.setattr(run, "time", clock)
    monkeypatch.setattr(run, "_sizes", sizes)
