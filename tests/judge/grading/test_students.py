import csv
import json
import os
import tempfile
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from classes import RIGHT, WRONG, inside, save, scores, zipped
from hypothesis import given, settings
from hypothesis import strategies as st
from programs import posix

from solver.judge.grading.handin import HandIn
from solver.judge.grading.students import students_of

pytestmark = pytest.mark.usefixtures("no_survey")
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
    "Thumbs.db": "",
    "Desktop.ini": "",
    "~$report.docx": "",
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
        },
        "class",
        "--no-sandbox",  # So that a script which was run would show.
    )
    expected = {"tries": 100, "tidy": 0, "constant": 0, "any score": 0, "kotlin": None, "many": 0}
    assert scores(rows) == expected
    assert not Path("ran").exists()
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
    for word, row in zip(told, rows.values(), strict=True):
        assert word in row["reason"]
    assert list(folder.parent.rglob("escape.py")) == []


def test_a_name_in_utf_8_that_the_zip_does_not_declare_survives(grade):
    save({"all.zip": zipped({"xxxxxx.py": RIGHT}).replace(b"xxxxxx", "騎士".encode())})
    assert scores(grade({}, "all.zip")) == {"騎士": 100}


@pytest.mark.parametrize("is_wrapped", [False, True])
@pytest.mark.parametrize(("encoding", "times"), [("utf-8", 0), ("cp866", 1)])
def test_names_in_an_unknown_code_page_are_pointed_out_once(knight, is_wrapped, encoding, times):
    name = "Юля".encode(encoding)
    blank = "X" * len(name)
    packed = zipped({f"{blank}_{n}_assignsubmission_file/a.txt": "" for n in (1, 2)})
    packed = packed.replace(blank.encode(), name)
    save({"all.zip": zipped({"inner.zip": packed}) if is_wrapped else packed})
    _, out, err = knight("grade", "--students", "all.zip", "--json")
    assert len(out.splitlines()) == 2
    assert err.count("may look wrong; unpack it on the machine that made it") == times


def test_a_member_with_no_name_is_skipped(grade):
    # A name ends at its first NUL.
    save({"all.zip": zipped({"?????": "", "a.py": RIGHT}).replace(b"?????", b"\0????")})
    assert scores(grade({}, "all.zip")) == {"a": 100}


@posix
def test_links_are_not_followed(grade):
    save({"secret/a.py": RIGHT, "class/file/notes.txt": ""})
    os.symlink("../../secret/a.py", "class/file/a.py")
    os.symlink("../secret", "class/folder")
    rows = grade({})
    assert scores(rows) == {"file": None, "folder": None}
    assert "a link" in rows["file"]["reason"]
    assert "a link" in rows["folder"]["reason"]


@pytest.mark.parametrize("flags", [[], ["--students"]])
def test_tools_folders_are_skipped_with_a_line_each(knight, flags):
    tools = ["env/pyvenv.cfg", "node_modules/x", "obj/project.assets.json", "cmake-build-x/y"]
    save({f"class/a/{file}": "" for file in tools})
    save({f"class/a/{Path(file).parts[0]}/{n}.py": RIGHT for file in tools for n in (1, 2)})
    for number in (1, 2):  # Beside pyvenv.cfg, they would be the student's.
        os.renames(f"class/a/env/{number}.py", f"class/a/env/bin/{number}.py")
    save({"class/a/a.py": WRONG, "class/b/env/obj/b.py": RIGHT})
    _, out, err = knight("grade", *flags, "class", "--boards", "board.in", "--json")
    assert [json.loads(line)["score"] for line in out.splitlines()] == [0, 100]
    assert err.count("a tool's folder") == 4
    assert ("--students" in err) == (not flags)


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
        "  review: a.py got 0, but may work where it was written",
        "b            -  -              not marked    sent b.kt, but no program that we can run",
        "  review: b.kt got no score",
        "c          100  board.in       ok",
        "",
        "To review: 2 of 3 students.",
    ]
    heading, first, *_ = csv.reader(Path("class/marks.csv").read_text("utf-8-sig").splitlines())
    assert " ".join(heading) == "student id file score board.in verdict cause reason board review"
    assert (first[:2], first[-2]) == (["'=a", "7"], "5 @..@. ..##. ..... ..... .....")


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
    assert code == 2
    assert out == ""
    assert message in err


def listed(files, course="class"):
    """Each student with their number of entries, and what is skipped. No program is run."""
    save({course: zipped(files)} if course.endswith(".zip") else inside(course, files))
    with ExitStack() as stack:
        students, skipped = students_of(course, None, stack)
    found = sorted(
        (student.name, student.id, len(entries)) for student, entries in students.items()
    )
    return found, [entry.name for entry in skipped]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("lab_3_1_a.py lab_3_1_b.kt lab_3_2_c.py", ["lab_3_1_a", "lab_3_1_b", "lab_3_2_c"]),
        ("ПМ_21_1_a/a.py ПМ_21_2_b/a.py", ["ПМ_21_1_a", "ПМ_21_2_b"]),
        ("lab_03_1_a.py lab_3_01_b.py", ["lab_03_1_a", "lab_3_01_b"]),
        ("пм_7_41_a.py пм_7_41_a.exe пм_7_42_b/b.py", [("пм", 7, 3)]),
        ("one_7_41_a.py two_8_41_a.py", [("one", 7, 1), ("two", 8, 1)]),
        ("anon_k3P_1_a.py LATE_anon_k3P_2_b.py anon_k3P_text.html", [("anon_k3P", None, 3)]),
        ("anon_12345_1_a.py anon_x_2_a.py", ["anon_12345", "anon_x"]),
        ("Група_assignsubmission_file_a.py Група_assignsubmission_file/b", [("Група", None, 2)]),
    ],
)
def test_who_is_a_student(folder, names, expected):
    expected = [(each, None, 1) if isinstance(each, str) else each for each in expected]
    assert listed(dict.fromkeys(names.split(), "")) == (expected, [])


MOODLE = {"A_1_assignsubmission_file/a.py": "", "B_2_assignsubmission_file/b.py": ""}
ONE = {"A_1_assignsubmission_file/a.py": "", "A_1_assignsubmission_file/b.py": ""}


@pytest.mark.parametrize("course", ["class", "class.zip"])
@pytest.mark.parametrize(
    ("files", "students", "skipped"),
    [
        (inside("hw", MOODLE) | {"notes.txt": ""}, "A B", ["notes.txt"]),
        ({"a/b.zip": zipped(inside("c", MOODLE)), "a/x.pdf": ""}, "A B", ["x.pdf"]),
        (inside("hw", MOODLE) | {"__MACOSX/hw/a": ""}, "A B", ["__MACOSX"]),
        (inside("hw", MOODLE) | {"mine.kt": ""}, "hw mine", []),
        (inside("hw", MOODLE) | {"late.rar": ""}, "hw late", []),
        ({"hw/A/a.py": "", "hw/B/a.py": "", "notes.txt": ""}, "hw notes", []),
        ({"A/a.py": "", "A/test_1_2_in.txt": "", "notes.txt": ""}, "A notes", []),
        ({"broken.zip": "no zip"}, "broken", []),
        (ONE, "A", []),
        ({"A/a.py": "", "A/pyvenv.cfg": "", "env/pyvenv.cfg": "", "B.py": ""}, "A B", ["env"]),
    ],
)
def test_wrappers_are_opened_only_round_a_sites_names(folder, course, files, students, skipped):
    found, lines = listed(files, course)
    assert " ".join(name for name, *_ in found) == students
    assert lines == skipped


def test_a_zipped_class_of_one_is_unwrapped_only_once(folder):
    assert listed({"hw/A/a.py": "", "hw/A/b.py": ""}, "class.zip") == ([("A", None, 1)], [])


# The forms of one student's entries, and how many rows they make.
FORMS = [
    (["P {n}_{n}_assignsubmission_file/a.py", "P {n}_{n}_assignsubmission_onlinetext/a.html"], 1),
    (["G{n}_assignsubmission_file_a.py", "G{n}_assignsubmission_file_b.py"], 1),
    (["p_{n}_1_a.py", "p_LATE_{n}_2_a.py", "p_{n}_3_a.zip", "p_{n}_text.html"], 1),
    (["anon_x{n}_1_a.py", "LATE_anon_x{n}_2_b-1.py"], 1),
    (["lab_{n}_1_a.py", "lab_{n}_1_b.py"], 2),
    (["ПМ_{n}_1_a/a.py", "ПМ_{n}_2_b/a.py"], 2),
    (["own{n}.py", "own{n}.cpp", "own{n}/src/a.py", "own{n}.zip", "own{n}.txt"], 5),
    (["cmake-build-{n}/a.py"], 0),
]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(FORMS), min_size=1, max_size=5),
    st.lists(st.tuples(st.booleans(), st.sampled_from(["", "x.pdf", "x.rar", "x.c"])), max_size=3),
    st.sampled_from(["class", "class.zip"]),
)
def test_every_entry_ends_in_one_row_or_is_said_to_be_skipped(forms, wrappers, course):
    names = [name.format(n=n) for n, (form, _) in enumerate(forms, 1) for name in form]
    files = {name: zipped({"a.py": ""}) if name.endswith(".zip") else "" for name in names}
    for is_zip, stray in wrappers:
        files = {"w.zip": zipped(files)} if is_zip else inside("w", files)
        files |= {stray or ".hidden": ""}
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        top = os.path.join(scratch, course)
        save({top: zipped(files)} if course.endswith(".zip") else inside(top, files))
        students, skipped = students_of(top, None, stack)
        ends = [entry for entries in students.values() for entry, _ in entries] + skipped
        assert [HandIn(*student).faults for student in students.items()] == [[]] * len(students)
    folder, paths = Path(top), []
    for is_zip, stray in reversed(wrappers):
        paths += [folder / stray] if stray else []
        folder /= "w.zip" if is_zip else "w"
    for path in paths + [folder / name for name in names]:
        assert sum(path.is_relative_to(entry.path) for entry in ends) == 1, path
    is_from_a_site = any(rows == 1 for _, rows in forms)
    if not wrappers or (is_from_a_site and all(s in ("", "x.pdf") for _, s in wrappers)):
        assert len(students) == sum(rows for _, rows in forms)


def test_a_zip_is_listed_once_however_many_students_it_has(grade, monkeypatch, folder):
    save({"all.zip": zipped({f"{name}/a.txt": "" for name in "abc"})})
    infolist = zipfile.ZipFile.infolist

    def counted(archive):
        with open(folder / "listings", "a") as log:  # A file, so that workers count too.
            log.write("x")
        return infolist(archive)

    monkeypatch.setattr(zipfile.ZipFile, "infolist", counted)
    assert len(grade({}, "all.zip")) == 3
    assert Path("listings").read_text() == "x"


def test_one_file_past_the_limit_is_one_file(grade, monkeypatch):
    monkeypatch.setattr("solver.judge.grading.handin.MAX_BYTES", 5)
    assert grade({"ann.py": "input()"})["ann"]["reason"].startswith("it has 1 source file of 7 b")
