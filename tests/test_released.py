"""The two promises: a version may add to what a release did, but changes none of it."""

import json

import pytest
import released

RECORDS = {file.stem: json.loads(file.read_bytes()) for file in released.RELEASES.glob("*.json")}


@pytest.mark.parametrize("part", released.PARTS, ids=lambda part: part.__name__)
def test_what_was_released_still_holds(part, tmp_path):
    now = dict(part(tmp_path))
    assert RECORDS["1.1.0"][part.__name__]
    for version, record in RECORDS.items():
        then = record.get(part.__name__, {})
        assert {key: now.get(key, "gone") for key in then} == then, version
