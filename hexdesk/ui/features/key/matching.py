"""Matches and ranks the key's items against a query."""

import heapq
from collections.abc import Iterable, Sequence

from hexdesk.model.note_images import without_images
from hexdesk.model.note_links import fold_for_search
from hexdesk.ui.features.key.items import NO_MARKUP, KeyItem

NO_NAME_MATCH = 4  # the rank of a name that does not match
_EXCERPT_LEAD = 30  # characters of a note before the word found


def matching_items(items: Sequence[KeyItem], query: str) -> Sequence[KeyItem]:
    """The items that contain every word of the query."""
    for word in sorted(set(fold_for_search(query).split()), key=len, reverse=True):
        items = [item for item in items if word in item.search_text]
    return items


def match_rank(name: str, query: str) -> int:
    """How well a name matches a query, both folded.

    0: exactly. 1: at the start of a word. 2: inside a word. 3: has each word of it. 4: does not match.
    """
    if name == query:
        return 0
    if query in name:
        return 1 if name.startswith(query) or f" {query}" in name else 2
    if " " in query and all(word in name for word in query.split()):
        return 3
    return NO_NAME_MATCH


def best_items(items: Iterable[KeyItem], query: str, count: int, map_id: str) -> list[KeyItem]:
    """The `count` items whose names match the query best. Among equals, those on this map come first."""
    return heapq.nsmallest(
        count, items, key=lambda item: 2 * match_rank(item.search_name, query) + (item.map != map_id)
    )


def excerpt(item: KeyItem, query: str) -> str:
    """The part of an item's notes around a word of the query, or ""."""
    for text, prefix in ((item.notes, ""), (item.gm_notes, "GM: ")):
        plain = " ".join(without_images(text).translate(NO_MARKUP).split())
        for word in query.split():
            if (position := fold_for_search(plain).find(word)) >= 0:
                start = plain.rfind(" ", 0, max(0, position - _EXCERPT_LEAD)) + 1
                ellipsis = "…" if start else ""
                return f"{prefix}{ellipsis}{plain[start : start + 4 * _EXCERPT_LEAD]}"
    return ""
