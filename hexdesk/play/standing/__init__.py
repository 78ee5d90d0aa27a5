"""Where things stand: a summary of the campaign for the next game."""
