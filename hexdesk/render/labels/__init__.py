"""Places and paints names, free labels and site icons."""
