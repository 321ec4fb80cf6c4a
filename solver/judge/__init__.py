"""Judging other people's solutions, and making the boards to judge them on."""
