import json

import pytest
from classes import save
from programs import write


@pytest.fixture
def marked(knight):
    """The row of one program, on a board whose answer is Impossible."""
    save({"none.in": "2 @. .@", "home/secret": "hunter2", "class/notes.txt": ""})

    def mark(source, *flags, name="a.py"):
        file = write(f"class/{name}", source)
        return json.loads(knight("grade", *flags, "--json", "--boards", "none.in", file).out)

    return mark
