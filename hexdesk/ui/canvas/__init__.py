"""The map on screen: the view, its tiles, overlays and the minimap."""
