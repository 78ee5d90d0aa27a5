"""Importers for other tools' maps and for hex keys."""
