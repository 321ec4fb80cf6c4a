"""The languages that we build and run, as data."""

import os
import sys
from typing import NamedTuple

from solver.judge.running.processes import STACK_BYTES


class Language(NamedTuple):
    """In a command, {tool} is the first of `tools` that is installed, {source} our copy of the
    file, {program} the executable, {folder} the folder of both, and {main} Java's main class."""

    name: str
    suffixes: tuple[str, ...]
    tools: tuple[str, ...]
    install: str
    build: str
    run: str = "{program}"
    dialects: tuple[str, ...] = ("",)  # For {dialect}: the first under which it builds.
    sanitizable: bool = False


# Elsewhere a program inherits a deep stack from us. On Windows, Node's own cannot grow.
_WINDOWS = sys.platform == "win32"
_GCC = "{tool} {dialect} -O2 -DONLINE_JUDGE -I. -o {program} {source} -lm"
_GCC += f" -Wl,--stack,{STACK_BYTES}" if _WINDOWS else ""
_FPC_STACK = f"-Cs{STACK_BYTES}" if _WINDOWS else ""
_NODE_STACK = "" if _WINDOWS else f"--stack-size={STACK_BYTES // 1024 - 4096}"

LANGUAGES = [
    Language(
        "C",
        (".c",),
        ("gcc", "clang"),
        "GCC (MinGW-w64 on Windows)",
        _GCC,
        dialects=("-std=gnu11",),
        sanitizable=True,
    ),
    Language(
        "C++",
        (".cpp", ".cc", ".cxx", ".c++"),
        ("g++", "clang++"),
        "g++ (MinGW-w64 on Windows)",
        _GCC,
        # C++20 comes second, as it drops `cin >> pointer`, which contest code relies on.
        dialects=("-std=gnu++17", "-std=gnu++2a"),
        sanitizable=True,
    ),
    Language(
        "Python",
        (".py",),
        (sys.executable,),
        "Python",
        "{tool} -m py_compile {source}",
        "{tool} {folder}/{source}",
    ),
    Language(
        "Java",
        (".java",),
        ("javac",),
        "a Java Development Kit",
        "{tool} -encoding UTF-8 -d . {source}",
        f"java -Xss{STACK_BYTES} -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=true"
        " -cp {folder} {main}",
    ),
    Language(
        "Pascal",
        (".pas", ".pp", ".dpr"),
        ("fpc",),
        "Free Pascal",
        f"{{tool}} {{dialect}} -O2 -dONLINE_JUDGE -v0e -l- {_FPC_STACK} -o{{program}} {{source}}",
        dialects=("-Mfpc", "-Mdelphi"),
    ),
    Language(
        "C#",
        (".cs",),
        ("mcs",),
        "Mono",
        "{tool} -optimize+ -define:ONLINE_JUDGE -out:solution.exe {source}",
        "mono {folder}/solution.exe",
    ),
    Language(
        "Go", (".go",), ("go",), "Go", "{tool} build -tags ONLINE_JUDGE -o {program} {source}"
    ),
    Language(
        "Rust",
        (".rs",),
        ("rustc",),
        "Rust",
        "{tool} -O --edition=2021 --cfg ONLINE_JUDGE -o {program} {source}",
    ),
    Language(
        "JavaScript",
        (".js", ".mjs", ".cjs"),
        ("node", "nodejs"),
        "Node.js",
        "{tool} --check {source}",
        f"{{tool}} {_NODE_STACK} {{folder}}/{{source}}",
    ),
]


def language_of(file: str) -> Language | None:
    suffix = os.path.splitext(file)[1].lower()
    return next((language for language in LANGUAGES if suffix in language.suffixes), None)
