"""Joins the texts of imported notes, and takes the GM's comments out of them."""

import re

_COMMENT = re.compile(r"%%(.*?)(?:%%|\Z)|<!--(.*?)(?:-->|\Z)", re.DOTALL)


def join_notes(old: str, new: str) -> str:
    """Both texts as paragraphs, or just one of them if it already contains the other."""
    kept, added = (f"\n{text.strip()}\n".replace("\r\n", "\n") for text in (old, new))
    if not new or added in kept:
        return old
    if not old.strip() or kept in added:
        return new
    return f"{old.rstrip()}\n\n{new}"


def split_comments(text: str) -> tuple[str, list[str]]:
    """The text without Obsidian's and HTML's comments, and what those say. An open one runs to the end."""
    comments = ((each[1] or each[2] or "").strip() for each in _COMMENT.finditer(text))
    return _COMMENT.sub("", text), list(filter(None, comments))
