"""The parts of a caller's result, counted as they are read, since a generator may never end."""

import math
from collections.abc import Iterable, Iterator, Set
from numbers import Number
from typing import Any

from solver.board import Board, Cell, as_cell, check_not_arrays, is_cut
from solver.wording import InputError, shorten

Value = bool | int | float | str

# A cell or a value is one part, and a collection two more, so a pair of cells is four.
MOST_PARTS = 8_000_000

MAKE_STRINGS = "make strings of such values"


class Reader:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.parts_left = MOST_PARTS
        self.known: dict[Cell, Cell] = {}  # So that a cell is checked once, and stored once.

    def whole(self, result: Any) -> Iterator[Any]:
        """The parts of a result, unless it is several results."""
        parts = result if isinstance(result, tuple) else ()
        usable = [index for index, part in enumerate(parts) if is_collection(part)]
        if usable and (len(usable) < len(parts) or any(map(is_mapping, parts))):
            example = f"result[{usable[0]}]"
            raise InputError(f"found a tuple of {len(parts)} results; pick one, such as {example}")
        return self.parts(result)

    def series(self, result: Any) -> Iterator[Any]:
        """The same, where each part may be a cell."""
        check_not_arrays(result)
        return self.whole(result)

    def parts(self, collection: Any) -> Iterator[Any]:
        if not is_collection(collection):
            raise refusal(collection, "a cell or a collection of cells")
        self.parts_left -= 1
        for part in collection:
            self.parts_left -= 1
            if self.parts_left < 0:
                raise InputError(
                    f"found more than the limit of {MOST_PARTS:,} cells and other parts; to show "
                    "every shortest path, give graph=solution.shortest_paths_graph()"
                )
            yield part

    def cell(self, given: Any) -> Cell:
        try:
            return self.known[given]
        except (KeyError, TypeError):
            cell = as_cell(given, self.board.size)
            return self.known.setdefault(cell, cell)

    def uncut(self, given: Any) -> Cell:
        cell = self.cell(given)
        if is_cut(self.board, cell):
            raise InputError(
                f"cell {cell} is cut; leave it out, or give board.uncut(*board.cuts) as the board, "
                "though that makes another board, with other moves and distances"
            )
        return cell

    def cells_in(self, data: Any) -> Iterator[Cell]:
        """The cells at any depth in what we would otherwise pass over as mere data."""
        if is_cell(data):
            yield tuple(data)
        elif is_collection(data):
            for part in self.parts(data):
                yield from self.cells_in(part)


def check_read_once(results: Iterable[object]) -> None:
    generators = [id(result) for result in results if isinstance(result, Iterator)]
    if len(set(generators)) < len(generators):
        raise InputError("found one generator in two places; it is read only once, so give a list")


def is_cell(item: Any) -> bool:
    if hasattr(item, "shape"):  # First, since `match` fails on an array of no dimensions.
        return bool(item.shape == (2,))
    match item:
        case (row, col):
            return not (hasattr(row, "__len__") or hasattr(col, "__len__"))
    return False


def is_collection(item: Any) -> bool:
    """An IntFlag and an array of no dimensions have `__iter__` too, but each is one value."""
    if type(item) is tuple:  # Nearly every item, so this saves time.
        return True
    if not hasattr(item, "__iter__") or isinstance(item, (str, int)):
        return False
    return getattr(item, "shape", None) != ()


def is_mapping(item: Any) -> bool:
    """A pandas Series is one. A graph's `edges` is a mapping too, but we take it as a set."""
    return hasattr(item, "items") and not isinstance(item, Set)


def plain(value: Any) -> Any:
    """Python's own form of NumPy's scalars but its times, and None for a gap of any spelling."""
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        value = _item(value)
    is_nan = isinstance(value, Number) and value != value
    return None if is_nan or type(value).__name__ in ("NAType", "NaTType") else value


def _item(scalar: Any) -> Any:
    """`item` alone would make a number of a masked value, and of some times."""
    if getattr(scalar, "mask", False):
        return None
    if is_time(scalar):
        return scalar if scalar == scalar else None  # NaT differs from itself.
    return scalar.item()


def is_time(value: Any) -> bool:
    """One of NumPy's dates or durations. Some of them pass every test for a number."""
    return hasattr(value, "dtype") and getattr(value.dtype, "kind", None) in ("m", "M")


def as_value(value: Any, owner: object, remedy: str = MAKE_STRINGS) -> Value | None:
    """A value as one of Python's own types, or None if there is none."""
    value = plain(value)
    if value is None or isinstance(value, (bool, str)):
        return value
    if is_time(value):
        raise not_a_value(value, owner, remedy)
    try:
        if math.isnan(value):
            return None
    except OverflowError:
        raise InputError(f"found a huge integer for {owner}, expected at most 1.8e308") from None
    except (TypeError, ValueError):
        raise not_a_value(value, owner, remedy) from None
    return int(value) if hasattr(value, "__index__") else float(value)


def not_a_value(value: object, owner: object, remedy: str) -> InputError:
    found = shorten(repr(value))
    return InputError(f"found {found} for {owner}, expected a number or a string; {remedy}")


def refusal(found: object, expected: str) -> InputError:
    return InputError(f"found {shorten(repr(found))}, expected {expected}")
