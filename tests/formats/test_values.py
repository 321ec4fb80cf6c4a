"""A value has one fate, as a cell's, as a line's and in the export: shown, a gap, or refused."""

import datetime
import enum
import math
import re
from collections import UserString
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from boards import empty
from hypothesis import example, given
from hypothesis import strategies as st

from solver import to_svg
from solver.formats.graphml import to_graphml

BOARD = empty(5)
A, B, C = (2, 1), (3, 3), (1, 2)
REFUSED = object()


class Measure:
    def __float__(self):
        return 2.5


@Sequence.register
class NewArray(np.ndarray):
    """From NumPy 2.5, `match` takes an array for a sequence, and asks for its length."""


def new_array(value):
    return np.array(value).view(NewArray)


def with_data(value, other):
    return [(A, B, {"weight": value, "tag": object()}), (B, C, {"weight": other, "tag": [A]})]


def on_nodes(value, other):
    graph = nx.Graph()
    graph.add_nodes_from([(A, {"a": value}), (B, {"a": other})])
    return graph


PLACES = {
    "a cell": lambda a, b: to_svg(BOARD, values={A: a, B: b}),
    "a cell in a list": lambda a, b: to_svg(BOARD, values=[(A, a), (B, b)]),
    "a line": lambda a, b: to_svg(BOARD, edges={(A, B): a, (B, C): b}),
    "a line in a list": lambda a, b: to_svg(BOARD, edges=[((A, B), a), ((B, C), b)]),
    "a triple": lambda a, b: to_svg(BOARD, edges=[(A, B, a), (B, C, b)]),
    "a weight": lambda a, b: to_svg(BOARD, edges=with_data(a, b)),
    "a node": lambda a, b: to_graphml(BOARD, attributes={"a": {A: a, B: b}}),
    "an edge": lambda a, b: to_graphml(BOARD, attributes={"a": {(A, B): a, (B, C): b}}),
    "a graph's node": lambda a, b: to_graphml(BOARD, graph=on_nodes(a, b)),
}
GAPS = [None, math.nan, Decimal("nan"), np.float32("nan"), np.array(math.nan), pd.NA, pd.NaT]
GAPS += [np.ma.masked, np.ma.array(5, mask=True), np.datetime64("NaT", "ns")]
GAPS += [np.timedelta64("NaT", "s"), np.array("NaT", "M8[D]"), np.ma.array(5, "m8[s]", mask=True)]
STRANGE = [enum.Enum("Kind", "A").A, enum.Flag("Bits", "A").A, pd.Interval(0, 1), 1j, b"1", int]
STRANGE += [datetime.date(2000, 1, 1), pd.Timestamp(0), pd.Timedelta(1), np.dtype(int), object()]
STRANGE += [["a"], [], ("a", "b"), {1}, range(3), np.arange(3), UserString("a"), np.array(1j)]
WHOLE = [int, np.int8, np.array, np.ma.array, new_array, enum.IntFlag("Bits", "A B C")]
REAL = [float, np.float64, np.array, new_array, Decimal, Fraction]


def spellings(kinds, plain):
    return st.builds(lambda kind, value: (kind(value), value), st.sampled_from(kinds), plain)


# Each value, with the plain one that it stands for.
values = st.one_of(
    st.tuples(st.sampled_from(GAPS), st.none()),
    st.tuples(st.sampled_from(STRANGE), st.just(REFUSED)),
    spellings(WHOLE, st.integers(0, 7)),
    spellings(REAL, st.floats(1, 9)),
    spellings([str, np.str_, np.array], st.sampled_from("ab")),
    st.sampled_from([(Measure(), 2.5), (np.True_, True), (np.array(-math.inf), -math.inf)]),
)


@pytest.mark.parametrize("place", PLACES)
@given(values, st.sampled_from([20, "z"]))
def test_a_value_of_any_type_has_one_fate(place, spelt, other):
    value, plain = spelt
    output = PLACES[place]
    if plain is REFUSED:
        with pytest.raises(ValueError, match=r"^\w+: .*found"):
            output(value, other)
    elif plain is None:
        assert output(value, other) == output(None, other)
    elif isinstance(plain, str) == isinstance(other, str):
        assert output(value, other) == output(plain, other) != output(None, other)
    else:
        with pytest.raises(ValueError, match="both numbers and strings"):
            output(value, other)


@pytest.mark.parametrize("place", PLACES)
def test_the_advice_for_a_strange_value_works(place):
    low, high = pd.cut([1, 9], 2)
    with pytest.raises(ValueError, match=r"found Interval.* or a string; make strings of such"):
        PLACES[place](low, high)
    assert "5.0, 9.0]" in str(PLACES[place](str(low), str(high)))


times = st.builds(
    lambda form, kind, count, unit: form(kind(count, unit)),
    st.sampled_from([lambda time: time, np.array]),
    st.sampled_from([np.datetime64, np.timedelta64]),
    st.integers(0, 1) | st.integers(-(2**57), 2**57),
    st.sampled_from(["Y", "M", "W", "D", "h", "m", "s", "ms", "us", "ns", "ps", "fs", "as"]),
)


@pytest.mark.parametrize("place", PLACES)
@given(times)
@example(np.datetime64("10000-01-01"))
@example(np.timedelta64(2**57, "s"))
@example(np.timedelta64(5, "ns"))
def test_a_time_is_refused_and_quoted_as_it_was_given(place, time):
    with pytest.raises(ValueError, match=f"found {re.escape(repr(time)[:40])}.* or a string"):
        PLACES[place](time, 20)


@given(times, st.none() | times)
@example(np.timedelta64(0, "s"), np.timedelta64(1, "s"))
def test_times_are_no_numbers_and_so_no_mask(first, second):
    assert to_svg(BOARD, marks={A: first, B: second}) == to_svg(BOARD, marks=[A, B])


def test_a_masked_value_is_no_0_and_gets_no_ring():
    numbers = dict(zip([A, B, C], np.ma.masked_invalid([5, math.nan, 7]), strict=True))
    graph = nx.parse_graphml(to_graphml(BOARD, numbers).decode())
    assert nx.get_node_attributes(graph, "value") == {"r2c1": 5, "r1c2": 7}
    large = {cell: number > 6 for cell, number in numbers.items()}
    assert to_svg(BOARD, marks=large) == to_svg(BOARD, marks=[C])


@pytest.mark.parametrize("option", ["values", "edges", "marks", "path", "animate"])
@pytest.mark.parametrize("scalar", [np.ma.masked, np.array(0.5), new_array(0.5)], ids=repr)
def test_an_array_of_no_dimensions_is_no_cell_and_no_pair(option, scalar):
    for result in (scalar, [scalar], [(scalar, 1)], {"a": [scalar]}):
        with pytest.raises(ValueError, match=f"^{option}: .*found"):
            to_svg(BOARD, **{option: result})
