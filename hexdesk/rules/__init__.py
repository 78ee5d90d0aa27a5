"""Dice, the rulebook seam and the rulebooks."""
