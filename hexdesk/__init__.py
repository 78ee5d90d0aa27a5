"""Hexdesk: a hex map editor and campaign manager that knows what the map means."""
