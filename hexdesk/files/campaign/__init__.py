"""The campaign file's format: parsing, decoding, validating and encoding."""
