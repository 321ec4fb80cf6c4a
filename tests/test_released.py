"""The two promises: a version may add to what a release did, but changes none of it."""

import json
from pathlib import Path

import pytest
import released

RECORD = json.loads((Path(__file__).parent / "releases/1.0.0.json").read_bytes())


@pytest.mark.parametrize("part", released.PARTS, ids=lambda part: part.__name__)
def test_what_was_released_still_holds(part, tmp_path):
    then, now = RECORD[part.__name__], dict(part(tmp_path))
    assert then
    assert {key: now.get(key) for key in then} == then
