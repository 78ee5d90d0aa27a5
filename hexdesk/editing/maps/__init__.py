"""Edits to the list of a campaign's maps: adding, arranging and removing them."""
