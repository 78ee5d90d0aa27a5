"""Values that vary smoothly across the map, for styles whose terrain does not stop at hex sides."""
