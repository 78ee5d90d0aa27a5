"""What all of the window shares: the session, commands, modes, tools and background jobs."""
