"""Limits on the numbers of a character sheet."""

MOST_POINTS = 9999  # the most HP or FP, positive or negative
