"""Finding assets: the GM's own images, which records name and a folder beside the campaign holds."""

import hashlib
import re
from functools import lru_cache
from pathlib import Path

_PIXELS = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|BM|RIFF")
# A compressed SVG counts too, since it could hide any of the others.
_LINKS = re.compile(rb"\A\x1f\x8b|[<:](image|feImage)\b|<!ENTITY|<\?xml-stylesheet")
NAME_HASH = re.compile(r"-[0-9a-f]{8}(?=(\.\w+)?$)")  # added to the name of an image that is copied in
_PIXEL_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp")
FOLDER_SUFFIX = ".assets"
MAX_IMAGE_PIXELS = 250_000_000  # pixels


def hashed_name(file: Path, content: bytes) -> str:
    """The name that a file has as an asset, which includes a hash of its content."""
    hash_suffix = f"-{hashlib.sha256(content).hexdigest()[:8]}"
    title = "".join(filter(str.isprintable, file.stem.removesuffix(hash_suffix)[:50]))
    return f"{title}{hash_suffix}{file.suffix.lower()}"


def asset_file(folder: Path, name: str) -> Path | None:
    """The file that a campaign names, from its own folder or else from that of the campaign it came from.

    A copied or renamed campaign has no folder under its new name. A name with a hash means the same picture
    in any folder beside it. Any other name is looked for only where the folder's name is part of its own.
    """
    if file := file_in(folder, name):
        return file
    for other in _folders_beside(folder):
        is_original = other.name.partition(FOLDER_SUFFIX)[0] in folder.stem
        if (is_original or NAME_HASH.search(name)) and (file := file_in(other, name)):
            return file
    return None


def file_in(folder: Path, name: str) -> Path | None:
    """The file of that name, unless it is missing, lies outside the folder or leads out of it."""
    try:
        file = (folder / name).resolve()
        if file.parent != folder.parent.resolve() / folder.name or not file.is_file():
            return None
        return None if _links_when_modified(file, file.stat().st_mtime_ns) else file
    except (OSError, ValueError, RuntimeError):  # no file can have that name, or its links go round
        return None


def is_damaged(image: Path) -> bool:
    """Whether it is empty, or does not start as a picture of its kind does."""
    try:
        with image.open("rb") as stream:
            start = stream.read(4)
    except OSError:
        return True
    return not start or (image.suffix.lower() in _PIXEL_SUFFIXES and not _PIXELS.match(start))


def links_to_files(image: Path) -> bool:
    """An SVG can name any file on the computer, and Qt would draw that file into the map."""
    with image.open("rb") as stream:
        start = stream.read(4)
        return not _PIXELS.match(start) and bool(_LINKS.search((start + stream.read()).replace(b"\0", b"")))


@lru_cache(maxsize=1024)
def _links_when_modified(image: Path, modified: int) -> bool:
    return links_to_files(image)


def _folders_beside(folder: Path) -> list[Path]:
    if folder.suffix != FOLDER_SUFFIX:  # an untitled campaign's temporary folder has no neighbours
        return []
    try:
        return _folders_when_modified(folder.parent.absolute(), folder.parent.stat().st_mtime_ns)
    except OSError:
        return []


@lru_cache(maxsize=8)
def _folders_when_modified(parent: Path, modified: int) -> list[Path]:
    """The longest name first, as the nearest to a copy's. A sync tool may add to the end of a name."""
    return sorted(parent.glob(f"?*{FOLDER_SUFFIX}*"), key=lambda folder: (-len(folder.name), folder))
