"""A program to be judged: how to start it, and where it reads and writes."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from solver.judge.running.sandbox import Sandbox
from solver.wording import InputError


class Files(NamedTuple):
    """The names that a program reads and writes. None is the standard stream."""

    input: str | None
    output: str | None


STREAMS = Files(None, None)


class NotMarked(InputError):
    """We cannot judge a program. The message names the cause and the remedy."""


class Origin(NamedTuple):
    """Where a program that we built came from."""

    folder: Path  # It holds our copies of the source files.
    main: Path  # Within the folder.
    names: Mapping[str, str]  # For each copy within the folder, the user's name.
    carried: Sequence[str]  # The files that a script runs from. Each run gets its own copies.


@dataclass(frozen=True)
class Program:
    command: Sequence[str]
    files: Files = STREAMS
    environment: Mapping[str, str] = field(default_factory=dict)
    origin: Origin | None = None
    sanitized: Sequence[str] | None = None  # The command of a build with sanitizers.
    sandbox: Sandbox | None = None

    @property
    def runs_in_scratch(self) -> bool:
        return self.files != STREAMS or self.origin is not None


def from_command(command: Sequence[str], files: Files = STREAMS) -> Program:
    """A user's command. With files it runs in a scratch folder, so its paths become absolute."""
    if files == STREAMS:
        return Program(command)
    here = os.getcwd()
    # Whatever the case: the user's own output.txt must never be handed over for OUTPUT.TXT.
    served = [name.casefold() for name in files if name]
    words = [os.path.join(here, command[0]) if os.path.dirname(command[0]) else command[0]]
    for before, word in pairwise(command):
        is_path = os.path.exists(word) and before != "-m"  # Python's -m takes a module's name.
        stays = not is_path or os.path.normpath(word).casefold() in served
        words.append(word if stays else os.path.join(here, word))
    # `java Main` and `python -m main` name no path, but look in the user's folder.
    environment = {name: search_path(name, here) for name in ("CLASSPATH", "PYTHONPATH")}
    return Program(words, files, environment)


def search_path(variable: str, *folders: str) -> str:
    """These folders, and then any that the user has in that environment variable."""
    return os.pathsep.join(filter(None, [*folders, os.getenv(variable)]))
