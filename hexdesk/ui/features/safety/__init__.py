"""Protection against lost work: autosave, restoring, file locks and monitoring, and crash handling."""
