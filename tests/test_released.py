"""The two promises: a version may add to what a release did, but changes none of it."""

import json
import pickle

import pytest
import reference
import released
from boards import DETOUR, SAMPLE, SAMPLE_ANSWER, SPLIT

from solver import solve, to_svg

RECORDS = {file.stem: json.loads(file.read_bytes()) for file in released.RELEASES.glob("*.json")}


@pytest.mark.usefixtures("no_survey")
@pytest.mark.parametrize("part", released.PARTS, ids=lambda part: part.__name__)
def test_what_was_released_still_holds(part, tmp_path):
    now = dict(part(tmp_path))
    assert RECORDS["1.1.0"][part.__name__]
    for version, record in RECORDS.items():
        then = record.get(part.__name__, {})
        assert {key: now.get(key, "gone") for key in then} == then, version


@pytest.mark.parametrize("version", sorted(RECORDS))
def test_what_a_release_pickled_still_works(version):
    loaded = pickle.loads((released.RELEASES / f"{version}.pickle").read_bytes())
    used, detour = loaded["used"], loaded["detour"]
    assert {loaded["board"], used.board} == {SAMPLE}
    assert (used, str(used), to_svg(used)) == (solve(SAMPLE), SAMPLE_ANSWER, to_svg(solve(SAMPLE)))
    assert used.distances == reference.search(SAMPLE.rows, (0, 0))[0]
    assert str(loaded["editorial"]) == reference.editorial_answer(SAMPLE.rows)
    assert (detour.path, detour.moves, detour.path_count) == (DETOUR, 7, 11)
    assert (loaded["impossible"], loaded["impossible"].moves) == (solve(SPLIT), None)
