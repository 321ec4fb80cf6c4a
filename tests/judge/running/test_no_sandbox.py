"""A system that has no sandbox, and a user who declines it."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from classes import save
from programs import linux, section

from solver.judge.running import kernel

pytestmark = pytest.mark.usefixtures("no_survey")


def absent(name):
    raise OSError(name)


SYSTEMS = [
    ({"sys": SimpleNamespace(platform="darwin")}, "Linux 6.2 or later"),
    pytest.param({"landlock_version": lambda: -1}, "Landlock turned on", marks=linux),
    pytest.param({"landlock_version": lambda: 2}, "Linux 6.2 or later", marks=linux),
    pytest.param({"landlock_version": lambda: 3, "_library": absent}, "libseccomp", marks=linux),
    ({"sys": SimpleNamespace(platform="linux", modules={})}, "ctypes"),
    *[({}, "Linux 6.2 or later")] * (sys.platform != "linux"),
]


@pytest.mark.parametrize(("system", "missing"), SYSTEMS)
def test_grade_refuses_and_stress_says_so_first(knight, folder, monkeypatch, system, missing):
    for name, value in system.items():
        monkeypatch.setattr(kernel, name, value)
    save({"a.py": f"open({str(folder / 'ran')!r}, 'w')\ninput()\nprint('Impossible')"})
    code, out, err = knight("grade", "a.py", "-o", "marks.csv", flag=[])
    assert (code, out, Path("ran").exists(), Path("marks.csv").exists()) == (2, "", False, False)
    words = missing, "WSL 2 after 'wsl --update'", "Ubuntu 24.04", "--no-sandbox"
    assert [word for word in words if word not in err] == []
    code, _, err = knight("stress", "--runs=1", "a.py", flag=[])
    assert (code, Path("ran").exists()) == (0, True)
    assert err.startswith("There is no sandbox here")
    assert missing in err.splitlines()[0]
    assert knight("grade", "--no-sandbox", "--boards", "board.in", "a.py").code == 0
    assert knight("stress", "--no-sandbox", "--runs=1", "a.py").err.startswith("Built as")


def test_the_replay_carries_the_flag(knight):
    save({"a.py": "print()"})
    report = knight("stress", "--no-sandbox", "--runs=1", "a.py").out
    assert " --no-sandbox " in section(report, "Replay")
