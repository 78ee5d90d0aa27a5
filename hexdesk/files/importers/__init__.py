"""Other tools’ maps and keys, read into campaigns."""
