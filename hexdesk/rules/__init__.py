"""Travel rules: what all rulebooks share, the rulebooks themselves, and dice."""
