"""What only Java needs: a file's proper name, the class to start, and a size for the heap."""

import re
from pathlib import Path

_PUBLIC_TYPE = r"\bpublic\s+(?:[a-z-]+\s+)*?(?:class|interface|enum|record)\s+([\w$]+)"
_MAINS_TYPE = "([Ljava/lang/String;)V"
_MACHINE_MEGABYTES = 46  # What the virtual machine takes besides its heap.


def public_type(code: str) -> str | None:
    """The public type that is nested in no other. The code has no comments or strings."""
    depth = 0
    for match in re.finditer(rf"[{{}}]|{_PUBLIC_TYPE}", code):
        if match[1] and depth == 0:
            return match[1]
        if match[0] == "{":
            depth += 1
        elif match[0] == "}":
            depth -= 1
    return None


def entry_points(folder: Path, source: str, own_stem: str) -> list[str]:
    """The classes of our copy of a file that may have a main method, the likeliest first."""
    stem = Path(source).stem
    classes = {}
    for file in sorted(folder.rglob("*.class")):
        data = file.read_bytes()
        if _constant(source) in data:
            name = ".".join(file.relative_to(folder).with_suffix("").parts)
            classes[name] = data
    found = [name for name, data in classes.items() if _constant("main") in data]
    found.sort(key=lambda name: (name.rpartition(".")[2] not in (stem, "Main"), "$" in name, name))

    def unlikeliness(name: str) -> tuple[bool, ...]:
        bare = name.rpartition(".")[2]
        takes_words = _constant(_MAINS_TYPE) in classes[name]
        return "$" in bare, bare not in (stem, own_stem, "Main"), not takes_words, bare != stem

    # With no main method, we start a class that exists, so that Java says what it lacks.
    return found or sorted(classes, key=unlikeliness)[:1]


def heap_flags(megabytes: int) -> str:
    """Left alone, Java sizes its heap by the machine, and lets garbage fill it."""
    heap = max(megabytes * 31 // 32 - _MACHINE_MEGABYTES, 12)
    return f"-Xmx{heap}m -Xmn{heap // 12}m"  # A small nursery leaves room for one large array.


def _constant(text: str) -> bytes:
    """A string as a class file holds it."""
    data = text.encode()
    return b"\x01" + len(data).to_bytes(2, "big") + data
