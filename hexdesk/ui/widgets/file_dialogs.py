"""Non-blocking dialogs that ask for a file to read or to write."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QHeaderView, QWidget

from hexdesk.ui.widgets import message_box

OnChosen = Callable[[Path], object]  # is given the chosen file
ANY_FILE = "All files (*)"
_TYPE_COLUMN = 2  # too narrow for "JSON document", which tells a GM nothing


def documents_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))


def folder_beside(campaign_file: Path | None) -> Path:
    """Where to offer to open or save other files: with the campaign, once that is saved."""
    return campaign_file.parent if campaign_file else documents_folder()


def ask_for_file(
    parent: QWidget, title: str, filters: str, on_chosen: OnChosen, folder: Path | str = ""
) -> None:
    dialog = _dialog(parent, title, f"{filters};;{ANY_FILE}", folder)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _open_for_one(dialog, on_chosen)


def ask_for_files(
    parent: QWidget, title: str, filters: str, on_chosen: Callable[[list[Path]], object]
) -> None:
    dialog = _dialog(parent, title, f"{filters};;{ANY_FILE}", "")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.accepted.connect(lambda: on_chosen([Path(name) for name in dialog.selectedFiles()]))
    dialog.open()


def ask_for_folder(parent: QWidget, title: str, on_chosen: OnChosen) -> None:
    dialog = _dialog(parent, title, "", "")
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    _open_for_one(dialog, on_chosen)


def ask_where_to_write(
    parent: QWidget,
    title: str,
    filters: str,
    write: OnChosen,
    suggested: Path,
    suffixes: Sequence[str],
) -> None:
    """A name that is typed with none of the suffixes gets the first."""

    def on_chosen(typed: Path) -> None:
        file = _with_suffix(typed, suffixes)
        if file != typed and file.exists():  # the dialog asked only about the name as typed
            answers = {"Replace": partial(write, file), "Cancel": None}
            message_box(parent, f"{file.name} already exists.", answers=answers)
        else:
            write(file)

    dialog = _dialog(parent, title, filters, suggested.parent)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(suggested.name)
    _open_for_one(dialog, on_chosen)


def _with_suffix(typed: Path, suffixes: Sequence[str]) -> Path:
    if typed.name.lower().endswith(tuple(suffixes)):
        return typed
    first_half = Path(suffixes[0]).stem  # ".hexdesk" of ".hexdesk.json", which must not be doubled
    return typed.parent / (typed.name.removesuffix(first_half) + suffixes[0])


def _open_for_one(dialog: QFileDialog, on_chosen: OnChosen) -> None:
    dialog.accepted.connect(lambda: on_chosen(Path(dialog.selectedFiles()[0])))
    dialog.open()


def _dialog(parent: QWidget, title: str, filters: str, folder: Path | str) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(folder), filters)
    dialog.resize(840, 520)  # for Qt's own dialog, used where the system has none
    if isinstance(header := dialog.findChild(QHeaderView), QHeaderView):
        header.setStretchLastSection(True)
        header.hideSection(_TYPE_COLUMN)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog
