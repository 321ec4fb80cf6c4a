"""Categories can be told apart, by CIEDE2000: the standard measure of how far colours differ."""

import cmath
from itertools import combinations, product
from math import cos, degrees, exp, hypot, radians, sin, sqrt

import pytest
from boards import empty
from pictures import Seen

from solver import move_graph

BOARD = empty(8)
GRAPH = move_graph(BOARD)
KEYS = "seen", "done", "queue", "current", "way"
OVERLAPS = [keys for size in range(1, 6) for keys in combinations(KEYS, size)]
# The two kinds of square, a pale cut, and the path.
THE_BOARDS = "#f7f4ec", "#e1ddd3", "#c6cbd4", "#f0e442"
CUT = "#363c46"
XYZ = (0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728)  # White is 1.


def lab(colour):
    shares = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    light = [((s + 0.055) / 1.055) ** 2.4 if s > 0.04045 else s / 12.92 for s in shares]
    xyz = [sum(weight * part for weight, part in zip(row, light, strict=True)) for row in XYZ]
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 4 / 29 for t in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def vividness(chroma):
    return sqrt(chroma**7 / (chroma**7 + 25**7))


def distance(first, second):
    (l1, a1, b1), (l2, a2, b2) = first, second
    stretch = 1.5 - vividness((hypot(a1, b1) + hypot(a2, b2)) / 2) / 2
    c1, h1 = cmath.polar(complex(a1 * stretch, b1))
    c2, h2 = cmath.polar(complex(a2 * stretch, b2))
    turn = cmath.phase(cmath.rect(1, h2 - h1))
    hue = degrees(h1 + turn / 2) % 360
    chroma = (c1 + c2) / 2
    waves = (-0.17, hue - 30), (0.24, 2 * hue), (0.32, 3 * hue + 6), (-0.2, 4 * hue - 63)
    weight = 1 + sum(size * cos(radians(angle)) for size, angle in waves)
    from_grey = ((l1 + l2) / 2 - 50) ** 2
    by_light = (l2 - l1) / (1 + 0.015 * from_grey / sqrt(20 + from_grey))
    by_chroma = (c2 - c1) / (1 + 0.045 * chroma)
    by_hue = 2 * sqrt(c1 * c2) * sin(turn / 2) / (1 + 0.015 * chroma * weight)
    blue = -2 * vividness(chroma) * sin(radians(60 * exp(-(((hue - 275) / 25) ** 2))))
    return sqrt(by_light**2 + by_chroma**2 + by_hue**2 + blue * by_chroma * by_hue)


@pytest.mark.parametrize(
    ("first", "second", "published"),
    [  # From the test data of Sharma, Wu and Dalal (2005).
        ((50, 2.6772, -79.7751), (50, 0, -82.7485), 2.0425),
        ((50, 2.5, 0), (73, 25, -18), 27.1492),
        ((60.2574, -34.0099, 36.2677), (60.4626, -34.1751, 39.4387), 1.2644),
    ],
)
def test_the_measure_gives_the_published_figures(first, second, published):
    assert distance(first, second) == pytest.approx(published, abs=1e-4)


def groups(members):
    """Five named sets, with one member in each of their overlaps."""
    placed = list(zip(members, OVERLAPS, strict=False))
    return {key: {member for member, keys in placed if key in keys} for key in KEYS}


def of_cells():
    seen = Seen(BOARD, groups(GRAPH))
    return seen, list(seen.colours().values())


def of_lines():
    seen = Seen(BOARD, edges=groups(GRAPH.edges))
    return seen, [path.get("stroke") for path in seen.all("path") if path.get("fill") == "none"]


@pytest.mark.parametrize("picture", [of_cells, of_lines])
def test_five_groups_and_their_overlaps_have_colours_that_are_far_apart(picture):
    seen, colours = picture()
    assert (len(colours), seen.caption()[-1]) == (31, "and 21 more")
    assert min(distance(lab(a), lab(b)) for a, b in combinations(colours, 2)) > 15
    assert min(distance(lab(a), lab(b)) for a, b in product(colours, THE_BOARDS)) > 10


def test_no_cells_colour_hides_a_cut():
    assert min(distance(lab(colour), lab(CUT)) for colour in of_cells()[1]) > 15
