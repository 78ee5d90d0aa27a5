"""Paints terrain, coasts, the hex grid and the underlay."""
