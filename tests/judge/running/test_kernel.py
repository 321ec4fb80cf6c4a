"""Our numbers are the system's own, and the modules load where there is no sandbox."""

import subprocess
import sys

import pytest
from boards import ROOT
from programs import linux, write

from solver.judge.running import kernel, sandbox

HEADERS = "fcntl.h sys/prctl.h sys/socket.h sys/syscall.h linux/capability.h linux/landlock.h"


@linux
@pytest.mark.usefixtures("folder")
def test_each_number_is_that_of_the_systems_headers():
    names = vars(kernel) | vars(sandbox)
    numbers = {name: n for name, n in names.items() if name.isupper() and type(n) is int}
    numbers |= {f"LANDLOCK_ACCESS_FS_{right.name}": right.value for right in kernel.Access}
    numbers |= {f"SYS_{call}": number for call, number in kernel._NUMBERS.items()}
    numbers["SCMP_ACT_ERRNO(0)"] = numbers.pop("SCMP_ACT_ERRNO")
    lines = ["#define _GNU_SOURCE"]
    for header in [*HEADERS.split(), "seccomp.h"]:
        lines += [f"#if __has_include(<{header}>)", f"#include <{header}>", "#endif"]
    for name, number in numbers.items():
        # Older headers lack some of them.
        macro = name.removesuffix("(0)")
        lines += [f"#ifdef {macro}", f'_Static_assert({name} == {number}, "");', "#endif"]
    lines += ["int has_the_oldest = PR_SET_NO_NEW_PRIVS + F_SETOWN_EX + FIOSETOWN;"]
    subprocess.run(["cc", "-fsyntax-only", write("a.c", "\n".join(lines))], check=True)


@linux
def test_a_python_without_ctypes_has_no_sandbox_and_says_so():
    code = """import sys
sys.modules['_ctypes'] = None
import solver.console.grade
print(solver.console.grade.lacking())"""
    said = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert said == "a Python with ctypes\n"
