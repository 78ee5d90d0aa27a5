"""A note's Markdown as rich text, with the campaign's own images."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QObject, QSize, Qt, QUrl
from PySide6.QtGui import QImage, QTextCharFormat, QTextCursor, QTextDocument, QTextImageFormat

from hexdesk.files.storage.assets import original_name
from hexdesk.model.note_images import asset_name
from hexdesk.render.pictures import picture_image

_Markdown = QTextDocument.MarkdownFeature
# With HTML allowed, all that follows a stray <name> would vanish.
_DIALECT = _Markdown.MarkdownDialectGitHub | _Markdown.MarkdownNoHTML
_SCHEME = "asset"
_IMAGE_CHARACTER = "\N{OBJECT REPLACEMENT CHARACTER}"


class NoteDocument(QTextDocument):
    """A text document that shows one note. It loads no image but the campaign's assets."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._assets = Path()
        self._names: dict[str, str] = {}  # each asset's name, by its address in the document
        self._fitted_to: tuple[QSize, float] | None = None
        self.setUndoRedoEnabled(False)
        self.setDocumentMargin(0)
        self.setIndentWidth(20)

    def set_note(self, markdown: str, assets: Path, explains: bool = True) -> None:
        """Shows a note. With `explains`, a remark stands for each image that cannot be shown."""
        self._assets, self._names, self._fitted_to = assets, {}, None
        self.setMarkdown(
            markdown.replace("![](", "![Picture]("), _DIALECT
        )  # Qt drops one with no description
        for cursor in self._image_cursors():
            name = asset_name(cursor.charFormat().toImageFormat().name())
            if picture_image(assets, name, 0):
                image = QTextImageFormat()
                image.setName(f"{_SCHEME}:{len(self._names)}")
                self._names[image.name()] = name
                self._insert_on_own_line(cursor, image)
                continue
            remark = f"(missing picture: {original_name(name)})" if name else "(picture not in this campaign)"
            cursor.insertText(remark if explains else "", QTextCharFormat())

    def fit_images(self, room: QSize, pixel_ratio: float, enlarge: bool = False) -> None:
        """Sizes each image to fit in `room`. A smaller one keeps its size, unless told to `enlarge`."""
        if not self._names or room.isEmpty() or self._fitted_to == (room, pixel_ratio):
            return
        self._fitted_to = room, pixel_ratio
        for cursor in self._image_cursors():
            image_format = cursor.charFormat().toImageFormat()
            longer_side = max(room.width(), room.height()) * pixel_ratio
            image = picture_image(self._assets, self._names[image_format.name()], longer_side)
            if not image:
                continue
            limit = room if enlarge else room.boundedTo(image.size())
            size = image.size().scaled(limit, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
            scaled = image.scaled(size * pixel_ratio, mode=Qt.TransformationMode.SmoothTransformation)
            self.addResource(QTextDocument.ResourceType.ImageResource, QUrl(image_format.name()), scaled)
            image_format.setWidth(size.width())
            image_format.setHeight(size.height())
            cursor.setCharFormat(image_format)

    def centre_images(self) -> None:
        """Centres each paragraph that is only an image."""
        for cursor in self._image_cursors():
            if cursor.block().text() == _IMAGE_CHARACTER:
                block_format = cursor.blockFormat()
                block_format.setAlignment(Qt.AlignmentFlag.AlignHCenter)
                cursor.setBlockFormat(block_format)

    def loadResource(self, type: int, name: QUrl | str) -> QImage:
        """Gives a blank image, so that a note cannot show a file from this computer."""
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(0)
        return blank

    def _insert_on_own_line(self, cursor: QTextCursor, image: QTextImageFormat) -> None:
        """Qt does not wrap a line before an image, which would then run off the side."""
        cursor.removeSelectedText()
        if not cursor.atBlockStart():
            cursor.insertText("\N{LINE SEPARATOR}", QTextCharFormat())
        cursor.insertImage(image)

    def _image_cursors(self) -> Iterator[QTextCursor]:
        """A cursor that selects each image. The last comes first, so that replacing one moves no other."""
        positions = []
        found = self.find(_IMAGE_CHARACTER)
        while not found.isNull():
            if found.charFormat().isImageFormat():
                positions.append(found.selectionStart())
            found = self.find(_IMAGE_CHARACTER, found)
        for position in reversed(positions):
            cursor = QTextCursor(self)
            cursor.setPosition(position)
            cursor.setPosition(position + 1, QTextCursor.MoveMode.KeepAnchor)
            yield cursor
