"""Judging other people's solutions, and making the boards to judge them on."""

# The defaults of `stress`: boards, seconds for them all, and seconds for each.
DEFAULT_RUNS, DEFAULT_SECONDS, DEFAULT_TIMEOUT = 1000, 60, 5.0
