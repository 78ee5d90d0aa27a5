"""Paints a map with a QPainter, for the screen and every export."""
