"""One program on one board: its process, its memory and the verdict."""
