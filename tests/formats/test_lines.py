"""The values of lines: gaps, infinities, categories and scales, read back from the picture."""

import math
from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import reference
from boards import SAMPLE, SPLIT, empty
from hypothesis import given
from hypothesis import strategies as st
from pictures import Seen, frame

from solver import move_graph, solve, to_svg
from solver.formats.palette import PATH_COLOUR

GRAPH = nx.freeze(move_graph(SAMPLE))
MOVES = list(GRAPH.edges)
TREE = list(nx.bfs_edges(GRAPH, SAMPLE.start))
WAY = solve(SAMPLE).path
A, B, C, D = WAY[:4]


class Look(NamedTuple):
    colour: str
    width: float


def whole(cells):
    return tuple((int(row), int(col)) for row, col in cells)


def painted(seen):
    """Each line or arrow with its look, in the order of painting."""
    for path in seen.all("path"):
        for shape in path.get("d").split("M")[1:]:
            if "h" in shape or path.get("opacity"):
                continue
            points = [tuple(map(float, point.split(","))) for point in shape.strip("z").split()]
            if path.get("fill") == "none":
                ends = tuple(seen.cell_at(*point) for point in points)
                yield whole(ends), Look(path.get("stroke"), float(path.get("stroke-width")))
            elif path.get("fill"):
                ends = seen.cell_at(*points[0]), seen.cell_at(*points[3])
                yield whole(ends), Look(path.get("fill"), math.dist(points[0], points[-1]))


def key_of(seen):
    """The words beside each of the key's lines."""
    return {
        words.text: Look(sample.get("stroke"), float(sample.get("stroke-width")))
        for sample, words in pairwise(seen.root)
        if sample.tag.endswith("path") and sample.get("stroke") and not sample.get("fill")
    }


def categories(seen):
    """The lines of each category, going by the key."""
    names = {look.colour: words.rpartition(" (")[0] for words, look in key_of(seen).items()}
    found = defaultdict(list)
    for ends, look in painted(seen):
        if look.colour in names:
            found[names[look.colour]].append(ends)
    return found


def undirected(pairs):
    return Counter(map(frozenset, pairs))


SETTINGS = {
    "lines": {},
    "on a graph": {"graph": GRAPH},
    "arrows": {"graph": nx.DiGraph(MOVES)},
    "a film": {"animate": list(nx.bfs_layers(GRAPH, SAMPLE.start))},
    "on a scale": {"scale": (0, 1)},
}
ODD = [None, math.nan, pd.NA, math.inf, -math.inf]


def kind_of(value):
    if pd.isna(value):
        return "no value"
    return {math.inf: "∞", -math.inf: "-∞"}.get(value, "number")


@pytest.mark.parametrize("setting", SETTINGS)
@given(st.dictionaries(st.sampled_from(MOVES), st.sampled_from(ODD) | st.floats(-9, 9), min_size=2))
def test_a_gap_or_an_infinity_never_looks_like_a_number(setting, values):
    seen = Seen(SAMPLE, edges=values, **SETTINGS[setting])
    order = list(painted(seen))[-len(values) :]  # A graph's own edges lie below.
    looks = dict(order)
    assert looks.keys() == values.keys()
    colours = {(kind_of(values[pair]), look.colour) for pair, look in order}
    kinds = {kind for kind, _ in colours}
    assert len(colours) == len(kinds) == len({colour for _, colour in colours})
    named = {
        (words if words in kinds else "number", look.colour) for words, look in key_of(seen).items()
    }
    assert named == (set() if kinds == {"no value"} else colours)
    is_gap = [kind_of(values[pair]) == "no value" for pair, _ in order]
    assert is_gap == sorted(is_gap, reverse=True)


def test_a_filter_leaves_the_other_lines_as_they_would_be_alone():
    loads = pd.Series(nx.edge_betweenness_centrality(GRAPH))
    top = loads.where(loads > loads.quantile(0.8))
    seen = Seen(SAMPLE, edges=top)
    order = list(painted(seen))
    assert {look for _, look in order[:31]} == {key_of(seen)["no value"]}
    assert order[31:] == list(painted(Seen(SAMPLE, edges=top.dropna())))


@pytest.mark.parametrize("options", [{}, {"animate": True}])
@pytest.mark.parametrize("values", [solve(SAMPLE).distances, {"a": set(WAY), "b": {(4, 4)}}])
def test_each_label_has_a_halo_in_its_cells_colour_over_the_lines(values, options):
    seen = Seen(SAMPLE, values, edges=TREE, **options)
    parts = list(seen.root.iter())
    last_line = max(index for index, part in enumerate(parts) if part.get("fill") == "none")
    halos = {}
    for halo, label in pairwise(parts[last_line:]):
        if halo.tag.endswith("text") and halo.get("stroke"):
            assert [label.get(name) for name in "xy"] == [halo.get(name) for name in "xy"]
            assert label.text == halo.text
            halos[seen.cell_at(halo.get("x"), halo.get("y"))] = halo.get("stroke")
    assert halos == {cell: c for cell, c in seen.colours().items() if cell not in SAMPLE.cuts}


def test_without_lines_only_a_label_below_a_marker_has_a_halo():
    texts = Seen(SAMPLE, GRAPH.degree).all("text")
    assert len([text for text in texts if text.get("stroke")]) == 2


@pytest.mark.parametrize("has_arrows", [False, True])
@given(
    st.lists(
        st.tuples(st.sampled_from(MOVES[:3]), st.sampled_from([1, -1]), st.sampled_from("abc")),
        min_size=1,
    )
)
def test_a_line_is_drawn_once_in_the_category_of_all_its_strings(has_arrows, labelled):
    triples = [(*pair[::way], name) for pair, way, name in labelled]
    as_line = tuple if has_arrows else frozenset
    expected = defaultdict(set)
    for a, b, name in triples:
        expected[as_line((a, b))].add(name)
    graph = GRAPH.to_directed() if has_arrows else None
    shown = categories(Seen(SAMPLE, edges=triples, graph=graph))
    lines = [(as_line(pair), set(name.split("+"))) for name in shown for pair in shown[name]]
    assert (len(lines), dict(lines)) == (len(expected), expected)
    assert len(shown) == len(set(map(frozenset, expected.values())))


def test_a_string_stands_where_a_number_does():
    triples = list(nx.bfs_labeled_edges(GRAPH, SAMPLE.start))
    names = {(a, b): name for a, b, name in triples}
    picture = to_svg(SAMPLE, edges=triples)
    weights = [(a, b, {"weight": np.str_(name)}) for a, b, name in triples]
    for form in (
        names,
        names.items(),
        pd.Series(names),
        pd.Series(names, dtype="category"),
        weights,
    ):
        assert to_svg(SAMPLE, edges=form) == picture
    seen = Seen(SAMPLE, edges=triples)
    assert categories(seen)["tree"] == TREE
    assert list(key_of(seen)) == ["tree (22 lines)", "forward (16 lines)"]
    assert list(key_of(Seen(SAMPLE, edges=names | {(A, B): None})))[-1] == "no value"


@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.MultiDiGraph])
def test_a_multigraphs_keys_are_no_categories(kind):
    graph = kind([(A, B, "key", {"name": "x"}), (A, B, "other", {"name": "y"})])
    assert to_svg(SAMPLE, edges=graph.edges) == to_svg(SAMPLE, edges=[(A, B)])
    for view in (graph.edges(data="name"), graph.edges(data="name", keys=True)):
        assert categories(Seen(SAMPLE, edges=view)) == {"x+y": [(A, B)]}
    assert categories(Seen(SAMPLE, edges={"all": graph.edges})) == {"all": [(A, B)]}
    oriented = nx.edge_dfs(graph, A, orientation="original")
    assert categories(Seen(SAMPLE, edges=oriented)) == {"forward": [(A, B)]}


@pytest.mark.parametrize(
    "group",
    [
        lambda: WAY,
        lambda: tuple(WAY),
        lambda: iter(WAY),
        lambda: np.array(WAY),
        lambda: pairwise(WAY),
        lambda: set(pairwise(WAY)),
        lambda: iter([WAY[:4], WAY[2:]]),
        lambda: dict(pairwise(WAY)),
        lambda: nx.path_graph(WAY).edges(data=True),
    ],
)
def test_a_name_may_be_mapped_to_pairs_or_a_walk_or_walks(group):
    for form in (dict, dict.items):
        shown = categories(Seen(SAMPLE, edges=form({"all": GRAPH.edges, "way": group()})))
        assert list(shown) == ["all", "all+way"]
        assert undirected(shown["all+way"]) == undirected(pairwise(WAY))
        assert undirected(shown["all"] + shown["all+way"]) == undirected(MOVES)


def test_disjoint_paths_can_be_told_apart():
    paths = list(nx.node_disjoint_paths(GRAPH, (2, 2), (2, 1)))
    shown = categories(Seen(SAMPLE, edges={str(n): path for n, path in enumerate(paths)}))
    assert shown == {str(n): list(pairwise(path)) for n, path in enumerate(paths)}


@given(st.lists(st.lists(st.sampled_from(MOVES[:4])), min_size=2, max_size=5))
def test_the_same_keys_give_the_same_colours_whatever_is_empty_or_shared(lists):
    groups = dict(zip("edcba", lists, strict=False))
    for pair, look in painted(Seen(SAMPLE, edges=groups)):
        alone = {name: [pair] if pair in pairs else [] for name, pairs in groups.items()}
        assert list(painted(Seen(SAMPLE, edges=alone))) == [(pair, look)]


def test_the_path_across_an_impossible_board_is_an_empty_group():
    assert to_svg(SPLIT, edges={"way": solve(SPLIT).path}) == to_svg(SPLIT)


def test_every_category_has_its_own_colour_and_the_key_lists_ten_as_text():
    seen = Seen(SAMPLE, edges={f"<{n}&\x1b": pair for n, pair in enumerate(MOVES)})
    assert len({look.colour for _, look in painted(seen)}) == len(MOVES) == 38
    assert seen.caption()[-2:] == ["<9&\\x1b (1 line)", "and 28 more"]


def test_a_named_line_comes_in_with_its_cells():
    seen = frame(Seen(SAMPLE, edges={"way": WAY}, animate=WAY), 0.8 * 2 + 0.1)
    assert categories(seen) == {"way": [(A, B), (B, C)]}


@pytest.mark.parametrize(
    ("edges", "message"),
    [
        ({(A, B): 1, (B, C): "a"}, "both numbers and strings"),
        ([(A, B, "a"), (A, B, math.inf)], "both numbers and strings"),
        ({"way": WAY, (C, D): 2}, "both numbers and strings"),
        ({"a": {(A, B): 1}}, "'a': found the value 1 .* give the pairs alone"),
        ({"a": [(A, B, "b")]}, "'a': found the value 'b' .* give the pairs alone"),
        ({"a": set(WAY)}, "'a': .* belong in values="),
        ({"a": [A, B, D]}, "'a': .* not a knight's move"),
        ({"a": {"b": WAY}}, "'a': found 'b'"),
        ({"a": 3}, "'a': found 3"),
        ({"a": np.where(np.eye(2))}, "'a': .* np.argwhere"),
    ],
)
def test_what_has_no_one_meaning_is_refused(edges, message):
    with pytest.raises(ValueError, match=f"^edges: .*{message}"):
        to_svg(SAMPLE, edges=edges)


def test_a_groups_generator_cannot_serve_twice():
    way = iter(WAY)
    with pytest.raises(ValueError, match="give a list"):
        to_svg(SAMPLE, edges={"a": way, "b": way})
    way = iter(WAY)
    with pytest.raises(ValueError, match="give a list"):
        to_svg(SAMPLE, edges={"a": way}, animate=way)


def test_an_endless_group_is_refused(monkeypatch):
    monkeypatch.setattr("solver.formats.reader.MOST_PARTS", 20_000)
    with pytest.raises(ValueError, match="limit of 20,000"):
        to_svg(empty(40), edges={"all": solve(empty(40)).paths()})


@given(st.lists(st.floats(-5, 15), min_size=1, max_size=3))
def test_on_one_scale_a_number_has_one_width(numbers):
    values = dict(zip(MOVES, numbers, strict=False))
    seen = Seen(SAMPLE, edges=values, scale=(0, 10))
    low, high = "≤ 0" if min(numbers) < 0 else "0", "≥ 10" if max(numbers) > 10 else "10"
    assert list(key_of(seen)) == [low, high]
    for pair, look in painted(seen):
        within = min(max(values[pair], 0), 10)
        ruler = Seen(SAMPLE, edges={MOVES[-1]: 0, MOVES[-2]: 10, pair: within})
        assert dict(painted(ruler))[pair] == look
        assert list(key_of(ruler).values()) == list(key_of(seen).values())


def test_a_scale_is_the_heat_maps_if_there_is_one():
    def ends(values, **options):
        return list(
            key_of(Seen(SAMPLE, values, edges={(A, B): 1, (B, C): 2}, scale=(0, 9), **options))
        )

    distances = reference.search(SAMPLE.rows, SAMPLE.start)[0]
    assert ends(distances) == ends(None, animate=True) == ["1", "2"]
    assert ends({"way": set(WAY)}) == ends({}) == ["0", "9"]


def test_a_scale_for_categories_is_refused_unless_numbers_may_follow():
    with pytest.raises(ValueError, match=r"^scale: .* categories"):
        to_svg(SAMPLE, edges={"way": WAY}, scale=(0, 1))
    for slide in ({"values": {}, "edges": {"way": WAY}}, {"values": {A: "a"}, "edges": {}}):
        assert to_svg(SAMPLE, scale=(0, 1), **slide) == to_svg(SAMPLE, **slide)


def test_what_the_manual_says_is_not_shown():
    cycle = nx.find_cycle(nx.MultiGraph([(A, B), (A, B)]))
    assert to_svg(SAMPLE, edges=cycle) == to_svg(SAMPLE, edges={(A, B): 0, (B, A): 1})
    arrows = Seen(SAMPLE, edges={(A, B): "a", (B, A): "b"}, graph=GRAPH.to_directed())
    assert categories(arrows) == {"a": [(A, B)], "b": [(B, A)]}
    picture = to_svg(solve(SAMPLE), edges={"tree": TREE})
    [(_, look), *_] = painted(Seen(SAMPLE, edges={"tree": TREE}))
    assert picture.index(look.colour) < picture.index(PATH_COLOUR)
