"""Readers of other tools' map files."""
