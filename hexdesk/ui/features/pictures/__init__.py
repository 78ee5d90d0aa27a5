"""A site's picture: dropping one on the map, and the viewer with its pins."""
