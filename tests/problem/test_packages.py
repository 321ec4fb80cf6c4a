import os
import re
import subprocess
from pathlib import Path

import pytest
import reference
from boards import EXAMPLES, boards
from hypothesis import given, settings
from hypothesis import strategies as st
from programs import PYTHON

from solver import read_board, solve
from solver.problem.programs import checker, solution, validate
from solver.problem.validate import first_fault


def test_the_example_checker_is_the_packages():
    assert (EXAMPLES / "checker.py").read_bytes() == Path(checker.__file__).read_bytes()


@given(boards(20))
def test_the_reference_solution_gives_the_editorials_answer(board):
    assert solution.answer(list(board.rows)) + "\n" == str(solve(board, editorial=True))


@settings(max_examples=400)
@given(boards(4), st.integers(0, 24), st.integers(0, 1), st.text(".#@\n\r 035", max_size=2))
def test_the_validators_agree(board, at, dropped, added):
    data = (str(board)[:at] + added + str(board)[at + dropped :]).encode()
    assert (validate.fault(data) is None) == (first_fault(data, "") is None)


def run(*command, stdin):
    return subprocess.run([*PYTHON, *command], input=stdin, capture_output=True)


def test_the_programs_of_a_kattis_package_work_together(knight):
    code, _, err = knight("suite", "way", "--format", "kattis")
    os.chdir("way")
    samples, secret = (sorted(Path("data", kind).glob("*.in")) for kind in ("sample", "secret"))
    assert (code, err, len(samples), len(secret)) == (0, "", 2, 60)
    assert "validation: custom\n" in Path("problem.yaml").read_text()
    assert Path("problem_statement/problem.en.tex").read_text().startswith("\\problemname")
    for file in [samples[0], secret[0], secret[-1]]:
        data = file.read_bytes()
        assert run("input_validators/validate.py", stdin=data).returncode == 42
        assert run("input_validators/validate.py", stdin=data + b"\n").returncode == 43
        output = run("submissions/accepted/solution.py", stdin=data).stdout
        check = ["output_validators/checker/checker.py", file, file.with_suffix(".ans"), "."]
        assert run(*check, stdin=output).returncode == 42


def test_kattis_wants_a_plain_name_for_the_folder(knight):
    assert "only a to z" in knight("suite", "My-way", "--format", "kattis").err


def test_dmojs_batches_are_the_groups(knight):
    knight("suite", "way", "--format", "dmoj")
    _, *batches = Path("way/init.yml").read_text().split("- points: ")
    names = [re.findall(r"{in: (\S+)\.in, out: \1\.out}", batch) for batch in batches]
    small, impossible, large, long = (
        [(b.size, reference.fewest_moves(b.rows)) for b in (read_board(f"way/{n}.in") for n in ns)]
        for ns in names
    )
    assert [int(batch.split()[0]) for batch in batches] == [60, 15, 15, 10]
    assert sorted(n for ns in names for n in ns) == sorted(
        f.stem for f in Path("way").glob("*.out")
    )
    assert all(size <= 6 and moves for size, moves in small)
    assert sum(moves is not None for _, moves in impossible) == 1
    assert all(size > 6 and moves < 100 for size, moves in large)
    assert min(moves for _, moves in long) >= 100
    assert Path("way/checker.py").read_bytes() == Path(checker.__file__).read_bytes()


@pytest.mark.parametrize("error", [KeyboardInterrupt, OSError])
def test_an_interrupted_package_leaves_nothing(knight, monkeypatch, error):
    def failing(path, real=os.path.lexists):
        if "secret" in str(path):
            raise error
        return real(path)

    monkeypatch.setattr(os.path, "lexists", failing)
    assert knight("suite", "new/way", "--format", "kattis").code != 0
    assert os.listdir() == ["board.in"]
