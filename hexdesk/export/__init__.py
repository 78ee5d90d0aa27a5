"""Images, PDF and the gazetteer."""
