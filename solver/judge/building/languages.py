"""The languages that we build and run, as data."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from solver.judge.building import imports, java, supplied
from solver.judge.building.imports import Import
from solver.judge.running.processes import STACK_BYTES
from solver.judge.running.sandbox import Needs


@dataclass(frozen=True)
class Toolchain:
    """One way to build and run a language. Its commands may hold these:

    {tool}, {dialect}   the first of `tools` that is installed, and each of `dialects` in turn
    {sources}           our copies of the files to compile; {source} is the main one's bare name
    {folder}, {program} the folder of those copies, and the executable to make in it
    {classpath}         that folder, and then the user's own CLASSPATH
    {entry}             one of the language's `entry_points`
    {stack}             this system's flags in `deep_stack`
    {stack_kb}          how much stack a program will really have
    {heap}              the flags of `heap`, where there is a limit on memory
    """

    tools: tuple[str, ...]
    build: str
    run: str = "{program}"
    dialects: tuple[str, ...] = ("",)
    variable: str = ""  # An environment variable that holds the tool's command instead.
    deep_stack: Mapping[str, str] = field(default_factory=dict)  # Elsewhere it is inherited.
    heap: Callable[[int], str] = lambda megabytes: ""
    files: Mapping[str, str] = field(default_factory=dict)  # We write these into the folder.
    environment: Mapping[str, str] = field(default_factory=dict)
    lacks: Mapping[str, str] = field(default_factory=dict)  # Dialects, each with signs of it.
    needs: Needs = field(default_factory=Needs)  # In the sandbox.


@dataclass(frozen=True)
class Language:
    """Each string from `comment` on is a regular expression."""

    name: str
    suffixes: tuple[str, ...]
    install: str
    toolchains: tuple[Toolchain, ...]  # A file is built with the first that can.
    empty: str  # A program that does nothing, to test a toolchain with.
    interpreted: bool = False
    sanitizable: bool = False
    stands_alone: bool = False  # Whether we cannot build it from several files.
    has_modes: bool = False  # Whether a program that builds in two dialects may run differently.
    byte_in_string: str = ""  # How to write one, where a string is made of bytes.
    links: tuple[str, ...] = ()  # The suffixes of other languages' files that it can be built with.
    search_path: str = ""  # The environment variable that says where its imports are.
    imports: Callable[[str], Iterable[Import]] = lambda code: ()
    file_stem: Callable[[str], str | None] = lambda code: None  # The name that a file must have.
    entry_points: Callable[[Path, str, str], list[str]] = lambda folder, copy, stem: [""]
    comment: str = r"//.*|/\*[\s\S]*?(?:\*/|\Z)"
    string: str = r""""(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`[^`]*`"""
    main: str = r"\b(?:_t|w)?main\s*\("  # In a file that can be started.
    own_encoding: str = "(?!)"  # At the start of a file that says how it is to be read.
    meets_denial: str = "(?!)"  # What goes to /tmp or /dev/shm, whatever TMPDIR says.
    # These are looked for in what a tool says, and capture a name.
    missing: str = "(?!)"  # A header, module or package.
    unresolved: str = "(?!)"  # Something that another file may define.
    not_an_entry: str = "(?!)"


_OCTAL = "\\{:o}"
_MACOS_STACK = f"-Wl,-stack_size,{STACK_BYTES:#x}"
_GCC = Toolchain(
    (),
    # Our own headers come last, so they serve only where the library and the project have none.
    "{tool} {dialect} -O2 -DONLINE_JUDGE -idirafter {folder}/.include -o {program} {sources}"
    " -lm {stack}",
    deep_stack={"win32": f"-Wl,--stack,{STACK_BYTES}", "darwin": _MACOS_STACK},
    files=supplied.HEADERS,
    needs=Needs("CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH", helpers="as ld"),
)
_VISUAL = r"\b(?:_tmain|__int64|(?:[a-z]*scanf|[a-z]*printf|gets|f(?:re)?open|str[a-z]+)_s)\b"
_GCC_C = replace(
    _GCC,
    tools=("gcc", "clang"),
    # Clang and newer GCCs refuse what older GCCs only warned of.
    build=f"{_GCC.build} -Wno-error=implicit-function-declaration -Wno-error=implicit-int"
    " -Wno-error=int-conversion -Wno-error=incompatible-pointer-types -Wno-error=return-type",
    dialects=("-std=gnu11", "-std=gnu2x", "-std=gnu89", "-std=gnu11 -fpermissive -fcommon"),
    lacks={"Visual C++": _VISUAL},
)
_GCC_CPP = replace(
    _GCC,
    tools=("g++", "clang++"),
    # GCC refuses a narrowed constant, and clang a variable too, where Visual C++ only warns.
    build=f"{_GCC.build} -Wno-error=narrowing",
    # C++17 comes first, as C++20 drops `cin >> pointer`. C++11 is the last to have `gets`.
    dialects=(
        *(f"-std=gnu++{year}" for year in ("17", "2a", "2b", "2c", "11", "14", "98")),
        # In older libraries, the other headers brought these along.
        "-std=gnu++17 -include cstdint -include limits -include algorithm",
    ),
    lacks={"Visual C++": rf"{_VISUAL}|\bvoid\s+main\b|\bfor\s+each\b"},
)
C = Language(
    "C",
    (".c",),
    "GCC (MinGW-w64 on Windows)",
    (replace(_GCC_C, variable="CC"), _GCC_C),
    empty="#include <stdio.h>\nint main(void) { return 0; }",
    sanitizable=True,
    byte_in_string=_OCTAL,
    search_path="CPATH",
    imports=imports.of_c,
    meets_denial=r"\b(?:tmpfile(?=\s*\(\s*\))|tmpnam(?=\s*\())",
    missing=r"fatal error: (?:(.+): No such file|'(.+)' file not found)",
    unresolved=(
        r"(?:undefined reference to [`']"  # GNU's linker.
        r"|undefined symbol: "  # LLVM's.
        r'|\n +"_?)'  # Apple's.
        r"(?:vtable for )?((?:\w+::)*~?\w+)"
    ),
)
_CPP = replace(
    C,
    name="C++",
    suffixes=(".cpp", ".cc", ".cxx", ".c++"),
    install="g++ (MinGW-w64 on Windows)",
    toolchains=(replace(_GCC_CPP, variable="CXX"), _GCC_CPP),
    empty="#include <iostream>\nint main() { std::cout.flush(); }",
    links=(".c",),
)

_OUR_FOLDER = re.escape(str(imports.OUR_FOLDER))
PYTHON = Language(
    "Python",
    (".py",),
    "Python",
    (
        Toolchain(
            (sys.executable,),
            "{tool} -m py_compile {sources}",
            "{tool} {source}",
            lacks={"Python 2": r"\b(?:raw_input|xrange)\b"}
            | ({"Python 3.12": "SyntaxError: f-string"} if sys.version_info < (3, 12) else {}),
            needs=Needs(homes={"PYTHONUSERBASE": "~/.local"}, libraries=imports.python_libraries),
        ),
    ),
    empty="",
    interpreted=True,
    search_path="PYTHONPATH",
    imports=imports.of_python,
    comment="#.*",
    string=rf'''"""[\s\S]*?(?:"""|\Z)|\'\'\'[\s\S]*?(?:\'\'\'|\Z)|{Language.string}''',
    main="",
    own_encoding=r"(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*(?!(?i:utf))\w",
    meets_denial=r"\b(?:multiprocessing|ProcessPoolExecutor)\b",
    # A student's own solver.py, when it is missing, finds our package instead.
    missing=r"\nModuleNotFoundError: No module named '(.+?)'"
    rf"|\nImportError: .* from '(solver|cli)' \({_OUR_FOLDER}.(?:cli|solver.__init__)\.py",
)

_JAVA = Language(
    "Java",
    (".java",),
    "a Java Development Kit",
    (
        Toolchain(
            ("javac",),
            "{tool} -J-Duser.language=en -encoding UTF-8 -d {folder} {sources}",
            f"java -Xss{STACK_BYTES} {{heap}} -XX:+UseSerialGC -XX:-UsePerfData"
            " -Djava.io.tmpdir=.."  # Java ignores TMPDIR. This is the run's scratch folder too.
            " -Duser.language=en -DONLINE_JUDGE=true -cp {classpath} {entry}",
            heap=java.heap_flags,
            lacks={"a newer Java": "(?:preview feature|not supported in -source)"},
            needs=Needs("CLASSPATH", parts="conf release", helpers="java"),
        ),
    ),
    empty="class Main { public static void main(String[] words) {} }",
    file_stem=java.public_type,
    entry_points=java.entry_points,
    missing=r"error: (?:package \S+ does not exist|cannot find symbol)"
    r"\s+import (?:static )?([\w.]+)",
    unresolved=r"symbol: +(?:class|variable) (\w+)|package (?:\w+\.)*(\w+) does not exist",
    not_an_entry="Error: Main method (?:not found|is not static|must return)",
)

_PASCAL_ABC = (
    r"(?im)\bfor(?:each)?\s+var\b"
    r"|\bvar\s+\w+\s*(?::\s*\w+\s*)?:="  # A variable that is declared where it is set.
    r"|^##"  # A program with no `begin`.
    r"|\b(?:Read(?:ln)?(?:Integer|String)|Println)\b"
    r"|\bnew\s+\w+\s*[<\[]"
)
_PASCAL = Language(
    "Pascal",
    (".pas", ".pp", ".dpr"),
    "Free Pascal",
    (
        Toolchain(
            ("fpc",),
            "{tool} {dialect} -O2 -gl -dONLINE_JUDGE -v0e -l- {stack} -o{program} {sources}",
            dialects=("-Mfpc", "-Mdelphi", "-Mobjfpc"),
            deep_stack={
                "win32": f"-Cs{STACK_BYTES}",
                "darwin": f"-k-stack_size -k{STACK_BYTES:#x}",
            },
            lacks={"PascalABC.NET": _PASCAL_ABC},
            needs=Needs("PPC_CONFIG_PATH", parts="etc/fpc.cfg", helpers="as ld"),
        ),
    ),
    empty="begin end.",
    stands_alone=True,
    has_modes=True,  # An integer has 16 bits in the first, and 32 in the others.
    byte_in_string="'#{}'",
    comment=r"//.*|\{[^}]*\}?|\(\*[\s\S]*?(?:\*\)|\Z)",
    string=r"'[^'\n]*'?",
    main=r"(?i)\A(?!\s*unit\b)",
    missing=r"""Can't find unit (\w+)|Cannot open include file "(.+)\"""",
)

_NEWER_CSHARP = (
    r"\bnamespace\s+[\w.]+\s*;"  # A namespace for the whole file.
    r"|\bnew\s*\(\s*\)\s*[;{]"  # `new` with no type.
    r"|=\s*new\s*\("
    r"|\bswitch\s*\{"
    r"|\brecord\s+\w"
    r"|\bis\s+not\b"
    r"|\?\?="
    r"|\busing\s+var\b"
    r"|\[\^"  # An index from the end.
    r"|\bstring\?"
    r"|\)![.;),]"  # As in `ReadLine()!`.
    r"|\bPriorityQueue<"
    r"|\bvar\s*\("
    r"|\A(?![\s\S]*\bMain\s*\()[\s\S]*\bConsole\."  # Statements outside any method.
    # What Mono says of a feature that it lacks, of a local function, and of an implicit `using`.
    r"|CS1644"
    r"|CS058[49]"
    r"|CS1547"
    r"|Unexpected symbol `\(', expecting `,'"
    r"|missing `System[\w.]*' using"
    r"|name `(?:Console|Math|File)' does not"
)
_CSHARP = Language(
    "C#",
    (".cs",),
    "the .NET SDK or Mono",
    (
        Toolchain(
            ("dotnet",),
            "{tool} build -c Release -o {folder}/.out --disable-build-servers -v q -clp:NoSummary",
            "{tool} {folder}/.out/program.dll",
            files=supplied.DOTNET_PROJECT,
            environment={
                "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
                "DOTNET_CLI_UI_LANGUAGE": "en",
                "DOTNET_NOLOGO": "1",
                # In the sandbox every build is a first use, at which it would do these.
                "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
                "DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK": "true",
                "DOTNET_EnableDiagnostics": "0",  # A killed program would leave its pipes behind.
                "DOTNET_GCgen0size": "400000",  # 4 MB, so that garbage does not count as memory.
                "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
                "DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY": "false",
            },
            needs=Needs(parts="host sdk sdk-manifests shared packs metadata"),
        ),
        Toolchain(
            ("mcs",),
            "{tool} -optimize+ -debug -unsafe -d:ONLINE_JUDGE {dialect} -out:program.exe {sources}",
            "mono --debug {folder}/program.exe",
            # Some systems package these libraries apart.
            dialects=("", "-r:System.Numerics -r:System.Drawing", "-r:System.Numerics"),
            lacks={"a C# newer than Mono's (the .NET SDK has it)": _NEWER_CSHARP},
            needs=Needs("MONO_PATH", parts="etc/mono", helpers="mono"),
        ),
    ),
    empty="class Program { static void Main() {} }",
    string=rf'@"[^"]*"?|{Language.string}',
    main=(
        r"\bMain\s*\("  # A method of that name,
        r"|\A(?:\s*(?:global\s+)?using\s[^;(]*;)*"  # or, after each `using`,
        r"\s*(?!using|global|namespace)\w[^{;]*;"  # a statement before any type.
    ),
    missing=(
        r"CS0234[^'`]*['`](\w+)"  # A part of a namespace.
        r"|CS0246[^'`]*['`](\w+)'(?=[\s\S]*\busing\s+\2\b)"  # A name that a `using` has.
    ),
    unresolved=(
        r"CS0(?:103|234|246)[^'`]*['`](\w+)"  # A name.
        r"|CS1061.*? definition for ['`](\w+)"  # A member.
    ),
)

_GO = Language(
    "Go",
    (".go",),
    "Go",
    (
        Toolchain(
            ("go",),
            "{tool} build -tags ONLINE_JUDGE -o {program} {sources}",
            # With an empty cache, it would build its standard library for each student.
            needs=Needs("GOROOT", parts="src pkg go.env VERSION", cache="GOCACHE"),
        ),
    ),
    empty="package main\nfunc main() {}",
    stands_alone=True,
    byte_in_string=_OCTAL,
    missing=r'(?:provides package|cannot find package) "?([^\s":;]+)|package (\S+) is not in ',
    unresolved=r"undefined: (\w+)",
)

_RUST = Language(
    "Rust",
    (".rs",),
    "Rust",
    (
        Toolchain(
            ("rustc",),
            "{tool} -O {dialect} --cfg ONLINE_JUDGE {stack} -o {program} {sources}",
            dialects=("--edition=2021", "--edition=2024"),
            deep_stack={"darwin": f"-Clink-arg={_MACOS_STACK}"},
            lacks={"a newer Rust": r"error\[E0658\]"},
            needs=Needs("RUSTUP_HOME", helpers="cc as ld", homes={"RUSTUP_HOME": "~/.rustup"}),
        ),
    ),
    empty="fn main() {}",
    stands_alone=True,
    missing=r"(?:unresolved imports?|find crate for|not found for module|missing crate) `(.+?)`",
)

_NODE = Toolchain(
    ("node", "nodejs"),
    "{tool} --check {sources}",
    "{tool} --stack-size={stack_kb} {source}",
    files={"package.json": '{"type": "commonjs"}'},
    needs=Needs("NODE_PATH", parts="ssl/openssl.cnf"),
)
_JAVASCRIPT = Language(
    "JavaScript",
    (".js", ".mjs", ".cjs"),
    "Node.js",
    (_NODE, replace(_NODE, files={"package.json": '{"type": "module"}'})),
    empty="",
    interpreted=True,
    imports=imports.of_javascript,
    main="",
    missing=r"Cannot find (?:module|package) '(.+?)'",
)

LANGUAGES = [C, _CPP, PYTHON, _JAVA, _PASCAL, _CSHARP, _GO, _RUST, _JAVASCRIPT]
HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp")
# Source files that students do send, in languages that we do not build.
OTHER_SUFFIXES = (
    *(".bas", ".clj", ".d", ".dart", ".ex", ".f90", ".fs", ".hs", ".ipynb", ".jl", ".kt", ".kts"),
    *(".lua", ".m", ".ml", ".nim", ".php", ".pl", ".r", ".rb", ".scala", ".swift", ".ts", ".vb"),
    *(".adb", ".asm", ".erl", ".groovy", ".lisp", ".lpr", ".pyw", ".rkt", ".scm", ".vbs", ".zig"),
)


def suffix_of(file: str) -> str:
    return os.path.splitext(file)[1].lower()


def language_of(file: str) -> Language | None:
    return next((language for language in LANGUAGES if suffix_of(file) in language.suffixes), None)


def is_source(file: str) -> bool:
    return language_of(file) is not None or suffix_of(file) in HEADER_SUFFIXES


def is_in_any_language(file: str) -> bool:
    return is_source(file) or suffix_of(file) in OTHER_SUFFIXES
