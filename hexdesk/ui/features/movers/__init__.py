"""Movers on the map, their tool and their panel, and the day slider."""
