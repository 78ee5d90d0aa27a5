"""Design mode: the tools that make a map, and their dock."""
