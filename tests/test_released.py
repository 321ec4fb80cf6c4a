"""The two promises: a version may add to what the docs promise, and opens what was stored."""

import json
import pickle

import pytest
import reference
import released
from boards import DETOUR, SAMPLE, SAMPLE_ANSWER, SPLIT

from solver import solve, to_svg

RECORD = json.loads((released.RELEASES / "promised.json").read_bytes())


@pytest.mark.usefixtures("no_survey")
@pytest.mark.parametrize("part", released.PARTS, ids=lambda part: part.__name__)
def test_what_was_promised_still_holds(part, tmp_path):
    now, then = dict(part(tmp_path)), RECORD[part.__name__]
    assert {key: now.get(key, "gone") for key in then} == then != {}


@pytest.mark.parametrize("version", [1, 2, 3])  # As 1.0.0, 1.1.0 and 1.2.0 wrote them.
def test_every_format_of_pickles_still_opens(version):
    loaded = pickle.loads((released.RELEASES / f"format-{version}.pickle").read_bytes())
    used, detour = loaded["used"], loaded["detour"]
    assert {loaded["board"], used.board} == {SAMPLE}
    assert (used, str(used), to_svg(used)) == (solve(SAMPLE), SAMPLE_ANSWER, to_svg(solve(SAMPLE)))
    assert used.distances == reference.search(SAMPLE.rows, (0, 0))[0]
    assert str(loaded["editorial"]) == reference.editorial_answer(SAMPLE.rows)
    assert (detour.path, detour.moves, detour.path_count) == (DETOUR, 7, 11)
    assert (loaded["impossible"], loaded["impossible"].moves) == (solve(SPLIT), None)


def test_we_still_write_the_last_format():
    last = (released.RELEASES / "format-3.pickle").read_bytes()
    assert pickle.dumps(released.pickled(), protocol=4) == last
