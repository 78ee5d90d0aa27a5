"""Paints rivers, paths, cliffs, crossings and region borders."""
