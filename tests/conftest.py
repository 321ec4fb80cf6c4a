import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from boards import SAMPLE_TEXT
from hypothesis import settings

import cli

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

    def run(*args, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        with pytest.raises(SystemExit) as stop:
            cli.main([str(arg) for arg in args], prog_name="knight")
        return Result(stop.value.code, *capfd.readouterr())

    return run
