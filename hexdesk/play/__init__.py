"""Runs travel at the table: moves, rounds, the GM's overrides and the day's upkeep."""
