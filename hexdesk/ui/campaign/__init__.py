"""The party sheet and the house rules."""
