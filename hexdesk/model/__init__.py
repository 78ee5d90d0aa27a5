"""The campaign as immutable records, and its undo history."""
