"""The page “Where things stand”, which floats over the map."""
