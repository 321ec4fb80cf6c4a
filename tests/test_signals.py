"""A signal at the worst moments: we stop with its code and no traceback, and leave nothing."""

import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from boards import ROOT, SAMPLE_ANSWER
from classes import RIGHT, save
from programs import FLAG, default_signals, linux

from solver import signals
from solver.files import write_new_files
from solver.judge.running import processes, run
from solver.judge.running.program import Program
from solver.judge.running.scratch import scratch_folder
from solver.signals import Stopped, held, stop_on_signals

pytestmark = [linux, pytest.mark.usefixtures("folder")]

PRELUDE = """
import multiprocessing.connection, multiprocessing.popen_fork, os, signal, subprocess, sys
PARENT = os.getpid()

def stop():
    if not os.path.lexists("sent"):
        os.symlink("once", "sent")
        os.kill(PARENT, NUMBER)
        if os.getpid() != PARENT and TO_ALL:
            os.kill(os.getpid(), NUMBER)

def around(owner, name, before=lambda: None, after=lambda: None):
    real = getattr(owner, name)
    def wrapped(*args, **options):
        before()
        result = real(*args, **options)
        after()
        return result
    setattr(owner, name, wrapped)
"""
MOMENTS = {
    "before a fork": "os.register_at_fork(before=stop)",
    "after a fork": "os.register_at_fork(after_in_parent=stop)",
    "in the child": "os.register_at_fork(after_in_child=stop)",
    "once a process has started": "around(subprocess.Popen, '_execute_child', after=stop)",
    "before a process is ended": "around(os, 'killpg', before=stop)",
    "once a folder is made": "around(os, 'mkdir', after=stop)",
    "before a file is removed": "around(os, 'unlink', before=stop)",
    "before a folder is removed": "around(os, 'rmdir', before=stop)",
    "in a finalizer": "around(subprocess.Popen, '__del__', before=stop)",
}
NONE_MARKED = ["Stopped after marking 0 of 1 file."]


def stopped(moment, *words, number=signal.SIGINT, to_all=True):
    """The exit code, the complaints, and the files and processes that are left."""
    scratch = Path("tmp").resolve()
    scratch.mkdir()
    code = f"NUMBER, TO_ALL = {number:d}, {to_all}{PRELUDE}{moment}\nimport cli\ncli.run()"
    done = subprocess.run(
        [sys.executable, "-B", "-c", code, *words],
        env=os.environ | {"TMPDIR": str(scratch)},
        capture_output=True,
        text=True,
        preexec_fn=default_signals,
        timeout=100,
    )
    left = os.listdir(scratch)
    for variables in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            if bytes(scratch) in variables.read_bytes():
                left.append(variables)
    said = [line for line in done.stderr.splitlines() if not line.startswith("Built as")]
    return done.returncode, said, left


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize(
    ("command", "number"), [("stress", signal.SIGINT), ("grade", signal.SIGTERM)]
)
def test_judging_stops_cleanly(command, number, moment):
    if FLAG and command == "stress" and ("fork" in moment or "child" in moment):
        pytest.skip("only the sandbox needs a fork")
    save({"a.py": RIGHT})
    words = command, *FLAG, "--boards", "board.in", "a.py"
    code, said, left = stopped(MOMENTS[moment], *words, number=number)
    assert (code, left) == ({"stress": -2, "grade": 143}[command], [])
    assert [line.split()[0] for line in said] == {"stress": [], "grade": ["Stopped"]}[command]


def test_a_worker_that_is_stopped_as_it_starts_says_nothing():
    save({"a.py": RIGHT})
    moment = "around(multiprocessing.util, '_close_stdin', before=stop)"
    assert stopped(moment, "grade", *FLAG, "--boards", "board.in", "a.py") == (-2, NONE_MARKED, [])


def test_a_worker_that_misses_the_first_request_is_asked_again():
    save({"a.py": "import time; time.sleep(999)"})
    moment = MOMENTS["in the child"]
    moment += """
Process = multiprocessing.popen_fork.Popen
Process.terminate = lambda _, real=Process.terminate: setattr(Process, "terminate", real)"""
    words = "grade", *FLAG, "--timeout=999", "--boards", "board.in", "a.py"
    assert stopped(moment, *words, to_all=False) == (-2, NONE_MARKED, [])


ON_A_ROW = "import bisect; around(bisect, 'insort', after=stop)"
A_CLASS = "grade", *FLAG, "--students", "--jobs=1", "--boards", "board.in", "class"


@pytest.mark.parametrize(
    ("moment", "said", "has_sheet"),
    [
        ("around(os, 'unlink', before=stop)", "before marking any student", False),
        (ON_A_ROW, "after marking 1 of 2 students", False),
        (f"{ON_A_ROW}; os.dup2(os.pipe()[0], 1)", "after marking 1 of 2 students", False),
        ("around(os, 'fsync', after=stop)", "after marking 2 of 2 students", False),
        ("around(os, 'replace', after=stop)", "after marking 2 of 2 students", True),
    ],
    ids=["early", "midway", "with no reader", "while saving", "once saved"],
)
def test_a_stopped_grade_says_how_far_it_came(moment, said, has_sheet):
    save({"class/ann.py": RIGHT, "class/bob.py": RIGHT, "marks.csv": ""})
    line = f"Stopped {said}." if has_sheet else f"Stopped {said}; no sheet was written."
    assert stopped(moment, *A_CLASS, "-o", "marks.csv") == (-2, [line], [])
    assert bool(Path("marks.csv").read_bytes()) == has_sheet


def test_a_stopped_grade_speaks_of_no_sheet_that_went_to_a_stream():
    save({"class/ann.py": RIGHT})
    moment = "import solver.console.grade; around(solver.console.grade, '_print_rows', before=stop)"
    line = "Stopped after marking 1 of 1 student."
    assert stopped(moment, *A_CLASS, "-o", "-") == (-2, [line], [])


@pytest.mark.parametrize("descriptors", [[2], [1, 2]])
def test_a_stopped_grade_outlives_its_terminal(descriptors):
    save({"class/ann.py": RIGHT, "class/bob.py": RIGHT})
    moment = f"""screen, terminal = os.openpty()
for descriptor in {descriptors}: os.dup2(terminal, descriptor)
os.close(screen)
{ON_A_ROW}"""
    assert stopped(moment, *A_CLASS, number=signal.SIGHUP) == (129, [], [])


SCRIPT = f"runpy.run_path({str(ROOT / 'cli.py')!r}, run_name='__main__')"


@pytest.mark.parametrize("module", ["typing", "networkx"])
def test_ctrl_c_is_not_lost_while_we_start(module):
    code = f"""import pkgutil, runpy, signal, sys
class Finalizer:
    def __del__(self): signal.raise_signal(signal.SIGINT)
sys.modules.pop({module!r}, None)
sys.addaudithook(lambda event, args: event == "import" and args[0] == {module!r} and Finalizer())
{SCRIPT}"""
    command = [sys.executable, "-c", code, "board.in"]
    done = subprocess.run(command, capture_output=True, preexec_fn=default_signals)
    assert (done.returncode, done.stdout, done.stderr) == (-2, b"", b"")


CTRL_C = """import atexit, importlib.metadata, os, signal, sys, click
def press():
    os.killpg(0, signal.SIGINT)  # As a terminal does.
def at(name):
    def watch(frame, event, _):
        if frame.f_code.co_name == name:
            sys.setprofile(None)
            press()
    sys.setprofile(watch)
"""
INSTALLED = "importlib.metadata.entry_points(group='console_scripts')['knight'].load()()"


def in_a_shell(script, code):
    """A script's code and output, where `knight` runs this code."""
    knight = f'knight() {{ {shlex.join([sys.executable, "-c", CTRL_C + code])} "$@"; }}'
    done = subprocess.run(
        ["bash", "-c", f"{knight}; {script}"],
        capture_output=True,
        text=True,
        start_new_session=True,
        preexec_fn=default_signals,
    )
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    ("moment", "out"),
    [
        ("at('example')", ""),
        ("at('make_context')", ""),
        ("at('shortest_path')", ""),
        ("at('shortest_path'); atexit.register(print, 'flushed')", "flushed\n"),
        ("atexit.register(press)", SAMPLE_ANSWER),
    ],
    ids=["importing", "parsing", "solving", "with work left for the exit", "exiting"],
)
def test_one_ctrl_c_ends_a_shells_loop(moment, out):
    loop = "for n in 1 2; do knight board.in; echo went on; done"
    assert in_a_shell(loop, f"{moment}\n{INSTALLED}") == (-2, out, "")


@pytest.mark.parametrize("moment", ["example", "shortest_path"])
@pytest.mark.parametrize(
    ("setting", "out"),
    [
        ("os.getpid = lambda: 1", "130\n"),
        ("signal.signal(signal.SIGINT, signal.SIG_IGN)", f"{SAMPLE_ANSWER}0\n"),
    ],
    ids=["a container's first process", "told to ignore it"],
)
def test_where_we_do_not_die_by_ctrl_c(moment, setting, out):
    code = f"{setting}\nat({moment!r})\n{INSTALLED}"
    assert in_a_shell("knight board.in; echo $?", code) == (0, out, "")


def test_check_keeps_testlibs_code_after_ctrl_c():
    code = f"at('check_files')\n{INSTALLED}"
    assert in_a_shell("knight check board.in -; echo $?", code) == (0, "3\n", "FAIL stopped\n")


def test_a_host_outlives_ctrl_c_and_keeps_its_handler():
    code = """import cli, click.testing
at('shortest_path')
print(click.testing.CliRunner().invoke(cli.main, ['board.in']).exit_code)
print(signal.getsignal(signal.SIGINT) is signal.default_int_handler)"""
    assert in_a_shell("knight", code) == (0, "130\nTrue\n", "")


@pytest.mark.parametrize("run", [SCRIPT, INSTALLED], ids=["cli.py", "installed"])
@pytest.mark.parametrize(
    ("moment", "ending"),
    [
        ("", "SystemExit(0)"),
        ("sys.argv[1] = 'missing.in'", "SystemExit(2)"),
        ("at('shortest_path')", "KeyboardInterrupt()"),
        ("click.Group.main = None", "TypeError("),
    ],
    ids=["an answer", "bad input", "Ctrl-C", "a crash"],
)
def test_a_host_that_runs_the_script_keeps_ctrl_c_and_its_tracebacks(run, moment, ending):
    code = f"""import runpy
{moment}
try: {run}
except BaseException as end: print(repr(end))
try: signal.raise_signal(signal.SIGINT)
except KeyboardInterrupt: raise ValueError("the host's own")"""
    status, out, err = in_a_shell("knight board.in", code)
    assert out.splitlines()[-1].startswith(ending)
    assert (status, err.splitlines()[-1]) == (1, "ValueError: the host's own")


def test_a_handler_that_a_host_sets_after_importing_us_stays_in_force():
    code = f"""import cli
signal.signal(signal.SIGINT, lambda *_: print("heard", flush=True))
at('shortest_path')
try: {INSTALLED}
finally: press()"""
    assert in_a_shell("knight board.in", code) == (0, f"heard\n{SAMPLE_ANSWER}heard\n", "")


@pytest.mark.parametrize("module", ["click", "networkx", "solver.signals"])
@pytest.mark.parametrize("stand_in", ["None", "os"], ids=["absent", "hidden by another"])
def test_a_failed_import_leaves_a_host_its_handler(module, stand_in):
    code = f"""del sys.modules["click.exceptions"]
sys.modules[{module!r}] = {stand_in}
try: import cli
except Exception: print(signal.getsignal(signal.SIGINT) is signal.default_int_handler)"""
    assert in_a_shell("knight", code) == (0, "True\n", "")


def stop_at(step, work):
    """Do the work with a signal at this call or return. Whether it had so many."""
    steps = count()

    def tick(frame, event, _):
        if event in ("call", "c_return") and next(steps) == step:
            signal.raise_signal(signal.SIGTERM)

    try:
        with stop_on_signals():
            sys.setprofile(tick)
            try:
                work()
            finally:
                sys.setprofile(None)
    except Stopped:
        return True
    assert next(steps) <= step
    return False


def test_new_files_are_all_there_or_none_wherever_the_signal_comes():
    files = {"a/b/1": b"1", "a/2": b"2"}
    for step in count():
        os.mkdir(str(step))
        was_stopped = stop_at(step, lambda step=step: write_new_files(Path(f"{step}/new"), files))
        if os.listdir(str(step)) or not was_stopped:
            assert {name: Path(f"{step}/new", name).read_bytes() for name in files} == files
        if not was_stopped:
            break
    assert step > 50


# A signal can fall between the opening of a file and its `with`. Python then closes the file.
@pytest.mark.filterwarnings(
    "ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
)
def test_a_run_leaves_nothing_wherever_the_signal_comes(folder, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    monkeypatch.setattr(run._Watch, "wait", lambda *_: None)  # So the program is still running.
    monkeypatch.setattr(subprocess, "_active", [])  # Those that nobody has waited for.
    children = processes._children()
    for step in count():
        if not stop_at(step, lambda: run.run(Program(["sleep", "99"]), b"", run.Limits(9, 0))):
            break
        assert (os.listdir(), processes._children()) == (["board.in"], children), step
        assert subprocess._active == []
    assert step > 500


def test_a_held_stop_is_raised_straight_after_the_outermost_block():
    reached = []

    def work():
        with held():
            with held():
                signal.raise_signal(signal.SIGTERM)
            reached.append("held")
        reached.append("after")

    with pytest.raises(Stopped), stop_on_signals():
        work()
    assert reached == ["held"]


def test_a_stop_that_a_finalizer_discards_comes_before_the_next_process_or_folder():
    class Finalizer:
        def __del__(self):
            signal.raise_signal(signal.SIGTERM)

    def work():
        Finalizer()
        with scratch_folder():
            reached.append("a folder")

    reached = []
    with pytest.raises(Stopped), stop_on_signals():
        work()
    assert reached == []


def test_a_stop_that_was_swallowed_still_ends_the_command():
    with pytest.raises(Stopped), stop_on_signals(), suppress(Stopped):
        signal.raise_signal(signal.SIGTERM)


def test_a_second_signal_cuts_a_clean_up_short_only_if_that_is_slow(monkeypatch):
    def work():
        with suppress(Stopped):
            signal.raise_signal(signal.SIGTERM)
        signal.raise_signal(signal.SIGTERM)
        reached.append("soon after")
        monkeypatch.setattr(signals, "time", SimpleNamespace(monotonic=lambda: 3))
        signal.raise_signal(signal.SIGTERM)
        reached.append("later")

    reached = []
    monkeypatch.setattr(signals, "time", SimpleNamespace(monotonic=lambda: 0))
    with pytest.raises(Stopped), stop_on_signals():
        work()
    assert reached == ["soon after"]
