"""File > Import, and files dropped on the window."""
