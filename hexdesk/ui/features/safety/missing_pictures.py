"""The warning about missing pictures, and the dialog for finding or removing them."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from hexdesk.errors import BadInput
from hexdesk.files.storage.assets import missing_images, original_name
from hexdesk.model.assets import file_in, is_damaged
from hexdesk.model.images import with_image_replaced
from hexdesk.render.core.symbols import forget_asset_symbols
from hexdesk.render.labels.paint import forget_labels
from hexdesk.render.terrain.underlay import forget_scans
from hexdesk.ui.canvas.map_layer import MapLayer
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.forms.image_input import choose_image_file
from hexdesk.ui.widgets import (
    STRETCH,
    button,
    clear_layout,
    column,
    label,
    panel,
    row,
    scroll_area,
    single_shot_timer,
)
from hexdesk.ui.widgets.notice import Notice

_CHECK_DELAY_MS = 300
_RECHECK_MS = 2000  # a sync tool may bring the pictures later than the campaign
_MAX_NAMES_LISTED = 3


def missing_text(missing: dict[str, str]) -> str:
    """A sentence that names the missing pictures, or an empty string if there is none."""
    if not missing:
        return ""
    names = ", ".join(original_name(name)[:60] for name in list(missing)[:_MAX_NAMES_LISTED])
    more = f" and {len(missing) - _MAX_NAMES_LISTED} more" if len(missing) > _MAX_NAMES_LISTED else ""
    start = "A picture is" if len(missing) == 1 else f"{len(missing)} pictures are"
    return f"{start} missing or unusable: {names}{more}."


class MissingPictures(QObject):
    """Checks the campaign for missing pictures, and keeps a notice about them up to date."""

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._missing: dict[str, str] = {}
        self.notice = Notice("Missing pictures", "Find pictures…", self._open_dialog)
        self._timer = single_shot_timer(self, _CHECK_DELAY_MS, self.check_now)
        session.opened.connect(self.check_now)
        session.changed.connect(lambda: self._timer.start(_CHECK_DELAY_MS))

    def check_now(self) -> dict[str, str]:
        """Checks now, and returns the name of each missing picture with what uses it."""
        before, self._missing = self._missing, missing_images(self._session.campaign, self._session.assets)
        self.notice.warn(missing_text(self._missing))
        if self._missing:
            self._timer.start(_RECHECK_MS)
        if before.keys() - self._missing.keys():
            self._redraw()
        return self._missing

    def _redraw(self) -> None:
        """A picture that has come back changes no record, so nothing else would draw it."""
        forget_asset_symbols()
        forget_scans()
        forget_labels()
        for window in QApplication.topLevelWidgets():  # the players' window too
            layers: Iterable[MapLayer] = window.findChildren(MapLayer)
            for layer in layers:
                layer.reset()

    def _open_dialog(self) -> None:
        FindPicturesDialog(self._window, self._session, self).open()


class FindPicturesDialog(Dialog):
    """The dialog that lists the missing pictures, each to be replaced by a file or removed."""

    def __init__(self, parent: QWidget, session: Session, pictures: MissingPictures) -> None:
        self._session, self._pictures = session, pictures
        self._rows = column()
        hint = label(
            "Choose each picture again, or another in its place. "
            "Other missing pictures in the same folder are found with it.",
            "quiet",
            wrap=True,
        )
        scroller = scroll_area(panel(column(self._rows, STRETCH)))
        super().__init__(parent, "Missing pictures", panel(column(hint, scroller)))
        self.resize(600, 320)
        self._show_missing()

    def _show_missing(self) -> None:
        clear_layout(self._rows)
        self.show_error("")
        missing = self._pictures.check_now()
        for name, uses in missing.items():
            labels = column(label(original_name(name), "strong", True), label(f"For {uses}", "quiet", True))
            labels.setSpacing(0)
            choose = button("Choose a file…", partial(self._choose, name))
            line = row(labels, choose, button("Do without", partial(self._remove, name)))
            line.setStretch(0, 1)
            self._rows.addWidget(panel(line, 4))
        if not missing:
            self.accept()

    def _choose(self, name: str) -> None:
        choose_image_file(self, self._session, partial(self._replace, name))

    def _replace(self, name: str, file: Path) -> None:
        """Replaces one picture, and any other missing ones that are in the same folder as `file`."""
        session = self._session
        try:
            campaign = with_image_replaced(session.campaign, name, session.add_image(file))
        except BadInput as error:
            self.show_error(str(error))
            return
        folder = file.parent.resolve()
        for other in missing_images(campaign, session.assets):
            found = file_in(folder, other) or file_in(folder, original_name(other))
            if found and not is_damaged(found):
                with suppress(BadInput):  # it stays in the list
                    campaign = with_image_replaced(campaign, other, session.add_image(found))
        session.edit("Find pictures", campaign)
        self._show_missing()

    def _remove(self, name: str) -> None:
        self._session.edit("Remove a missing picture", with_image_replaced(self._session.campaign, name, ""))
        self._show_missing()
