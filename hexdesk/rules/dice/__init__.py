"""Dice formulas, and the GM's random tables."""
