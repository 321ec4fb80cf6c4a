"""Reading a picture back."""

import re
import xml.etree.ElementTree as ET

from solver import to_svg


class Seen:
    """What a picture shows, read back from its geometry."""

    def __init__(self, subject, values=None, **options):
        self.board = getattr(subject, "board", subject)
        self.root = ET.fromstring(to_svg(subject, values=values, **options))
        self.left, self.top, side, _ = self.boxes(self.all("path")[0])[0]
        self.cell = side / self.board.size

    def all(self, name):
        return self.root.findall(f".//{{*}}{name}")

    def boxes(self, path):
        found = re.findall(r"M([\d.]+),([\d.]+)h([\d.]+)v([\d.]+)", path.get("d"))
        return [tuple(map(float, box)) for box in found]

    def cell_at(self, x, y):
        return (float(y) - self.top) // self.cell, (float(x) - self.left) // self.cell

    def colours(self):
        """The topmost colour at each cell's centre, for cells that are more than a chequer."""
        colours = {}
        for path in [path for path in self.all("path")[1:] if not path.get("fill-rule")]:
            for x, y, width, height in self.boxes(path):
                for index in range(round(width / height)):
                    centre = x + (index + 0.5) * height, y + height / 2
                    colours[self.cell_at(*centre)] = path.get("fill")
        return colours

    def words(self):
        """The topmost text on each cell."""
        placed = {}
        for text in self.all("text"):
            middle = float(text.get("y")) - float(text.get("font-size")) / 3
            placed[self.cell_at(text.get("x"), middle)] = text.text
        return {
            cell: w for cell, w in placed.items() if 0 <= min(cell) <= max(cell) < self.board.size
        }

    def caption(self):
        bottom = self.top + self.cell * self.board.size
        return [t.text for t in self.all("text") if float(t.get("y")) > bottom]


def rings(seen):
    unfilled = [circle for circle in seen.all("circle") if circle.get("fill") == "none"]
    cells = {seen.cell_at(circle.get("cx"), circle.get("cy")) for circle in unfilled}
    return {cell for cell in cells if max(cell) < seen.board.size}


def lines(seen):
    """Each line's ends and width, in the order in which they are painted."""
    for path in [path for path in seen.all("path") if path.get("fill") == "none"]:
        for line in path.get("d").split("M")[1:]:
            ends = tuple(seen.cell_at(*point.split(",")) for point in line.split())
            yield ends, float(path.get("stroke-width"))


def frame(seen, second):
    """What the animation shows at a moment: the parts whose time has not come are removed."""
    for group in list(seen.root):
        if (timing := group.find("{*}animate")) is not None:
            assert timing.get("values") == "0;1"
            if float(timing.get("keyTimes")[2:]) * float(timing.get("dur")[:-1]) > second:
                seen.root.remove(group)
    return seen
