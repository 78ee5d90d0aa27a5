"""Finding the GM's own images, which records name and a folder beside the campaign holds."""

import re
from functools import lru_cache
from pathlib import Path

_PIXELS = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|BM|RIFF")
# Compressed, a drawing could hide any of the others.
_LINKS = re.compile(rb"\A\x1f\x8b|[<:](image|feImage)\b|<!ENTITY|<\?xml-stylesheet")
LARGEST_IMAGE = 250_000_000  # pixels


def asset_file(folder: Path, name: str) -> Path | None:
    """The file that a campaign names, unless it is missing, lies outside the folder or leads out of it."""
    try:
        file = (folder / name).resolve()
        if file.parent != folder.parent.resolve() / folder.name or not file.is_file():
            return None
        return None if _links_when_modified(file, file.stat().st_mtime_ns) else file
    except (OSError, ValueError, RuntimeError):  # no file can have that name, or its links go round
        return None


def links_to_files(image: Path) -> bool:
    """An SVG can name any file on the computer, and Qt would draw that file into the map."""
    with image.open("rb") as stream:
        start = stream.read(4)
        return not _PIXELS.match(start) and bool(_LINKS.search((start + stream.read()).replace(b"\0", b"")))


@lru_cache(maxsize=1024)
def _links_when_modified(image: Path, modified: int) -> bool:
    return links_to_files(image)
