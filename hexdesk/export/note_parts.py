"""Splits a note round its images, which an export shows after the paragraph that names them."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from hexdesk.model.note_images import NoteImage, find_images, without_images

T = TypeVar("T")
_PARAGRAPH_ENDS = re.compile(r"(?<=\n\n)")


def note_parts(markdown: str, load: Callable[[NoteImage], T | None]) -> Iterator[tuple[str, list[T]]]:
    """Each run of text, and the images that follow it. One that `load` cannot give is left out."""
    text = ""
    for paragraph in _PARAGRAPH_ENDS.split(markdown):
        text += without_images(paragraph)
        if images := [image for image in map(load, find_images(paragraph)) if image is not None]:
            yield text, images
            text = ""
    yield text, []
