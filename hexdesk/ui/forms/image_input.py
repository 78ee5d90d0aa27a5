"""Takes images that are chosen, dropped or pasted into the campaign's assets."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDropEvent, QImage, QImageReader
from PySide6.QtWidgets import QWidget

from hexdesk.errors import BadInput
from hexdesk.ui.core.session import Session
from hexdesk.ui.widgets.file_dialogs import ask_for_file

IMAGE_FILES = "Images (*.png *.jpg *.jpeg *.webp *.svg *.bmp *.gif)"
# Some of these need a Qt plugin that may be missing. They are taken, so that the GM is told that.
_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg", ".bmp", ".gif", ".webp", ".tif", ".tiff", ".avif", ".heic")


def choose_image_file(parent: QWidget, session: Session, on_chosen: Callable[[Path], object]) -> None:
    """Asks for a file that can be read as an image."""

    def check(file: Path) -> None:
        reader = QImageReader(str(file))
        if reader.canRead():
            on_chosen(file)
        else:
            session.show_message(f"{file.name} cannot be used: {reader.errorString()}.")

    ask_for_file(parent, "Choose an image", IMAGE_FILES, check)


def choose_image(parent: QWidget, session: Session, on_chosen: Callable[[str], object]) -> None:
    """Asks for an image, copies it into the campaign's assets, and calls `on_chosen` with its asset name."""

    def add_to_assets(file: Path) -> None:
        try:
            on_chosen(session.add_image(file))
        except BadInput as error:
            session.show_message(str(error))

    choose_image_file(parent, session, add_to_assets)


def has_images(data: QMimeData) -> bool:
    """Whether the data is image files or pixels. Text that comes with a picture of itself is text."""
    if any(url.isLocalFile() for url in data.urls()):
        return bool(_image_files(data))
    return data.hasImage() and (data.hasUrls() or not data.text().strip())


def add_images(session: Session, data: QMimeData) -> list[str]:
    """Copies the data's images into the assets and returns their names. The GM is told of any that fails."""
    if files := _image_files(data):
        return add_image_files(session, files)
    with TemporaryDirectory(prefix="hexdesk-") as folder:
        file = Path(folder) / "picture.png"
        QImage(data.imageData()).save(str(file))
        return add_image_files(session, [file])


def add_one_image(session: Session, data: QMimeData) -> str:
    """As `add_images`, for a place that holds only one. The name is empty if none was taken."""
    if len(_image_files(data)) > 1:
        session.show_message("Drop one picture at a time.")
        return ""
    return next(iter(add_images(session, data)), "")


def accept_as_copy(event: QDropEvent) -> None:
    """Accepts a drag or a drop, but never as a move, which would delete the source."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()


def _image_files(data: QMimeData) -> list[Path]:
    files = (Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
    return [file for file in files if file.suffix.lower() in _SUFFIXES]


def add_image_files(session: Session, files: list[Path]) -> list[str]:
    names = []
    for file in files:
        try:
            if not QImageReader(str(file)).canRead():
                raise BadInput(f"{file.name} cannot be read as a PNG, JPEG, GIF, BMP or SVG picture.")
            names.append(session.add_image(file))
        except BadInput as error:
            session.show_message(str(error))
    return names
