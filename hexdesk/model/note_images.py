"""The images in notes, written in Markdown with an asset's name: `![The gate](gate-1a2b3c4d.png)`."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote

_IMAGE = re.compile(r'(?<!\\)!\[([^\[\]\n]*)\]\((?:<([^<>\n]+)>|([^\s()<>]+))(?: +"[^"\n]*")?\)')
_PATH_OR_URL = re.compile(r"[/\\:]")
_NEEDS_QUOTING = re.compile(r'[\s()<>\[\]%&"#?*`]')


class NoteImage(NamedTuple):
    """An image in a note: where it is in the text, its description and its asset."""

    start: int
    end: int
    description: str
    name: str


def asset_name(address: str) -> str:
    """The asset that an image's address names, or "" if the address is a path or a URL."""
    name = unquote(address)
    return "" if _PATH_OR_URL.search(name) else name


def find_images(text: str) -> Iterator[NoteImage]:
    """The images of a note that name an asset."""
    for match in _IMAGE.finditer(text):
        if name := asset_name(match[2] or match[3]):
            yield NoteImage(*match.span(), match[1], name)


def image_markdown(name: str, description: str = "Picture") -> str:
    """The text that shows an asset in a note. Players get the description, so it is not the file's name."""
    address = _NEEDS_QUOTING.sub(lambda match: quote(match[0]), name)
    return f"![{description}]({address})"


def with_note_image_replaced(text: str, old: str, new: str) -> str:
    """The note with the asset `new` in place of `old`, or without that image if `new` is empty."""
    for image in reversed(list(find_images(text))):
        if image.name == old:
            markdown = image_markdown(new, image.description) if new else ""
            text = text[: image.start] + markdown + text[image.end :]
    return text


def without_images(text: str) -> str:
    """The note's words alone."""
    return _IMAGE.sub("", text)
