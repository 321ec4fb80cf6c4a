"""Output names that promise a format other than the one that we would write."""

import os

_PICTURES = ".avif .bmp .emf .eps .gif .ico .jpeg .jpg .pdf .png .ps .tif .tiff .webp .wmf"
_GRAPHS = ".csv .dot .gephi .gexf .gml .gv .json .net"
_OTHERS = ".bz2 .docx .gz .htm .html .pptx .svgz .xlsx .xz .zip"
_REMEDIES = {
    ".svg": "then convert it, as in 'rsvg-convert -f png -o board.png board.svg' or with Inkscape",
    ".graphml": "then convert it with networkx or Gephi",
}


def check_suffix(output: str, suffix: str) -> None:
    """Refuse a name that ends like another format. Any other name is the user's choice."""
    found = os.path.splitext(output)[1].lower()
    if found != suffix and found in [*_REMEDIES, *f"{_PICTURES} {_GRAPHS} {_OTHERS}".split()]:
        raise ValueError(f"{output}: cannot write {found}; write {suffix}, {_REMEDIES[suffix]}")
