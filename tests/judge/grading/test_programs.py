"""Which of a student's programs are marked, and which of them counts."""

import os

import pytest
from classes import RIGHT, WRONG, inside

pytestmark = pytest.mark.usefixtures("no_survey")
SILENT = "input()"


@pytest.mark.parametrize(
    ("files", "counted"),
    [
        ({"a.py": SILENT, "b.py": SILENT, "c.py": RIGHT}, "c.py"),
        ({"a.py": SILENT, "b.py": SILENT, "c.py": SILENT, "d.py": RIGHT}, "a.py"),
        ({"a.py": SILENT, "z.py": WRONG}, "z.py"),
        ({"a.py": WRONG, "main.py": WRONG}, "main.py"),
        ({"a/a.py": WRONG, "z.py": WRONG}, "z.py"),
    ],
    ids=["the third", "not the fourth", "says Impossible", "a likely name", "the nearest"],
)
def test_the_best_of_three_counts_and_in_a_tie_the_likeliest(grade, files, counted):
    assert grade(inside("s", files))["s"]["file"] == os.path.join("class", "s", counted)
