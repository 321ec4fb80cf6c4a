import re
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import networkx as nx
import pytest
from boards import EXAMPLES, ROOT, SAMPLE_ANSWER
from classes import RIGHT, save
from programs import FLAG, linux, posix

RUN = f'%run "{ROOT / "cli.py"}"'


def outputs(notebook):
    """What each code cell printed, and the value that it showed."""
    return [
        ("".join(o.get("text", "") for o in cell.outputs), cell.outputs[-1].get("data"))
        for cell in notebook.cells
        if cell.cell_type == "code"
    ]


def test_a_real_kernel_gives_the_saved_outputs(tmp_path):
    notebook = nbformat.read(EXAMPLES / "explore.ipynb", as_version=4)
    saved = outputs(notebook)
    nbclient.execute(notebook, cwd=str(tmp_path), timeout=120)
    assert outputs(notebook) == saved
    assert sum("image/svg+xml" in (data or {}) for _, data in saved) == 5
    assert "betweenness" in nx.read_graphml(tmp_path / "explore.graphml").nodes["r0c0"]
    assert re.findall(r"\d+", saved[-1][0]) == ["6", "6", "16", "108"]


def printed_by(*cells):
    """What each cell prints on standard output, in a real kernel in the current folder."""
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbclient.execute(notebook, timeout=120)
    return [
        "".join(output.text for output in cell.outputs if output.get("name") == "stdout")
        for cell in notebook.cells
    ]


def test_a_kernel_that_runs_the_script_gets_text_and_outlives_ctrl_c(knight):
    save({"кінь.py": RIGHT})
    commands = ["explain board.in", "draw board.in", "export board.in", "generate --seed 1"]
    grade = " ".join(["grade", *FLAG, "--boards board.in -o - кінь.py"])
    runs = [f"{RUN} {words}" for words in ["board.in", *commands, grade]]
    press = """import signal
try: signal.raise_signal(signal.SIGINT)
except KeyboardInterrupt: print("alive")"""
    answer, *results, sheet, last = printed_by(*runs, f"{runs[0]}\n{press}")
    assert answer == SAMPLE_ANSWER
    assert results == [knight(*words.split()).out for words in commands]
    assert re.match(r'"file","score",.*\n"кінь.py",100,', sheet)
    assert last == f"{SAMPLE_ANSWER}alive\n"


@pytest.mark.usefixtures("folder")
def test_the_script_adds_and_replaces_no_name_of_the_users():
    cell = f"""from solver import solve
names = seconds = "mine"
def own(): return {{name: id(value) for name, value in globals().items() if name[0] != "_"}}
_before = own()
{RUN} board.in
{RUN} missing.in
print(own().items() ^ _before.items())"""
    assert printed_by(cell) == [f"{SAMPLE_ANSWER}set()\n"]


def in_ipython(code):
    """The exit code and the output of a real IPython, from its start to its exit."""
    options = ["--quick", "--HistoryManager.enabled=False", "--no-term-title", "--ipython-dir=."]
    command = [sys.executable, "-m", "IPython", *options, "-c", code]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    return done.returncode, done.stdout


@pytest.mark.usefixtures("folder")
def test_ipython_keeps_its_collector_and_so_closes_its_files_at_exit():
    code = f"""import gc
before = gc.get_threshold()
{RUN} board.in
print(gc.get_threshold() == before)
class Log: file = open("notes.txt", "w")
_ = Log.file.write("kept")"""
    assert in_ipython(code) == (0, f"{SAMPLE_ANSWER}True\n")
    assert Path("notes.txt").read_text() == "kept"


@posix
@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    "moment",
    ["flow/maxflow.py:<module>", "cli.py:example", "cli.py:route", ":shortest_path"],
    ids=["importing networkx", "declaring commands", "parsing", "solving"],
)
def test_ctrl_c_stops_the_script_and_ipython_goes_on(moment):
    code = f"""import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def watch(frame, event, _):
    if (frame.f_code.co_filename + ":" + frame.f_code.co_name).endswith({moment!r}):
        sys.setprofile(None)
        signal.raise_signal(signal.SIGINT)
sys.setprofile(watch)
{RUN} board.in
print("Then:", signal.getsignal(signal.SIGINT) is signal.default_int_handler)
{RUN} board.in"""
    status, out = in_ipython(code)
    stopped, _, then = out.partition("Then: ")
    assert (status, then) == (0, f"True\n{SAMPLE_ANSWER}")
    assert "KeyboardInterrupt" in stopped
    assert SAMPLE_ANSWER not in stopped


@linux
@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("command", ["stress", "grade"])
def test_jobs_that_another_thread_starts_meanwhile_are_left_alone(command):
    save({"a.py": RIGHT})
    words = " ".join([command, *FLAG, "--boards board.in a.py"])
    start = """import os, subprocess, sys
from concurrent.futures import ThreadPoolExecutor
jobs, host, thread = [], os.getpid(), ThreadPoolExecutor()
def start_two():
    jobs.append(subprocess.Popen(["sh", "-c", "read _; exit 7"], stdin=subprocess.PIPE))
    jobs.append(subprocess.Popen(["sh", "-c", "exit 7"]))
def watch(frame, event, _):
    if event == "call" and frame.f_code.co_name in ("end_all", "_end_all") and os.getpid() == host:
        thread.submit(start_two).result()
sys.setprofile(watch)"""
    finish = """sys.setprofile(None)
for job in jobs: job.communicate()
print({job.returncode for job in jobs})"""
    [out] = printed_by(f"{start}\n{RUN} {words}\n{finish}")
    assert out.endswith("\n{7}\n")
