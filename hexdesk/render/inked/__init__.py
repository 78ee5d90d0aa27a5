"""The terrain of the parchment and print styles, drawn as if with a pen."""
