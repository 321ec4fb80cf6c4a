"""Other people's programs: building them, trying them on boards, and saying what is wrong."""

# For one board.
DEFAULT_SECONDS, DEFAULT_MEGABYTES = 5.0, 1024
