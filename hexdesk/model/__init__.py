"""The campaign as immutable records, and the one way to change it."""
