"""Which of a student's programs are marked, and which of them counts."""

import os

import pytest
from boards import SAMPLE_ANSWER
from classes import RIGHT, WRONG, inside

pytestmark = pytest.mark.usefixtures("no_survey")
SILENT = "input()"
# It does not seem to read, but mentions the word.
UNREAD = f"NO = 'Impossible'\nprint({SAMPLE_ANSWER!r})"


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


@pytest.mark.parametrize(
    ("files", "score"),
    [
        ({"a.py": WRONG, "b.py": WRONG, "z.py": UNREAD}, 100),
        ({"a.py": WRONG, "b.py": WRONG, "c.py": WRONG, "main.py": UNREAD}, 0),
        ({"a.py": WRONG, "z.py": UNREAD.replace("Impossible", "")}, 0),
        ({"test.py": "import z\ninput()\n1 / 0", "z.py": UNREAD}, 100),
        ({"a.kt": "", "z.py": UNREAD}, 100),
        ({"a.kt": "", "z.py": "print('Impossible')"}, None),
        ({"a.py": "import no_such\ninput()", "z.py": "print('Impossible')"}, None),
    ],
)
def test_a_file_that_mentions_impossible_is_tried_and_counts_if_it_earns(grade, files, score):
    assert grade(inside("s", files))["s"]["score"] == score


def test_a_score_of_0_beats_no_score(grade):
    row = grade(inside("s", {"main.py": f"import no_such\n{WRONG}", "z.py": WRONG}))["s"]
    assert (row["score"], row["file"]) == (0, os.path.join("class", "s", "z.py"))
