"""What keeps the GM's work safe while the window is open."""
