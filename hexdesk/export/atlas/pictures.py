"""Names the atlas's pictures, and paints each when it is first asked for.

Every picture is made afresh from pixels, so none carries anything else of the GM's files.
"""

from collections.abc import Callable, Hashable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage

from hexdesk.export.raster import encoded
from hexdesk.model.assets import asset_file
from hexdesk.render.core.sprites import draw_to_image
from hexdesk.render.core.symbols import draw_mark, site_icon
from hexdesk.render.pictures import picture_image

FOLDER = "pictures"  # beside the page, for pictures that are not inside it
_WEBP = {"quality": 62, "method": 2}
_ICON_PIXELS = 128
_ASSET_SIDE = 2048  # pixels, at most


class Picture:
    """Called, it gives a WebP file."""

    def __init__(self, name: str, paint: Callable[[], QImage]) -> None:
        self.name, self.paint = name, paint
        self._file = b""

    def __call__(self) -> bytes:
        self._file = self._file or encoded(self.paint(), "WEBP", **_WEBP)
        return self._file


class SizedPicture(NamedTuple):
    """A picture's name, and its size in pixels."""

    name: str
    width: int
    height: int


class PictureStore:
    """The pictures of one build after another. One keeps its name while each build asks for its key."""

    def __init__(self, prefix: str) -> None:
        self._names = (f"{prefix}{number}.webp" for number in count(1))
        self._earlier: dict[Hashable, Picture] = {}
        self._current: dict[Hashable, Picture] = {}
        self._sizes: dict[tuple[Path, int], QSize] = {}  # of assets, by file and time of change

    def add(self, key: Hashable, paint: Callable[[], QImage]) -> str:
        """The name of the picture that `paint` gives. An equal key must mean the same pixels."""
        picture = self._current.get(key) or self._earlier.get(key) or Picture(next(self._names), paint)
        picture.paint = paint  # the earlier one holds on to an earlier campaign
        self._current[key] = picture
        return picture.name

    def finish_build(self) -> dict[str, Callable[[], bytes]]:
        """The pictures that were added since the last call, by name."""
        self._earlier, self._current = self._current, {}
        return {picture.name: picture for picture in self._earlier.values()}

    def add_site_icon(self, kind: str) -> str:
        return self.add(("site", kind), lambda: site_icon(kind, _ICON_PIXELS))

    def add_mark(self, name: str) -> str:
        box = QRectF(0, 0, _ICON_PIXELS, _ICON_PIXELS)
        return self.add(
            ("mark", name),
            lambda: draw_to_image(_ICON_PIXELS, _ICON_PIXELS, lambda painter: draw_mark(painter, name, box)),
        )

    def add_asset(self, assets: Path, name: str) -> SizedPicture | None:
        """One of the GM's pictures, or None if it is missing or unreadable."""
        if not (file := asset_file(assets, name) if name else None):
            return None
        key = file, file.stat().st_mtime_ns
        if key not in self._sizes:
            image = picture_image(assets, name, _ASSET_SIDE)
            self._sizes[key] = image.size() if image else QSize()
        size = self._sizes[key]
        if size.isEmpty():
            return None
        # The file may be gone by the time that the picture is wanted.
        blank = QImage(1, 1, QImage.Format.Format_RGB32)
        blank.fill(Qt.GlobalColor.white)
        picture_name = self.add(key, lambda: picture_image(assets, name, _ASSET_SIDE) or blank)
        return SizedPicture(picture_name, size.width(), size.height())
