"""Chance that a seed repeats."""

import operator
from collections.abc import Sequence
from random import Random
from typing import SupportsIndex, TypeVar

_T = TypeVar("_T")


def random_from(seed: int | None) -> Random:
    """Random itself refuses NumPy's integers."""
    return Random(operator.index(seed) if isinstance(seed, SupportsIndex) else seed)


class Dice:
    """Chance drawn from `random()` alone, the one method that Python keeps the same for a seed."""

    def __init__(self, seed: int | None) -> None:
        self.roll = random_from(seed).random

    def below(self, limit: int) -> int:
        return int(self.roll() * limit)

    def pick(self, items: Sequence[_T]) -> _T:
        return items[self.below(len(items))]
