"""Play mode."""
