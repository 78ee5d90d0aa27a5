"""Campaign files: reading, checking and safe saving."""
