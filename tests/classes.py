"""Classes as teachers have them."""

import io
import zipfile
from pathlib import Path

from boards import SAMPLE_ANSWER

RIGHT = f"input()\nprint({SAMPLE_ANSWER!r})"
WRONG = "input()\nprint('Impossible')"


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def save(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def scores(rows):
    return {student: row["score"] for student, row in rows.items()}
