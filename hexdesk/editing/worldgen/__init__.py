"""Generates a world from a seed: terrain, then rivers, cliffs, sites, names and roads."""
