"""A picture of a board or a solution, with one function for each layer."""

from collections.abc import Collection, Mapping, Sequence

from solver.board import Board, Cell
from solver.formats import cells, route
from solver.formats.heat import HeatMap
from solver.formats.shapes import INK, MARGIN, PAPER, Page, box, round_up, square, tag, text
from solver.regions import regions
from solver.solution import IMPOSSIBLE, Solution
from solver.wording import plural

_SURFACE, _SHADE, _HOLE, _HOLE_WALL, _MUTED = "#f7f4ec", "#504628", "#363c46", "#7b828d", "#59616c"
_TINTS = cells.START_TINT, cells.GOAL_TINT
_KEY_START, _KEY_GOAL, _KEY_CUT = MARGIN + 9, MARGIN + 179, MARGIN + 329


class Picture(str):
    """SVG text that displays as a picture in a notebook."""

    def _repr_svg_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return f"<SVG picture, {len(self):,} characters>"


def to_svg(
    board_or_solution: Board | Solution, /, *, values: Mapping[Cell, float] | None = None
) -> str:
    """SVG text for a puzzle or its answer. `values` maps cells to numbers, for a heat map."""
    subject = board_or_solution
    board = subject if isinstance(subject, Board) else subject.board
    cells.check_shown_size(board)
    values = cells.checked_values(board, values)
    page = Page(board.size)
    heat = HeatMap(page, values) if values else None
    path = subject.path if isinstance(subject, Solution) else None
    reached = regions(board) if isinstance(subject, Solution) and not path else ()

    layers = [_surface(page), *map(page.fill, reached, _TINTS), _chequers(page), *_axes(page)]
    layers += heat.colours() if heat else []
    layers += _holes(page, board.cuts)
    # Markers shrink to leave room for a value, but stay large enough to read.
    radius = max(page.cell * (0.24 if heat and heat.fits_below_markers else 0.3), 9.5)
    layers += route.moves(page, path, radius) if path else []
    layers += heat.numbers({board.start, board.goal, *(path or [])}) if heat else []
    layers += route.steps(page, path, radius) if path else []
    layers += route.endpoints(page.point(board.start), page.point(board.goal), radius * 1.1)

    bottom = MARGIN + page.side
    title = _title(subject)
    layers += [text(title, (MARGIN, bottom + 24), 16, text_anchor="start", font_weight="bold")]
    layers += _key(board, bottom + 52)
    layers += _region_key(reached, values, bottom + 76) if reached else []
    height = bottom + (100 if reached else 76)
    layers += heat.legend(height) if heat else []
    return _document(layers, title, page.side + 2 * MARGIN, height + (46 if heat else 0))


def notebook_svg(subject: Board | Solution, size: int) -> str | None:
    """The picture, or None to make a notebook fall back to the repr."""
    return str(to_svg(subject)) if size <= cells.MAX_SHOWN_SIZE else None


def _document(layers: list[str], title: str, width: int, height: int) -> Picture:
    # Its own paper, so that the picture reads the same on a light page and a dark one.
    paper = tag("rect", width=width, height=height, rx=10, fill=PAPER)
    return Picture(
        tag(
            "svg",
            "\n".join(["", tag("title", title), paper, *layers, ""]),
            xmlns="http://www.w3.org/2000/svg",
            width=width,
            height=height,
            viewBox=f"0 0 {width} {height}",
            role="img",
            font_family="Helvetica, Arial, sans-serif",
            text_anchor="middle",
            fill=INK,
        )
        + "\n"
    )


def _surface(page: Page) -> str:
    whole = box(page.corner((0, 0)), page.side, page.side)
    return tag("path", d=whole, fill=_SURFACE, stroke=_MUTED, stroke_width=2)


def _chequers(page: Page) -> str:
    """Odd rows and odd columns, which cancel where they cross. Regions show through them."""
    odd = range(1, page.size, 2)
    stripes = [box(page.corner((row, 0)), page.side, page.cell) for row in odd]
    stripes += [box(page.corner((0, col)), page.cell, page.side) for col in odd]
    return tag("path", d="".join(stripes), fill=_SHADE, fill_opacity="0.13", fill_rule="evenodd")


def _axes(page: Page) -> list[str]:
    every = round_up((20 + page.size / 8) / page.cell)
    labels = []
    for index in range(0, page.size, every):
        x, y = page.point((index, index))
        labels.append(text(str(index), (x, MARGIN - 18), 13, fill=_MUTED))
        labels.append(text(str(index), (MARGIN - 11, y), 13, fill=_MUTED, text_anchor="end"))
    return labels


def _holes(page: Page, cuts: Collection[Cell]) -> list[str]:
    """Cut cells as pits, each with its far wall in view, so that none passes for a dark square."""
    if page.cell < 28:
        return [page.fill(cuts, _HOLE)]  # Walls this small would only be noise.
    rim, depth = 0.06 * page.cell, 0.14 * page.cell
    side = page.cell - 2 * rim
    corners = [page.corner(cell) for cell in sorted(cuts)]
    walls = [box((x + rim, y + rim), side, side) for x, y in corners]
    floors = [
        box((x + rim + depth, y + rim + depth), side - depth, side - depth) for x, y in corners
    ]
    return [
        tag("path", d="".join(walls), fill=_HOLE_WALL),
        tag("path", d="".join(floors), fill=_HOLE),
    ]


def _title(subject: Board | Solution) -> str:
    if isinstance(subject, Board):
        return f"{subject.size} &#215; {subject.size} board"
    return (
        IMPOSSIBLE if subject.moves is None else f"Shortest path: {plural(subject.moves, 'move')}"
    )


def _key(board: Board, y: float) -> list[str]:
    key = route.endpoints((_KEY_START, y), (_KEY_GOAL, y), 10)
    key += _entry(_KEY_START, y, f"start {board.start}")
    key += _entry(_KEY_GOAL, y, f"goal {board.goal}")
    return key + (_entry(_KEY_CUT, y, "cut", _HOLE) if board.cuts else [])


def _region_key(
    reached: Sequence[Collection[Cell]], painted: Collection[Cell], y: float
) -> list[str]:
    key = []
    for region, x, tint in zip(reached, (_KEY_START, _KEY_GOAL), _TINTS, strict=True):
        hidden = all(cell in painted for cell in region)
        key += _entry(x, y, f"reaches {plural(len(region) - 1, 'cell')}", None if hidden else tint)
    return key


def _entry(x: float, y: float, words: str, swatch: str | None = None) -> list[str]:
    label = text(words, (x + 16, y), 13, text_anchor="start")
    return [label, square((x, y), 8, fill=swatch)] if swatch else [label]
