"""Paints routes and tokens over a map."""
