"""Other people's programs: building them, trying them on boards, and saying what is wrong."""

# For one board.
DEFAULT_SECONDS = 5.0
DEFAULT_MEGABYTES = 1024
