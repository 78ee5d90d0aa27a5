"""The rulebook editor. It is imported only when it is opened."""
