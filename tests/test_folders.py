import os

from classes import save
from programs import posix

from solver.folders import files_below


@posix
def test_links_that_lead_round_in_a_circle_are_followed_once(folder):
    save({"top/a.in": ""})
    os.symlink(".", "top/again")
    assert [entry.path for entry in files_below("top")] == ["top/a.in"]
