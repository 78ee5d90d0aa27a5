"""The dialog that generates a world."""
