"""The problem's own materials: its checker, its validator, its tests and its packages."""

JUDGE_MAX_SIZE = 50
