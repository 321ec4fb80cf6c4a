"""A row with no review can be recorded unread, and plain rows have none."""

import csv
import io
import json
import os
import re
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
import zoo
from boards import SAMPLE, SAMPLE_ANSWER, SAMPLE_TEXT, SPLIT, empty
from classes import RIGHT, WRONG, inside, save, zipped
from hypothesis import given, settings
from hypothesis import strategies as st
from programs import CONFINED, PYTHON, as_built, linux, source_with, write

from solver import Board
from solver.folders import Entry, unzipped
from solver.judge.building.neighbours import lone_source
from solver.judge.building.project import Project
from solver.judge.grading.grade import Grade, Grader
from solver.judge.grading.handin import HandIn
from solver.judge.grading.review import review
from solver.judge.grading.rows import _students_row
from solver.judge.grading.students import Student
from solver.judge.running.program import Program
from solver.judge.running.run import Limits, Run, run
from solver.problem.groups import Group
from solver.problem.verdicts import FullVerdict, VerdictKind

# Of the two boards, WRONG passes one and BOTH passes both.
BOTH = f"print({SAMPLE_ANSWER!r} if input() == '5' else 'Impossible')"
ANSWERS = BOTH.replace("input() == '5'", "len(reader.size()) == 5")
READER = {"reader.py": "def size(): return input()"}
DRAFT = "from reader import size\nsize()\nprint('Impossible')"


@pytest.fixture
def graded(knight):
    def graded(files, *flags):
        save({"tests/a.in": "2 @. .@", "tests/review/b.in": SAMPLE_TEXT} | inside("class/a", files))
        return knight("grade", "class", "--boards", "tests", *flags).out

    return graded


@pytest.mark.usefixtures("no_survey")
@pytest.mark.parametrize(
    ("files", "score", "named"),
    [
        ({"a.py": BOTH, "report.pdf": "", "old.rar": "", "b.kt": ""}, 100, []),
        ({"a.py": WRONG, "output.txt": "Impossible", "a.c.o": "", "b.py": "# To do"}, 50, []),
        ({"a.py": WRONG, "clean.py": "print()"}, 50, ["clean.py"]),
        ({"a.py": WRONG, "final.txt": BOTH.encode("utf-16")}, 50, ["final.txt"]),
        ({"a.py": WRONG, "final": '"Impossible\\n"'}, 50, ["final"]),
        ({"a.py": WRONG, "log.txt": " " * 2**24 + BOTH, "b.md": BOTH}, 50, []),
        ({"a.py": WRONG, f"{'b' * 80}/c.h": "int n;"}, 50, ["c.h"]),
        ({"a.py": f"{BOTH}\nexit(len(input()) == 2)"}, 50, ["right answer, and then ended badly"]),
        ({"a.py": f"{WRONG}\nassert len(input()) == 2"}, 50, []),
        ({"v1.py": f"import reader\nreader.size()\n{ANSWERS}", "v2.py": DRAFT, **READER}, 100, []),
        ({"main.py": DRAFT, **READER}, 50, []),
        (
            {"main.py": DRAFT, "test.py": "import reader\nassert reader.size", **READER},
            50,
            ["test.py"],
        ),
        ({"knight.py": BOTH, "test.py": "import knight\nprint(1)"}, 100, []),
        ({"knight.py": WRONG, "test.py": "import knight\nprint(1)"}, 50, ["test.py"]),
        (
            {"knight.py": f"{WRONG}  # \n__name__ == '__main__'", "run.py": "import knight"},
            50,
            ["run.py"],
        ),
        ({"a.py": BOTH, "make.py": "open('input.txt', 'w').write('2')"}, 100, []),
        ({"a.py": BOTH, "t.py": "import io, sys\nsys.stdin = io.StringIO()\nimport a"}, 100, []),
        ({"a.py": "input()"}, 0, ["a.py"]),
        ({"a.py": "import no_such, reader", **READER}, None, ["a.py", "reader.py"]),
        ({"a.pdf": ""}, None, ["a.pdf"]),
        ({"a.py": BOTH, "b.py": BOTH}, 100, ["a.py", "b.py"]),
        ({"v1.py": DRAFT, "v2.py": DRAFT, **READER}, 50, ["v1.py", "v2.py"]),
        ({f"v{n}.py": WRONG for n in range(6)}, 50, ["v3.py (not", "v5.py (not marked)"]),
        *(
            ({"a.py": WRONG, name: ""}, 50, [name])
            for name in ("final.RAR", "b.tar.gz", "Main.kt", "main.py.txt")
        ),
        ({"a.py": f"import solver\n{BOTH}"}, 100, ["a.py imports our own solver"]),
        ({"a.py": f"import b\n{BOTH}", "b.py": "__import__('cli')"}, 100, ["our own cli"]),
    ],
    ids=lambda value: " ".join(value)[:40] if isinstance(value, dict) else None,
)
def test_a_review_is_set_in_its_cases_and_no_others(graded, files, score, named):
    row = json.loads(graded(files, "--students", "--json"))
    assert row["score"] == score, row["reason"]
    assert (row["review"] is None) == (not named), row["review"]
    assert [name for name in named if name not in row["review"]] == []


@pytest.mark.parametrize(
    ("source", "verdict", "is_reviewed"),
    [
        (source_with("plain").replace("Impossible", "@.\\n.@"), "wrong answer", False),
        (source_with("lower-case"), "bad format", True),
        ("print('@.\\n.@')", "wrong answer", True),
    ],
    ids=["draws paths", "another verdict", "draws none"],
)
def test_a_0_needs_no_review_if_the_program_plainly_runs(knight, source, verdict, is_reviewed):
    save({"a.py": source, "none.in": "2 @. .@"})
    row = json.loads(knight("grade", "a.py", "--boards", "none.in", "--json").out)
    assert (row["score"], row["verdict"]) == (0, verdict)
    assert ("got 0" in (row["review"] or "")) == is_reviewed


@pytest.mark.usefixtures("no_survey")
@pytest.mark.parametrize(
    ("board", "answer", "is_reviewed"),
    [("3 @.. ..@ ...", "@.. ..@ ...", True), ("3 @.@ ... ...", "@.@ ... .@.", False)],
    ids=["one move", "two moves"],
)
def test_a_path_shows_that_a_program_runs_only_if_it_is_not_the_input(
    knight, board, answer, is_reviewed
):
    save({"a.py": f"print(*{answer.split()}, sep='\\n')"})
    save({"tests/all/a.in": board, "tests/all/b.in": "3 @@. ... ..."})
    row = json.loads(knight("grade", "a.py", "--boards", "tests", "--json").out)
    assert (row["score"], row["verdict"]) == (0, "wrong answer")
    assert row["board"].split() == ["3", "@@.", "...", "..."]
    assert (row["review"] is not None) == is_reviewed


@pytest.mark.usefixtures("no_survey")
def test_a_right_impossible_is_no_path(knight):
    save({"a.py": WRONG})
    row = json.loads(knight("grade", "a.py", "--json").out)
    assert (row["score"], row["verdict"]) == (0, "wrong answer")
    assert "got 0" in row["review"]


@pytest.mark.usefixtures("no_survey", "hang_on_cue", "folder")
@pytest.mark.parametrize(
    ("last_words", "is_reviewed"),
    [("'Impossible', flush=True", True), ("'Impossible'", False), ("'@.\\n.@', flush=True", False)],
    ids=["right", "never flushed", "wrong"],
)
def test_a_hang_is_reviewed_if_we_saw_a_right_answer_before_it(last_words, is_reviewed):
    save({"a.py": f"import os, time\nprint({last_words})\nos.write(2, b'!')\ntime.sleep(600)"})
    grader = Grader([Group("none", 1, {"a": Board(["@.", ".@"])})], Limits(5, 0), confined=CONFINED)
    grade = grader.grade(Project(lone_source("a.py"), list))  # A spawned worker would miss the cue.
    assert grade.verdict is VerdictKind.TIME_OUT
    assert ("gave a right answer, and then ran out of time" in review(grade, "a.py")) == is_reviewed


@pytest.mark.usefixtures("no_survey")
@pytest.mark.parametrize(
    ("processor_seconds", "is_reviewed"),
    [((5, 5), False), ((2.5, 2.5), False), ((0, 5), False), ((2.49, 2.49), True), ((5, 0), True)],
)
def test_a_time_out_is_reviewed_if_it_had_a_processor_for_under_half_of_its_time(
    monkeypatch, processor_seconds, is_reviewed
):
    """It answers wrongly at once, then rightly, and then runs out of time twice."""
    hang = FullVerdict(VerdictKind.TIME_OUT, "")
    runs = [Run(b"Impossible", b"", "", 0, None, 5, 0)] * 2
    runs += [Run(b"", b"", "", -9, hang, 5, 0, processor_seconds=had) for had in processor_seconds]
    monkeypatch.setattr("solver.judge.running.trial.run", lambda *_: runs.pop(0))
    groups = [Group(str(n), 1, {"": board}) for n, board in enumerate([SAMPLE, SPLIT, empty(8)])]
    grade = Grader(groups, Limits(5, 0))._grade_build(as_built(Program([])))
    assert (grade.score, grade.verdict, runs) == (33, VerdictKind.WRONG_ANSWER, [])
    busy = "a.py ran out of time, and the machine may have been busy"
    assert review(grade, "a.py") == (busy if is_reviewed else None)


@linux
@pytest.mark.usefixtures("hang_on_cue")
def test_a_runs_time_on_a_processor_is_its_own_and_its_childrens():
    spin = "import os, time\nos.fork() and time.sleep(600)\n"
    spin += "while time.process_time() < 0.5: pass\nos.write(2, b'!')\ntime.sleep(600)"
    busy, idle = (run(Program([*PYTHON, "-c", code]), b"", Limits(5, 0)) for code in (spin, ""))
    assert busy.overrun.kind is VerdictKind.TIME_OUT
    assert busy.processor_seconds > 0.45 > idle.processor_seconds


@pytest.mark.usefixtures("no_survey")
def test_of_two_helpers_that_define_one_name_the_other_is_named(graded):
    say = 'int puts(const char *);\nvoid say(void) {{ puts("{}"); }}'.format
    write("class/a/main.c", '#include "say.h"\nint main() { say(); }')
    files = {"say.h": "void say(void);", "old/say.c": say("Impossible"), "src/say.c": say("?")}
    row = json.loads(graded(files, "--students", "--json"))
    assert (row["score"], row["review"]) == (50, f"we marked main.c without {Path('src/say.c')}")
    row = json.loads(graded({"say.h": "no good"}, "--students", "--json"))
    assert (row["score"], "say.h" in row["review"]) == (0, False)


@pytest.mark.usefixtures("no_survey")
def test_a_text_that_cannot_be_read_is_named_and_costs_no_score(graded):
    packed = zipped({"final.txt": BOTH})
    row = json.loads(graded({"a.py": WRONG, "b.zip": b"??" + packed[2:]}, "--students", "--json"))
    assert (row["score"], row["review"]) == (50, "we cannot mark b.zip/final.txt")


# Each file's suffix and text, and whether it is work.
FILES = [
    *((".py", text, True) for text in (WRONG, "print('Impossible')", "x = 1", "import f0, f1")),
    *((".cpp", text, True) for text in ("int main() { cin; }", "int main() {}", "void f() {}")),
    *((suffix, "x", True) for suffix in (".h", ".java", ".pas", ".go", ".js", ".cs", ".rs")),
    *((suffix, "", True) for suffix in (".kt", ".ipynb", ".7z", ".cpp.txt")),
    *((suffix, WRONG, True) for suffix in (".txt", "")),
    *((suffix, "Impossible", False) for suffix in (".txt", "", ".pdf")),
    *((suffix, " \n", False) for suffix in (".py", ".h")),
    (".py", "# input()", False),
    (".c", "/* int main() {} */ // Impossible", False),
    (".pas", "{ begin end. }", False),
]


@settings(max_examples=300)
@given(
    st.lists(st.tuples(st.sampled_from(["", "old/"]), st.sampled_from(FILES)), max_size=10),
    st.data(),
)
def test_under_100_all_work_is_a_part_of_the_program_or_is_named(drawn, data):
    files = {f"{folder}f{n}{file[0]}": file for n, (folder, file) in enumerate(drawn)}
    packed = zipped({name: text for name, (_, text, _) in files.items()})
    entry = Entry("", "", open=partial(io.BytesIO, packed))
    with ExitStack() as stack:
        sent = HandIn(Student("s", None), [(unzipped(entry, stack), None)])
    parts = {}

    def grade(project):
        """Any score, with any of the student's files."""
        names = [source.name for source in project.listing()]
        others = data.draw(st.lists(st.sampled_from(names)))
        score = data.draw(st.sampled_from([None, 0, 15, 85]))
        parts[project.main.name] = {project.main.name, *others}
        return Grade(score, VerdictKind.WRONG_ANSWER, files=others, drew_a_path=True)

    row = _students_row(SimpleNamespace(grade=grade), sent)
    counted = {Path(part).as_posix() for part in parts.get(row.file, ())}
    left_out = {name for name, (*_, is_work) in files.items() if is_work} - counted
    named = set(re.findall(r"(?:old/)?f\d[.\w]*", (row.review or "").replace(os.sep, "/")))
    assert left_out <= named
    if row.grade.score is not None:
        assert named - counted == left_out
        assert (row.review is None) == (not left_out)


def test_a_fault_of_format_is_reviewed(knight):
    save({"a.py": source_with("lower-case")})
    row = json.loads(knight("grade", "a.py", "--json").out)
    assert (row["score"], row["cause"]) == (85, "format")
    assert "a.py" in row["review"]


def test_a_fault_of_format_may_hide_another_so_its_review_calls_nothing_right(knight):
    small_only = "import os\nassert os.fstat(0).st_size < 400\n"
    save({"a.py": small_only + source_with("prompts"), "b.py": small_only + source_with("plain")})
    prompting, mended = map(json.loads, knight("grade", "a.py", "b.py", "--json").out.splitlines())
    assert (prompting["score"], prompting["cause"]) == (0, "format")
    assert prompting["review"].endswith("; a.py breaks the format, and may have other faults too")
    assert "right" not in prompting["review"]
    assert (mended["score"] < 100, mended["verdict"]) == (True, "crash")


def test_merged_students_are_named_in_full(grade):
    [row] = grade({"task_1_1_a.py": RIGHT, "task_1_2_a.py": RIGHT}).values()
    assert row["review"] == "we chose task_1_1_a.py over task_1_2_a.py (not marked)"


def test_a_review_names_ten_files_and_counts_the_rest(grade):
    [row] = grade({f"s/{letter}.py": RIGHT for letter in "abcdefghijklm"}).values()
    assert row["review"].endswith("k.py (not marked) and 2 more")


@pytest.mark.usefixtures("no_survey")
def test_a_review_stays_text_and_the_table_stays_narrow(graded):
    out = graded({"=1+1\u202e.py": "input()\n" + "x" * 150}, "--students", "-o", "marks.csv")
    heading, row = csv.reader(Path("marks.csv").read_text("utf-8-sig").splitlines())
    assert (heading[5], heading[-1]) == ("review", "review_")
    assert row[-1].startswith("'=1+1\\u202e.py got 0")
    assert "  review: =1+1\\u202e.py got 0" in out
    assert "NameError" in out
    assert max(len(line) for line in out.splitlines() if "xxx" not in line) <= 100


@pytest.mark.parametrize(
    ("name", "content", "is_named"),
    [
        *((name, "", True) for name in ("bob.rar", "bob.kt", "bob.py.txt", "damaged.zip")),
        ("bob.zip", zipped({"Main.kt": ""}), True),
        ("bob.pdf", "", False),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_100_is_reviewed_if_another_upload_in_its_row_is_work(grade, name, content, is_named):
    own = zipped({"ann.py": RIGHT, "old.rar": ""})
    files = {"lab_3_1_ann.py": RIGHT, "zip_4_1_ann.zip": own}
    for row in grade(files | {f"lab_3_2_{name}": content, f"zip_4_2_{name}": content}).values():
        assert (row["score"], row["review"] is not None) == (100, is_named)
        assert not is_named or (f"_2_{name}" in row["review"] and "old.rar" not in row["review"])


@pytest.mark.skipif(not CONFINED, reason="this system has no sandbox")
def test_a_hidden_denial_that_looks_like_a_mistake_is_reviewed(knight, folder):
    logs = f"""import sys
try: open({str(folder / "steps.log")!r}, "a")
except OSError: sys.argv.append("skips-first-step")
"""
    save({"a.py": logs + Path(zoo.__file__).read_text()})
    row = json.loads(knight("grade", "--json", "a.py").out)
    assert (row["score"], row["cause"]) == (0, "marking")
    assert "the sandbox may be the cause" in row["review"]
