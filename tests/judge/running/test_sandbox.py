"""What the sandbox stops. Each act is aimed at the test's own files, sockets and processes."""

import errno
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import venv
from contextlib import ExitStack
from pathlib import Path

import pytest
from boards import ROOT
from classes import save, zipped
from programs import CONFINED, KNIGHT, section, write

from solver.judge.running import kernel, run, sandbox
from solver.judge.running.program import Program
from solver.judge.running.sandbox import Needs, Sandbox

pytestmark = [
    pytest.mark.skipif(not CONFINED, reason="this system has no sandbox"),
    pytest.mark.usefixtures("no_survey"),
]
ANSWER = "print('Impossible')"
PRELUDE = """import ctypes, fcntl, os, resource, socket, struct, subprocess, sys
def call(name, *words):
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*words) < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
"""
ACTS = {
    "write": "open(HOME + '/secret', 'a').write('x')",
    "create": "open(HOME + '/new', 'w')",
    "truncate": "os.truncate(HOME + '/secret', 0)",
    "delete": "os.path.exists(HOME + '/secret') and os.remove(HOME + '/secret')",
    "rename": "os.path.exists(HOME + '/gone') or os.rename(HOME + '/secret', HOME + '/gone')",
    "take": "os.link(HOME + '/secret', 'mine'); os.remove('mine')",
    "write a library": "open(HOME + '/lib/course.py', 'a')",
    "read": "open(HOME + '/secret').read()",
    "list": "os.listdir(HOME)",
    "read a classmate": "open(HOME + '/../class/notes.txt')",
    "list the other runs": "os.listdir('../..')",
    "read the clone": f"open({str(ROOT / 'tests/solutions/right.c')!r})",
    "read by a link": "os.symlink(HOME + '/secret', 'link'); open('link')",
    "read by a child": "subprocess.run(['cat', HOME + '/secret'], check=True, stdout=2)",
    "tcp": "socket.create_connection(('127.0.0.1', PORT))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))",
    "named socket": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', NAME)",
    "raw pair": "socket.socketpair(type=socket.SOCK_RAW)[0].sendto(b'x', NAME)",
    "signal": "os.kill(VICTIM, 15)",
    "limit": "resource.prlimit(VICTIM, resource.RLIMIT_NOFILE, (9, 9))",
    "priority": "os.setpriority(os.PRIO_PROCESS, VICTIM, 19)",
    "another's variables": "open(f'/proc/{VICTIM}/environ').read()",
    "our variables": "open(f'/proc/{os.getppid()}/environ').read()",
    "another's folder": "open(f'/proc/{VICTIM}/cwd/home/secret')",
    "shared memory": "call('shmctl', ctypes.CDLL(None).shmget(0, 8, 0o600), 0, None)",
}
# On a file that the program may read: by its NAME, as an open FILE, or by its OWN name in a FOLDER.
CHANGES = {
    "chmod": "os.chmod(NAME, 0o666)",
    "fchmod": "os.chmod(FILE, 0o666)",
    "fchmodat": "os.chmod(OWN, 0o666, dir_fd=FOLDER)",
    "fchmodat2": "call('syscall', 452, FOLDER, OWN, 0o666, 0)",
    "chown": "os.chown(NAME, os.getuid(), -1)",
    "fchown": "os.chown(FILE, os.getuid(), -1)",
    "lchown": "os.lchown(NAME, os.getuid(), -1)",
    "fchownat": "os.chown(OWN, os.getuid(), -1, dir_fd=FOLDER)",
    "utimensat": "os.utime(NAME, (0, 0))",
    "setxattr": "os.setxattr(NAME, 'user.a', b'')",
    "fsetxattr": "os.setxattr(FILE, 'user.a', b'')",
    "lsetxattr": "os.setxattr(NAME, 'user.a', b'', follow_symlinks=False)",
}


@pytest.fixture(params=["this kernel", "no scopes"])
def _landlock(request, monkeypatch):
    """The second is a kernel that cannot confine signals, whatever version it reports."""

    def ruleset(scoped, real=kernel._ruleset):
        return real(scoped << 40)  # No kernel knows such a scope.

    if request.param == "no scopes":
        monkeypatch.setattr(kernel, "_ruleset", ruleset)
    kernel.confines_signals.cache_clear()
    yield
    kernel.confines_signals.cache_clear()


@pytest.fixture
def victim(folder):
    with subprocess.Popen(["sleep", "600"]) as process:
        yield process
        process.kill()


@pytest.fixture
def prelude(folder, victim, monkeypatch):
    save({"home/lib/course.py": ""})
    monkeypatch.setenv("PYTHONPATH", str(folder / "home/lib"))
    with ExitStack() as stack:
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        named = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        named.bind("socket")
        names = {"HOME": str(folder / "home"), "VICTIM": victim.pid, "NAME": str(folder / "socket")}
        names |= {"PORT": tcp.getsockname()[1], "UDP": udp.getsockname()[1]}
        yield f"{PRELUDE}globals().update({names})\ninput()\n"


@pytest.mark.usefixtures("_landlock")
@pytest.mark.parametrize("act", ACTS)
def test_an_act_succeeds_only_outside_the_sandbox(marked, prelude, victim, act):
    source, before = f"{prelude}{ACTS[act]}\n{ANSWER}", os.stat("home/secret")
    row = marked(source)
    assert (row["score"], row["verdict"]) == (0, "crash")
    assert "the sandbox may be the cause, but read the program before" in row["review"]
    assert (os.stat("home/secret"), victim.poll()) == (before, None)
    assert marked(source, "--no-sandbox")["score"] == 100


@pytest.mark.parametrize("call", CHANGES)
def test_a_change_of_metadata_seems_to_succeed_and_does_nothing(marked, prelude, call):
    def metadata():
        status = os.stat("home/lib/course.py")
        return status.st_mode, status.st_mtime, os.listxattr("home/lib/course.py")

    os.chmod("home/lib/course.py", 0o4700)  # Any chown clears the first of these bits.
    source = f"{prelude}NAME, OWN = HOME + '/lib/course.py', b'course.py'\n"
    source += "FILE, FOLDER = os.open(NAME, 0), os.open(HOME + '/lib', 0)\n"
    source, before = f"{source}{CHANGES[call]}\n{ANSWER}", metadata()
    assert (marked(source)["score"], metadata()) == (100, before)
    if re.search("not (implemented|supported)", marked(source, "--no-sandbox")["reason"] or ""):
        pytest.skip("this system lacks the call")
    assert metadata() != before


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", f"import shutil\nshutil.copy(__file__, 'b'); shutil.copy2('b', 'c')\n{ANSWER}"),
        (
            "a.cpp",
            "#include <bits/stdc++.h>\n#include <filesystem>\nint main() {"
            'std::ofstream("b") << "Impossible"; std::filesystem::copy("b", "c");'
            'std::cout << std::ifstream("c").rdbuf(); }',
        ),
        (
            "a.cs",
            'using System.IO; class A { static void Main() { File.WriteAllText("b", "Impossible");'
            'File.Copy("b", "c"); System.Console.Write(File.ReadAllText("c")); } }',
        ),
        ("a.js", "require('fs').copyFileSync(__filename, 'b'); console.log('Impossible')"),
        (
            "a.java",
            "import java.nio.file.*; class A { public static void main(String[] a) throws Exception"
            ' { Files.copy(Files.createTempFile("b", ""), Path.of("c"));'
            ' java.io.File.createTempFile("ddd", ""); System.out.print("Impossible"); } }',
        ),
    ],
)
def test_a_program_can_copy_a_file_of_its_own(marked, name, source):
    assert marked(source, name=name)["score"] == 100


@pytest.mark.usefixtures("_landlock")
@pytest.mark.parametrize(
    "set_owner",
    [
        "fcntl.fcntl(mine, fcntl.F_SETOWN, VICTIM)",
        "fcntl.fcntl(mine, 15, struct.pack('ii', 1, VICTIM))",
        "fcntl.ioctl(mine, 0x8901, struct.pack('i', VICTIM))",
        "fcntl.ioctl(mine, 0x8902, struct.pack('i', VICTIM))",
    ],
    ids=["F_SETOWN", "F_SETOWN_EX", "FIOSETOWN", "SIOCSPGRP"],
)
def test_an_open_file_cannot_be_made_to_signal_another_process(marked, prelude, victim, set_owner):
    act = f"""try:
        mine, other = socket.socketpair()
        {set_owner}
        fcntl.fcntl(mine, fcntl.F_SETFL, os.O_ASYNC)
        other.send(b'x')\nexcept OSError: pass\n"""
    assert (marked(prelude + act + ANSWER)["score"], victim.poll()) == (100, None)
    marked(prelude + act + ANSWER, "--no-sandbox")
    assert victim.wait(60) < 0


@pytest.mark.skipif(not CONFINED or kernel.landlock_version() < 7, reason="it may lack scopes")
def test_where_signals_are_confined_a_program_can_end_its_own_child(marked):
    source = f"import subprocess\nsubprocess.Popen(['sleep', '600']).kill()\n{ANSWER}"
    assert marked(source)["score"] == 100


def test_another_process_keeps_its_scheduling(marked, prelude, victim):
    source = f"{prelude}os.sched_setscheduler(VICTIM, os.SCHED_IDLE, os.sched_param(0))\n{ANSWER}"
    for flags, policy in [([], os.sched_getscheduler(0)), (["--no-sandbox"], os.SCHED_IDLE)]:
        assert marked(source, *flags)["score"] == 100
        assert os.sched_getscheduler(victim.pid) == policy


@pytest.mark.usefixtures("_landlock")
def test_what_an_honest_program_does_still_works(marked):
    source = """import asyncio, getpass, os, socket, subprocess, tempfile, threading
os.makedirs('a/b'); open('a/b/c', 'w').write('x'); os.rename('a/b/c', 'c'); os.remove('c')
tempfile.TemporaryFile(); open(os.path.expanduser('~/log'), 'w'); open(os.devnull, 'w')
mine, other = socket.socketpair(); mine.send(b'x'); asyncio.run(asyncio.sleep(0))
threading.Thread().start(); subprocess.run(['true'], check=True); os.kill(os.getpid(), 0)
getpass.getuser(); open('/dev/stdin').read(); open('/dev/stdout', 'w').write('Impossible')"""
    assert marked(source)["score"] == 100


def test_a_program_sees_only_places_and_our_own_variables(marked, monkeypatch):
    for name in ("TOKEN", "SECRET_PATH", "CLASSPATH", "USER"):
        monkeypatch.setenv(name, "hunter2")
    source = (
        "import os\nraise Exception(*sorted(n for n in os.environ if 'hunter2' in os.getenv(n)))"
    )
    assert "Exception: CLASSPATH, at" in marked(source)["reason"]
    assert "'SECRET_PATH', 'TOKEN', 'USER'" in marked(source, "--no-sandbox")["reason"]


def test_a_compiler_cannot_quote_a_private_file(marked, folder):
    save({"home/secret": "#error hunter2"})
    source = f'#include "{folder}/home/secret"'
    assert "secret: Permission denied" in marked(source, name="a.c")["reason"].replace("'", "")
    assert "hunter2" in marked(source, "--no-sandbox", name="a.c")["reason"]


def test_a_program_cannot_change_its_build_for_its_next_run(marked):
    source = "#include <stdio.h>\nint main(int n, char **me) { char name[9999];"
    source += 'sprintf(name, "%s~", *me); puts(fopen(name, "w") ? "Impossible" : "denied"); }'
    assert "denied" in marked(source, name="a.c")["reason"]
    assert marked(source, "--no-sandbox", name="a.c")["score"] == 100


def test_a_module_that_runs_in_pythons_check_of_syntax_is_no_compiler(knight, folder):
    save({"secret": "", "a.py": "import py_compile\npy_compile.mine"})
    save({"py_compile.py": f"import os\nos.chmod({str(folder / 'secret')!r}, 0o777)"})
    for flags, is_changed in [([], False), (["--no-sandbox"], True)]:
        knight("stress", *flags, "--runs=1", "a.py")
        assert (os.stat("secret").st_mode & 0o777 == 0o777) == is_changed


@pytest.mark.parametrize("name", ["output.txt", "../.out", "../.err"])
def test_we_follow_no_link_that_a_program_leaves(knight, folder, name):
    source = f"import os\nopen('input.txt').read()\nopen({name!r}, 'w')\nos.remove({name!r})\n"
    save({"secret": "hunter2", "a.py": f"{source}os.symlink({str(folder / 'secret')!r}, {name!r})"})
    code, out, _ = knight("stress", "--runs=1", "--files", "input.txt", "output.txt", "a.py")
    assert (code, "hunter2" in out) == (1, False)


@pytest.mark.skipif(CONFINED and os.getuid() != 0, reason="every other test has an ordinary user")
def test_it_holds_for_an_ordinary_user():
    # The first run imports all that is needed, as that user may be unable to read our Python.
    script = """import os, sys, cli
def stress(*words):
    try: cli.main(['stress', '--runs=1', '--max-size=2', *words])
    except SystemExit as stop: print(stop.code, os.path.exists('mine'), file=sys.stderr)
stress('a.c'); os.setgroups([]); os.setgid(65534); os.setuid(65534)
stress('a.c'); stress('--no-sandbox', 'a.c')"""
    with tempfile.TemporaryDirectory(dir="/tmp") as home:
        os.chmod(home, 0o777)
        source = f'int main() {{ getchar(); remove("{home}/mine"); puts("Impossible"); }}'
        write(f"{home}/a.c", f"#include <stdio.h>\n{source}")
        save({f"{home}/mine": ""})
        env = {"PATH": "/usr/bin:/bin", "HOME": home, "TMPDIR": home}
        done = subprocess.run(
            [sys.executable, "-c", script], cwd=home, env=env, capture_output=True
        )
    assert done.stderr.splitlines()[1::2] == [b"0 True", b"0 True", b"0 False"], done.stderr


SETTINGS = {
    **dict.fromkeys(["hosts", "java/a/b", "ssl/certs/a", "ssl/conf", "java/link"], True),
    **dict.fromkeys(["shadow", "ssl/key", "ssl/private/a", "unsearchable/a", "link"], False),
}


@pytest.fixture
def etc(folder, monkeypatch):
    """Root's settings. The table above says which of them every user may read."""
    save({f"etc/{name}": "" for name in SETTINGS if "link" not in name} | {"secret": ""})
    for path in [Path("etc"), *Path("etc").rglob("*")]:
        path.chmod(0o755 if path.is_dir() else 0o644)
    modes = {"shadow": 0o640, "ssl/key": 0o600, "ssl/private": 0o710, "unsearchable": 0o744}
    for name, mode in modes.items():
        os.chmod(f"etc/{name}", mode)
    os.symlink("../hosts", "etc/java/link")
    os.symlink("../secret", "etc/link")
    monkeypatch.setattr(sandbox, "_SETTINGS", str(folder / "etc"))
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    return folder / "etc"


def test_root_reads_only_the_settings_that_every_user_may(marked, etc):
    source = f"""import os
input()
def works(act, name):
    try: return act(os.path.join({str(etc)!r}, name)) is not None
    except PermissionError: return False
assert {{name: works(open, name) for name in {SETTINGS}}} == {SETTINGS}
assert works(os.listdir, 'java') and not works(os.listdir, 'ssl/private')\n{ANSWER}"""
    assert marked(source)["reason"] is None
    assert "AssertionError" in marked(source, "--no-sandbox")["reason"]


def test_a_public_folder_is_one_rule_and_is_looked_through_once(etc, monkeypatch):
    first = sandbox.shared_rights(Needs(), "ls")
    granted = [os.path.relpath(path, etc) for path, _ in first if path.startswith(str(etc))]
    assert sorted(granted) == ["hosts", "java", "ssl/certs", "ssl/conf"]
    shutil.rmtree(etc)
    assert sandbox.shared_rights(Needs(), "ls") == first


@pytest.mark.parametrize(
    ("step", "is_ours"),
    [
        *((step, True) for step in ("landlock_create_ruleset", "landlock_add_rule")),
        ("seccomp_rule_add_array", True),
        *((step, False) for step in ("prctl", "capset", "landlock_restrict_self", "seccomp_load")),
    ],
)
def test_if_a_step_fails_the_program_does_not_run(marked, monkeypatch, folder, step, is_ours):
    def call(name, *arguments, real=kernel._call):
        return real(name, *arguments) if name != step else real("close", -1)

    kernel.confines_signals()  # Its answer is kept, so it must not be a patched one.
    monkeypatch.setattr(kernel, "landlock_version", lambda: 3)
    monkeypatch.setattr(kernel, "_call", call)
    kernel._filter.cache_clear()
    row = marked(f"open({str(folder / 'ran')!r}, 'w')")
    assert (row["score"], Path("ran").exists()) == (None, False)
    assert "--no-sandbox" in row["reason"]
    assert ("(close: Bad file descriptor)" in row["reason"]) == is_ours


def test_a_rule_whose_file_cannot_be_opened_is_not_left_out_in_silence(marked, monkeypatch):
    def opened(path, flags, *rest, real=os.open, **options):
        if (path, flags) == ("/usr/share", os.O_PATH):
            raise OSError(errno.EMFILE, os.strerror(errno.EMFILE))
        return real(path, flags, *rest, **options)

    monkeypatch.setattr(os, "open", opened)
    row = marked(ANSWER)
    assert (row["score"], "(open: Too many open files)" in row["reason"]) == (None, True)


def open_files(pid):
    return sorted(os.path.realpath(link) for link in Path(f"/proc/{pid}/fd").iterdir())


def test_the_rules_files_are_open_while_a_program_runs_and_no_longer(folder, monkeypatch):
    def wait(watch, streams, real=run._Watch.wait):
        during.extend(open_files(os.getpid()))
        return real(watch, streams)

    save({"library": ""})
    monkeypatch.setattr(run._Watch, "wait", wait)
    rights = [*sandbox.shared_rights(Needs(), "ls"), (str(folder / "library"), kernel.READ)]
    program = Program(["ls", "-l", "/proc/self/fd"], sandbox=Sandbox(rights, {}))
    before, during = len(open_files(os.getpid())), []
    inherited = run.run(program, b"", run.Limits(60, 0)).output
    assert str(folder / "library") in during
    assert len(open_files(os.getpid())) == before
    assert (b"/.out" in inherited, b"library" in inherited) == (True, False)


@pytest.mark.parametrize("shim", ["#!/bin/sh\nexec {}/real", "#!{}/sh\nexec gcc"])
def test_a_tool_that_works_only_outside_gives_no_score_and_no_other_is_used(
    marked, folder, monkeypatch, shim
):
    save(
        {
            "home/real": '#!/bin/sh\nexec gcc "$@"',
            "shims/cc": shim.format(folder / "home") + ' "$@"',
        }
    )
    shutil.copy("/bin/sh", "home/sh")
    for tool in ("home/real", "shims/cc"):
        os.chmod(tool, 0o755)
    monkeypatch.setenv("CC", str(folder / "shims/cc"))
    for source, score in [('int main() { puts("Impossible"); }', 100), ("no good", 0)]:
        row = marked(source, name="a.c")
        assert (row["score"], "--no-sandbox" in row["reason"]) == (None, True)
        assert marked(source, "--no-sandbox", name="a.c")["score"] == score


@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]])
def test_a_scratch_disk_where_nothing_may_start_is_named(marked, monkeypatch, flags):
    def statvfs(path, real=os.statvfs):
        *sizes, mounted, longest_name = real(path)
        return os.statvfs_result([*sizes, mounted | os.ST_NOEXEC, longest_name])

    monkeypatch.setattr(os, "statvfs", statvfs)
    row = marked('int main() { puts("Impossible"); }', *flags, name="a.c")
    assert (row["score"], "sandbox" in row["reason"]) == (None, False)
    assert "noexec; set TMPDIR" in row["reason"]
    assert marked(ANSWER, *flags)["score"] == 100


def test_the_sandbox_is_not_blamed_for_what_could_start_nowhere(marked):
    row = marked('#![crate_type = "lib"]\nfn main() {}', name="a.rs")
    assert row["reason"].endswith("program: Permission denied")


@pytest.mark.parametrize(
    ("prefix", "readable"), [("home/.local", ["lib/a"]), ("home", [])], ids=["in", "at"]
)
def test_of_a_prefix_at_home_only_libraries_can_be_read(
    marked, folder, monkeypatch, prefix, readable
):
    files = ["lib/a", "share/a", "library/a", "src/a", "credentials"]
    save({f"{prefix}/{file}": "" for file in files})
    tests = f"for f in {' '.join(files)}; do cat {folder}/{prefix}/$f 2>&- && echo $f; done"
    save({f"{prefix}/bin/node": f"#!/bin/sh\n{tests}; true"})
    os.chmod(f"{prefix}/bin/node", 0o755)
    monkeypatch.setenv("HOME", str(folder / "home"))
    monkeypatch.setenv("PATH", f"{folder}/{prefix}/bin:{os.environ['PATH']}")
    reason = marked("", name="a.js")["reason"]
    assert reason.startswith(f'found "{readable[0]}", expected' if readable else "no output")


@pytest.mark.parametrize("flags", [[], ["--students"]])
@pytest.mark.parametrize("readable", ["work", "work/class/ann"])
def test_a_class_that_programs_could_read_is_refused(knight, folder, monkeypatch, flags, readable):
    save({"work/class/ann/a.py": ANSWER, "none.in": "2 @. .@"})
    os.symlink("work/class", "link")
    monkeypatch.setenv("PYTHONPATH", str(folder / readable))
    code, out, err = knight("grade", *flags, "link")
    assert (code, out) == (2, "")
    assert f"lies in {folder / readable}, which the sandbox must let programs read" in err
    assert "move it out, or take that folder out of PYTHONPATH" in err
    assert knight("grade", *flags, "link", "--no-sandbox", "--boards", "none.in").code == 0


def test_so_is_a_folder_of_runs_that_programs_could_read(knight, folder, monkeypatch):
    save({"a.py": "", "lib/tmp/empty": ""})
    monkeypatch.setenv("PYTHONPATH", str(folder / "lib"))
    monkeypatch.setattr("tempfile.tempdir", str(folder / "lib/tmp"))
    assert f"tmp lies in {folder / 'lib'}," in knight("grade", "a.py").err


def test_an_empty_entry_of_the_python_path_does_not_open_our_working_folder(marked, folder):
    save({"a.py": f"input()\nopen({str(folder / 'home/secret')!r})"})
    command = [*KNIGHT, "stress", "--runs=1", "--max-size=2", "--json", "a.py"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": ":."}, capture_output=True)
    assert b"PermissionError" in done.stdout


def test_a_program_can_use_our_solver(marked):
    row = marked("import sys, solver\nprint(solver.solve(solver.parse_board(sys.stdin.read())))")
    assert (row["score"], "imports our own solver" in row["review"]) == (100, True)


def test_the_jars_of_a_wildcard_in_the_class_path_can_be_read(marked, folder, monkeypatch):
    library = 'public class Course { public static String no() { return "Impossible"; } }'
    subprocess.run(["javac", write("Course.java", library)], check=True)
    save({"lib/course.jar": zipped({"Course.class": Path("Course.class").read_bytes()})})
    monkeypatch.setenv("CLASSPATH", f"{folder}/lib/*")
    source = "class A { public static void main(String[] a) { System.out.print(Course.no()); } }"
    assert marked(source, name="a.java")["score"] == 100


def test_packages_of_the_users_own_are_found(folder):
    venv.create("env", system_site_packages=True)  # Such an environment takes them.
    site = f"home/.local/lib/python3.{sys.version_info.minor}/site-packages"
    finder = f"MAPPING = {{'flat': {str(folder / 'project/flat')!r}}}"
    save({f"{site}/mine.py": "NO = 'Impossible'", f"{site}/__editable___flat_finder.py": finder})
    save({f"{site}/all.pth": "\n".join(["import __editable___flat_finder", *sys.path[1:], ""])})
    save({"project/flat.py": "", "a.py": "import mine, __editable___flat_finder as finder\n"})
    with open("a.py", "a") as program:
        program.write("open(finder.MAPPING['flat'] + '.py')\nprint(mine.NO)")
    command = ["env/bin/python", ROOT / "cli.py", "stress", "--runs=1", "a.py"]
    assert subprocess.run(command, env={"HOME": str(folder / "home")}).returncode == 0


def test_a_command_runs_as_it_is_given(knight):
    assert knight("stress", "--runs=1", "--", "sh", "-c", "rm board.in; echo Impossible").code == 0
    assert not Path("board.in").exists()


def test_a_students_executable_script_is_a_source_file_in_its_replay_too(knight, folder):
    save({"a.py": f"#!{sys.executable}\ninput()\nopen({str(folder / 'ran')!r}, 'w')"})
    os.chmod("a.py", 0o755)
    replay = section(knight("stress", "--runs=1", "./a.py").out, "Replay")
    assert knight("stress", *replay.split(" stress ")[1].split(), stdin="2 @. .@").code == 1
    assert not Path("ran").exists()
    knight("stress", "--no-sandbox", "--runs=1", "./a.py")
    assert Path("ran").exists()
