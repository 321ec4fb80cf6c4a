"""One student's files: their names, and the limits on them."""

import json
import os
import random
from functools import partial
from pathlib import Path

import pytest
from classes import RIGHT, WRONG, inside, save, scores, zipped
from programs import linux, posix

pytestmark = pytest.mark.usefixtures("no_survey")


def test_a_file_that_canvas_renamed_has_its_first_name_too(grade):
    rows = grade(
        {
            "again_1_1_main-1.py": "import moves",
            "again_1_2_moves-9.py": "",
            "again_1_3_moves-10.py": RIGHT,
            "both_2_4_main.py": f"from moves import first\n{RIGHT}",
            "both_2_5_moves.py": "first = 1",
            "both_2_6_moves-1.py": "",
            "Moodle_3_assignsubmission_file_main.py": "import moves\ninput()",
            "Moodle_3_assignsubmission_file_moves-1.py": "",
        }
    )
    assert scores(rows) == {"again": 100, "both": 100, "Moodle": None}
    assert rows["again"]["file"].endswith("main-1.py")


def test_the_limits_on_files_and_bytes_are_exact(grade):
    headers = {f"{number}.h": "" for number in range(199)}
    padding = {"a.h": " " * (2**24 - len(RIGHT))}
    files = {"many.zip": headers, "large.zip": padding}
    rows = grade({name: zipped(more | {"a.py": RIGHT}) for name, more in files.items()})
    assert scores(rows) == {"many": 100, "large": 100}


def test_the_limit_on_bytes_counts_all_of_a_students_sources(grade):
    rows = grade({"a.zip": zipped({"a.py": RIGHT, "a.h": " " * (2**24 - len(RIGHT) + 1)})})
    assert scores(rows) == {"a": None}
    assert "16,777,217 bytes" in rows["a"]["reason"]


def test_three_files_of_one_name_are_three_programs(grade):
    rows = grade({"a_1_1_main.py": WRONG, "a_1_2_main.py": RIGHT, "a_1_3_main.py": WRONG})
    assert scores(rows) == {"a": 100}
    assert rows["a"]["file"].endswith("a_1_2_main.py")


@pytest.mark.parametrize(("size", "told"), [(2**29, "damaged"), (2**29 + 1, "512 MiB")])
def test_the_limit_on_a_zip_is_exact(grade, size, told):
    save({"class/a.zip": ""})
    os.truncate("class/a.zip", size)
    assert told in grade({})["a"]["reason"]


def test_beside_a_damaged_zip_only_a_full_score_counts(knight):
    save({"tests/a.in": "2 @. .@", "tests/b.in": Path("board.in").read_text()})
    save({"class/half/a.py": WRONG, "class/half/b.zip": "no zip"})
    code, out, err = knight("grade", "--students", "class", "--boards", "tests", "--json")
    assert code == 2
    assert '"score": null' in out
    assert "b.zip: the zip is damaged" in err


@linux
@pytest.mark.parametrize("padding", [0, 30_000], ids=["still in the buffer", "written at once"])
def test_a_zip_that_fills_the_scratch_disk_costs_only_its_own_row(grade, monkeypatch, padding):
    monkeypatch.setattr("tempfile.TemporaryFile", partial(open, "/dev/full", "w+b"))
    large = zipped({"a.py": RIGHT, "noise": random.Random(0).randbytes(padding)})
    save({"all.zip": zipped({"large.zip": large, "plain.py": RIGHT})})
    rows = grade({}, "all.zip")
    assert scores(rows) == {"large": None, "plain": 100}
    assert "the scratch disk is full; free" in rows["large"]["reason"]
    assert "again" not in rows["large"]["reason"]


@pytest.mark.parametrize(
    "name",
    [
        *("class/a/a.h", "class/a/a.py.txt", "class/b.rar", "other.kt"),
        *("class/a/results.csv", "class/a/data/b.CSV", "class/ann_7_101_results.csv"),
    ],
)
@pytest.mark.parametrize("flags", [[], ["--students"]])
def test_the_sheet_is_never_written_over_a_students_work(knight, name, flags):
    save({"class/a/a.py": RIGHT, name: "mine"})
    code, _, err = knight("grade", *flags, "class", "-o", name)
    assert code == 2
    assert "we do not recognise this file as our sheet" in err
    assert Path(name).read_text() == "mine"


@posix
def test_a_students_link_does_not_lead_the_sheet_elsewhere(knight):
    save({"class/a/a.py": RIGHT, "mine.csv": "mine"})
    os.symlink("../../mine.csv", "class/a/results.csv")
    assert knight("grade", "--students", "class", "-o", "class/a/results.csv").code == 2
    assert Path("mine.csv").read_text() == "mine"


@pytest.mark.parametrize("name", ["class/marks.csv", "class/marks.txt", "class/a/marks.csv"])
def test_neither_our_sheet_nor_a_kept_one_is_a_student(knight, name):
    for program, score in [(WRONG, 0), (RIGHT, 100), (WRONG, 0)]:
        save({"class/a/a.py": program})
        assert knight("grade", "--students", "class", "--boards", "board.in", "-o", name).code == 0
        assert f'a.py",{score},' in Path(name).read_text("utf-8-sig")


def test_names_sort_without_regard_to_case(grade):
    assert list(grade(dict.fromkeys(["a.txt", "B.txt", "c.txt"], ""))) == ["a", "B", "c"]


def test_namesakes_sort_by_their_numbers(knight):
    save({f"class/A_{number}_assignsubmission_file/a.txt": "" for number in (9, 10)})
    rows = knight("grade", "--students", "class", "--json").out.splitlines()
    assert [json.loads(row)["id"] for row in rows] == [9, 10]


def test_a_wrapper_past_the_limit_is_not_opened(grade, monkeypatch):
    wrapper = zipped({"A_1_assignsubmission_file/a.txt": ""})
    monkeypatch.setattr("solver.judge.grading.students.LARGEST_ZIP", len(wrapper))
    assert list(grade({"all.zip": wrapper})) == ["A"]
    monkeypatch.setattr("solver.judge.grading.students.LARGEST_ZIP", len(wrapper) - 1)
    assert list(grade({})) == ["all"]


def test_a_source_past_the_limit_is_not_marked(knight):
    save({"a.py": RIGHT.ljust(2**24 + 1)})
    assert "16 MiB; send only the source" in knight("grade", "a.py").err


@pytest.mark.parametrize("name", ["venv", ".venv", "lab/env"])
@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_source_beside_pyvenv_cfg_is_the_students_but_none_below_it(grade, name, is_zipped):
    def sent(student, own):
        files = {"draft.py": WRONG, f"{name}/pyvenv.cfg": "", f"{name}/{own}": RIGHT}
        files[f"{name}/bin/tool.py"] = RIGHT
        return {f"{student}.zip": zipped(files)} if is_zipped else inside(student, files)

    rows = grade(sent("ann", "main.py") | sent("bob", "lib/main.py") | sent("cy", "Main.kt"))
    assert scores(rows) == {"ann": 100, "bob": 0, "cy": 0}
    assert Path(rows["ann"]["file"]).name == "main.py"
    assert "Main.kt" in rows["cy"]["review"]
