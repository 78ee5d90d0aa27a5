"""Keeps campaigns safe on disk: atomic saves, backups, recovery copies and assets."""
