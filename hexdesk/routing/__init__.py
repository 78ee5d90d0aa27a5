"""Finds the best path between two hexes."""
