"""Exports the campaign as a folder of Markdown notes, which Obsidian opens and `hexdesk import` reads."""
