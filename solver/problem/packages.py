"""A test set as files, by their names: plain, or as a package that a judge takes as it is."""

import uuid
from collections.abc import Mapping

from solver.problem.cases import material
from solver.problem.groups import grouped
from solver.solution import Solution

Suite = Mapping[str, Solution]

_KATTIS_METADATA = """\
name: The way a Knight
uuid: {uuid}
source: Eolymp problem 1064
license: permission
rights_owner: The maintainers of knight-path
validation: custom
"""
_DMOJ_CHECKER = """\
checker:
  name: bridged
  args: {files: checker.py, lang: PY3, type: testlib}
"""


def plain(suite: Suite, folder: str = "", answer_suffix: str = ".out") -> dict[str, str]:
    files = {}
    for name, solution in suite.items():
        files[f"{folder}{name}.in"] = str(solution.board)
        files[f"{folder}{name}{answer_suffix}"] = str(solution)
    return files


def kattis(suite: Suite) -> dict[str, str]:
    """The legacy package format, which `verifyproblem` and DOMjudge read."""
    samples = {name: case for name, case in suite.items() if name.endswith("-sample")}
    secret = {name: case for name, case in suite.items() if name not in samples}
    # The same tests give the same id, so that a package can be made again.
    identity = uuid.uuid5(uuid.NAMESPACE_OID, "".join(str(case.board) for case in suite.values()))
    return {
        "problem.yaml": _KATTIS_METADATA.format(uuid=identity),
        "problem_statement/problem.en.tex": material("statement.tex"),
        "input_validators/validate.py": material("programs/validate.py"),
        "output_validators/checker/checker.py": material("programs/checker.py"),
        "submissions/accepted/solution.py": material("programs/solution.py"),
        **plain(samples, "data/sample/", ".ans"),
        **plain(secret, "data/secret/", ".ans"),
    }


def dmoj(suite: Suite) -> dict[str, str]:
    """Each group is a batch, which DMOJ passes whole or not at all."""
    lines = ["test_cases:"]
    for group in grouped(suite):
        lines += [f"  - points: {group.points}  # {group.name}", "    batched:"]
        lines += [f"      - {{in: {name}.in, out: {name}.out}}" for name in group.boards]
    settings = _DMOJ_CHECKER + "\n".join([*lines, ""])
    return {"init.yml": settings, "checker.py": material("programs/checker.py"), **plain(suite)}


LAYOUTS = {"plain": plain, "kattis": kattis, "dmoj": dmoj}
