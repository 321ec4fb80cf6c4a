import json

import pytest
from classes import inside, save


@pytest.fixture
def grade(knight):
    """Mark a class on the sample alone, and give its rows by student."""

    def grade(files, course="class", *flags):
        save(inside("class", files))
        out = knight("grade", "--students", course, "--boards", "board.in", "--json", *flags).out
        rows = list(map(json.loads, out.splitlines()))
        assert len(rows) == len({row["student"] for row in rows})
        return {row["student"]: row for row in rows}

    return grade
