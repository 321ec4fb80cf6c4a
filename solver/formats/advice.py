"""The remedies that differ between a picture and the export, as their options do."""

from typing import NamedTuple


class Advice(NamedTuple):
    """Each field is named for what was found."""

    list_as_value: str
    bare_cells: str
    bare_pairs: str
    lists_of_pairs: str
    named_pairs: str
    pairs_as_values: str
    pairs_as_graph: str


FOR_PICTURE = Advice(
    list_as_value="give a group of cells as a set, or lines as edges=, or pick one part",
    bare_cells="to ring them, use marks=",
    bare_pairs="to draw them as lines, use edges=",
    lists_of_pairs="give lists of pairs as edges=, or pick one part",
    named_pairs="give them as edges=",
    pairs_as_values="give them as edges=",
    pairs_as_graph="give pairs of cells as edges=",
)

FOR_EXPORT = Advice(
    list_as_value="give a group of cells as a set, or join the parts in a string, or pick one part",
    bare_cells="give each a value, as dict.fromkeys(cells, True) does",
    bare_pairs="give each a value in attributes=, as dict.fromkeys(pairs, True) does",
    lists_of_pairs="key each value by its own pair of cells, or pick one part",
    named_pairs="map each pair to its name in attributes=, as dict.fromkeys(pairs, name) does",
    pairs_as_values="name them in attributes=",
    pairs_as_graph="make one from pairs of cells with nx.Graph(pairs)",
)
