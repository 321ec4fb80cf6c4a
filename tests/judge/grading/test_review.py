"""A row with no review can be recorded unread, and plain rows have none."""

import csv
import json
from pathlib import Path

import pytest
from boards import SAMPLE_ANSWER, SAMPLE_TEXT
from classes import RIGHT, WRONG, inside, save
from programs import source_with

# Of the two boards, WRONG passes one and BOTH passes both.
BOTH = f"print({SAMPLE_ANSWER!r} if input() == '5' else 'Impossible')"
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
        ({"a.py": WRONG, "input.txt": "", "a.c.o": "", "clean.py": "print()"}, 50, []),
        ({"main.py": DRAFT, **READER}, 50, []),
        ({"main.py": DRAFT, "test.py": "import reader\nassert reader.size", **READER}, 50, []),
        ({"knight.py": BOTH, "test.py": "import knight\nprint(1)"}, 100, []),
        ({"knight.py": WRONG, "test.py": "import knight\nprint(1)"}, 50, []),
        ({"knight.py": f"{WRONG}  # \n__name__ == '__main__'", "run.py": "import knight"}, 50, []),
        ({"a.py": BOTH, "make.py": "open('input.txt', 'w').write('2')"}, 100, []),
        ({"a.py": BOTH, "t.py": "import io, sys\nsys.stdin = io.StringIO()\nimport a"}, 100, []),
        ({"a.py": "input()"}, 0, ["a.py"]),
        ({"a.py": "import no_such, reader", **READER}, None, ["a.py"]),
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
)
def test_a_review_is_set_in_its_cases_and_no_others(graded, files, score, named):
    row = json.loads(graded(files, "--students", "--json"))
    assert row["score"] == score
    assert (row["review"] is None) == (not named), row["review"]
    assert [name for name in named if name not in row["review"]] == []


def test_a_fault_of_format_is_reviewed(knight):
    save({"a.py": source_with("lower-case")})
    row = json.loads(knight("grade", "a.py", "--json").out)
    assert (row["score"], row["cause"]) == (85, "format")
    assert "a.py" in row["review"]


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
