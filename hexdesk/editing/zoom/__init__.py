"""Zooms into hexes of a map, to make a child map at a finer scale."""
