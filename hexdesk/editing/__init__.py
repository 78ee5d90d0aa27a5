"""Pure functions that edit a map."""
