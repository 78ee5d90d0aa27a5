"""Game sessions in the window: starting and ending them, their notes, and the recap."""
