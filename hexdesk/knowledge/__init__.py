"""What each party has seen and found, and the campaign as its players may see it."""
