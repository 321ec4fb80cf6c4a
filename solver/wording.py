"""Pieces of messages. Whatever a user wrote passes through here on its way to a terminal."""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal

# Unicode gives control characters no names.
_CONTROL_NAMES = {
    "\0": "NUL",
    "\a": "BELL",
    "\b": "BACKSPACE",
    "\t": "TAB",
    "\n": "LINE FEED",
    "\r": "CARRIAGE RETURN",
    "\x1a": "CTRL-Z",
    "\x1b": "ESCAPE",
    "\x7f": "DELETE",
    "\ufeff": "BYTE ORDER MARK",
}


class InputError(ValueError):
    """A fault in what a user gave us, worded for that user. Other ValueErrors are our own bugs."""


def is_our_bug(error: BaseException) -> bool:
    """Rather than a fault of the user's input, or of their machine."""
    return not isinstance(error, InputError | OSError | MemoryError)


@contextmanager
def argument(name: str) -> Iterator[None]:
    """Make an error say which argument it is about."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None


def printable(text: str) -> str:
    """The text with everything that a terminal would hide or obey written as an escape."""
    return "".join(char if char.isprintable() else _escape(char) for char in text)


def shorten(text: str, width: int = 40) -> str:
    """The printable beginning of a text. The ending is not dots, which would pass for cells."""
    return printable(text[:width]) + (" [and more]" if len(text) > width else "")


def name_character(char: str) -> str:
    """A character as a message shows it, named where it is invisible or could be a look-alike."""
    if char == " ":
        return "a space"
    if char.isascii() and char.isprintable():
        return f"'{char}'"
    byte = _undecoded_byte(char)
    if byte is not None:
        return f"byte 0x{byte:02X} (not UTF-8)"
    name = _CONTROL_NAMES.get(char) or unicodedata.name(char, "an unprintable character")
    return f"U+{ord(char):04X} ({name})"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str], most: int = 3, width: int = 80) -> str:
    """The first few names, as in "a, b and 4 more"."""
    shown = [shorten(name, width) for name in names[:most]]
    if len(names) > most:
        shown.append(f"{len(names) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def long_number(number: int, most_digits: int = 45) -> str:
    """A count of any length: in full if it is short enough, and otherwise rounded."""
    if number < 10**most_digits:
        return f"{number:,}"
    exact = Decimal(number)  # Unlike str, Decimal takes an int of any length.
    return f"about {exact:.5e} ({exact.adjusted() + 1:,} digits)"


def error_line(error: BaseException) -> str:
    """An exception as one line for a person."""
    if isinstance(error, OSError) and error.strerror:
        name = "" if error.filename is None else f"{error.filename}: "
        return printable(name + error.strerror)
    if isinstance(error, MemoryError):
        return "out of memory"
    return printable(str(error))


def _escape(char: str) -> str:
    byte = _undecoded_byte(char)
    return ascii(char)[1:-1] if byte is None else f"\\x{byte:02x}"


def _undecoded_byte(char: str) -> int | None:
    """The byte that the `surrogateescape` error handler hid in a character, if any."""
    return ord(char) - 0xDC00 if "\udc80" <= char <= "\udcff" else None
