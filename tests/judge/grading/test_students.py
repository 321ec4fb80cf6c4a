import csv
import io
import json
import os
import zipfile
from pathlib import Path

import pytest
from boards import SAMPLE_ANSWER
from programs import posix

pytestmark = pytest.mark.usefixtures("no_survey")
RIGHT = f"input()\nprint({SAMPLE_ANSWER!r})"
WRONG = "input()\nprint('Impossible')"


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def save(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


@pytest.fixture
def grade(knight):
    """Mark a class on the sample alone, and give its rows by student."""

    def grade(files, course="class"):
        save({f"class/{name}": content for name, content in files.items()})
        out = knight("grade", "--students", course, "--boards", "board.in", "--json").out
        rows = list(map(json.loads, out.splitlines()))
        assert len(rows) == len({row["student"] for row in rows})
        return {row["student"]: row for row in rows}

    return grade


def scores(rows):
    return {student: row["score"] for student, row in rows.items()}


DOWNLOAD = {
    "Folder_1_assignsubmission_file/a/main.py": "import helper",
    "Folder_1_assignsubmission_file/a/helper.py": RIGHT,
    "Folder_1_assignsubmission_onlinetext/onlinetext.html": "",
    "Old_Style_2_assignsubmission_file_/a.zip": zipped({"a\\a.py": RIGHT, "__MACOSX/a.py": ""}),
    "Плоский Кінь_3_assignsubmission_file_main.py": "import helper",
    "Плоский Кінь_3_assignsubmission_file_helper.py": RIGHT,
    "canvas_LATE_4_41_main.py": "import my_helper",
    "canvas_LATE_4_42_my_helper.py": RIGHT,
    "typed_5_text.html": "",
    "plain.py": WRONG,
    ".DS_Store": "",
    "__MACOSX/plain.py": "",
    "marks.csv": '\ufeff"student","id","file","score","small"',
}


@pytest.mark.parametrize("wrapper", [None, "", "Task 1/"])
def test_each_student_has_one_row(grade, wrapper):
    if wrapper is None:
        rows = grade(DOWNLOAD)
    else:
        save({"all.zip": zipped({wrapper + name: data for name, data in DOWNLOAD.items()})})
        rows = grade({}, "all.zip")
    assert {student: (row["id"], row["score"]) for student, row in rows.items()} == {
        "Folder": (1, 100),
        "Old_Style": (2, 100),
        "Плоский Кінь": (3, 100),
        "canvas": (4, 100),
        "typed": (5, None),
        "plain": (None, 0),
    }
    assert rows["canvas"]["file"].endswith("canvas_LATE_4_41_main.py")
    assert "text.html" in rows["typed"]["reason"]


def test_the_best_of_the_likely_programs_counts(grade, folder):
    clean_up = f"open({str(folder / 'ran')!r}, 'w')"
    rows = grade(
        {
            "tries/main.py": WRONG,
            "tries/second.py": RIGHT,
            "tidy/clean.py": clean_up,
            "tidy/z.py": WRONG,
            "constant/a.py": "print('Impossible')",
            "any score/a.py": "import no_such\ninput()",
            "any score/b.py": WRONG,
            "kotlin/Main.kt": "",
            "kotlin/clean.py": clean_up,
            **{f"many/{name}.py": WRONG for name in "abc"},
            "many/deep/last.py": RIGHT,
        }
    )
    expected = {"tries": 100, "tidy": 0, "constant": 0, "any score": 0, "kotlin": None, "many": 0}
    assert (scores(rows), Path("ran").exists()) == (expected, False)
    assert rows["tries"]["reason"] == "also sent main.py"
    assert "a.py (not marked)" in rows["any score"]["reason"]


def test_a_bad_zip_costs_only_its_own_students_mark(grade, folder):
    good = zipped({"a.py": RIGHT})
    flag = good.index(b"PK\1\2") + 8
    rows = grade(
        {
            "good.zip": zipped({"../../../escape.py": RIGHT, "/": ""}),
            "cut short.zip": good[:-30],
            "garbled.zip": good[:40] + b"?" * 9 + good[49:],
            "encrypted.zip": good[:flag] + b"\1" + good[flag + 1 :],
            "many.zip": zipped({f"{number}.py": "" for number in range(201)}),
            "large.zip": zipped({"a.py": RIGHT + " " * 2**24}),
            "nested.zip": zipped({"inner.zip": good}),
        }
    )
    assert rows.pop("good")["score"] == 100
    assert set(scores(rows).values()) == {None}
    told = ["damaged", "encrypted", "damaged", "16 MiB", "201 source files", "inner.zip"]
    assert [word in row["reason"] for word, row in zip(told, rows.values(), strict=True)] == [
        True
    ] * 6
    assert list(folder.parent.rglob("escape.py")) == []


def test_a_name_in_utf_8_that_the_zip_does_not_declare_survives(grade):
    save({"all.zip": zipped({"xxxxxx.py": RIGHT}).replace(b"xxxxxx", "騎士".encode())})
    assert scores(grade({}, "all.zip")) == {"騎士": 100}


@posix
def test_links_are_not_followed(grade):
    save({"secret/a.py": RIGHT, "class/file/notes.txt": ""})
    os.symlink("../../secret/a.py", "class/file/a.py")
    os.symlink("../secret", "class/folder")
    rows = grade({})
    assert scores(rows) == {"file": None, "folder": None}
    assert ["a link" in row["reason"] for row in rows.values()] == [True, True]


@pytest.mark.parametrize("flags", [[], ["--students"]])
def test_tools_folders_are_skipped_with_a_line_each(knight, flags):
    tools = ["env/pyvenv.cfg", "node_modules/x", "obj/project.assets.json", "cmake-build-x/y"]
    save({f"class/a/{file}": "" for file in tools})
    save({f"class/a/{Path(file).parts[0]}/{n}.py": RIGHT for file in tools for n in (1, 2)})
    save({"class/a/a.py": WRONG, "class/b/env/obj/b.py": RIGHT})
    _, out, err = knight("grade", *flags, "class", "--boards", "board.in", "--json")
    assert [json.loads(line)["score"] for line in out.splitlines()] == [0, 100]
    assert (err.count("a tool's folder"), "--students" in err) == (4, not flags)


def test_a_path_that_the_user_names_is_never_skipped(knight):
    save({"node_modules/a.py": RIGHT})
    assert '"score": 100' in knight("grade", "node_modules", "--boards", "board.in", "--json").out


def test_the_table_and_the_sheet(knight):
    save({"class/=a_7_assignsubmission_file_a.py": WRONG, "class/b.kt": "", "class/c.py": RIGHT})
    words = ["grade", "--students", "class", "--boards", "board.in", "-o", "class/marks.csv"]
    code, out, _ = knight(*words)
    assert (code, out) == knight(*words)[:2]
    assert out.splitlines() == [
        "student  score  groups passed  verdict       likely cause, or reason",
        '=a           0  -              wrong answer  "Impossible", but there is a path of 5 moves',
        "b            -  -              not marked    sent b.kt, but no program that we can run",
        "c          100  board.in       ok",
        "",
        "To look at by hand: 2 of 3 students (1 with no score, and 1 with 0).",
    ]
    heading, first, *_ = csv.reader(Path("class/marks.csv").read_text("utf-8-sig").splitlines())
    assert " ".join(heading) == "student id file score board.in verdict cause reason board"
    assert (first[:2], first[-1]) == (["'=a", "7"], "5 @..@. ..##. ..... ..... .....")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--students", "board.in"], "a folder or a .zip"),
        (["--students", "bad.zip"], "cannot open it"),
        (["--students", "empty"], "no students"),
        (["bad.zip"], "add --students"),
    ],
)
def test_bad_usage(knight, args, message):
    save({"bad.zip": "no zip", "empty/.hidden": ""})
    code, out, err = knight("grade", *args)
    assert (code, out, message in err) == (2, "", True)
