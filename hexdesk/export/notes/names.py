"""Gives each note a file name that every system takes, and that a link can name without a folder."""

import re
import unicodedata
from collections.abc import Iterator

from hexdesk.files.file_names import safe_file_name
from hexdesk.model.unique_names import numbered

_NOT_IN_LINKS = re.compile(r"[#^\[\]|%]")
_LONGEST = 100  # bytes, so that a whole path fits in Windows' 260


class NoteNames:
    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._spares: dict[str, Iterator[str]] = {}

    def new(self, wanted: str, fallback: str) -> str:
        """A name without a suffix, which differs from the earlier ones in more than case."""
        text = unicodedata.normalize("NFC", " ".join(_NOT_IN_LINKS.sub("", wanted).split()))
        text = text.encode(errors="ignore")[:_LONGEST].decode(errors="ignore")
        stem = safe_file_name(safe_file_name(text).lstrip(". ")) or fallback
        spares = self._spares.setdefault(stem, numbered(stem))
        name = next(name for name in spares if name.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name
