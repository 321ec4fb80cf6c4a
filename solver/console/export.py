"""`knight export`: the move graph as GraphML."""

from solver.console.names import check_suffix
from solver.console.overwriting import Kind, check_output
from solver.console.streams import load, save, working
from solver.formats.graphml import compressed_for, to_graphml


def save_graph(file: str, output: str) -> None:
    check_suffix(output, ".graphml", ".gz", ".bz2")
    check_output(output, Kind.GRAPHML, [file])
    board = load(file)
    with working("Exporting"):
        document = compressed_for(output, to_graphml(board))
    save(output, document)
