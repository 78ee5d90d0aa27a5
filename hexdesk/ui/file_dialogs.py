"""Asking for a file to read or to write, without blocking."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QHeaderView, QWidget

from hexdesk.ui.widgets import message

Chosen = Callable[[Path], object]
ANY_FILE = "All files (*)"
_TYPE_COLUMN = 2  # too narrow for "JSON document", which tells a GM nothing


def documents_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))


def file_name(text: str) -> str:
    """Without what some system forbids in one."""
    return re.sub(r'[<>:"/\\|?*\x00-\x1f]', "", text)


def ask_for_file(parent: QWidget, title: str, kinds: str, chosen: Chosen, folder: Path | str = "") -> None:
    dialog = _dialog(parent, title, f"{kinds};;{ANY_FILE}", chosen, folder)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_where_to_write(
    parent: QWidget, title: str, kinds: str, write: Chosen, usual: Path, suffixed: Callable[[Path], Path]
) -> None:
    """`suffixed` gives the file for a name as it was typed."""

    def chosen(typed: Path) -> None:
        file = suffixed(typed)
        if file != typed and file.exists():  # the dialog asked only about the name as typed
            answers = {"Replace": partial(write, file), "Cancel": None}
            message(parent, f"{file.name} already exists.", answers=answers)
        else:
            write(file)

    dialog = _dialog(parent, title, kinds, chosen, usual.parent)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(usual.name)
    dialog.open()


def _dialog(parent: QWidget, title: str, kinds: str, chosen: Chosen, folder: Path | str) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(folder), kinds)
    dialog.resize(840, 520)  # for Qt's own, where the system has none
    if isinstance(header := dialog.findChild(QHeaderView), QHeaderView):
        header.setStretchLastSection(True)
        header.hideSection(_TYPE_COLUMN)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    return dialog
