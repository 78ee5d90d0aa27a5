"""The strip above the picture viewer."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from hexdesk.ui.features.pictures.canvas import ZOOM_STEP, PictureCanvas
from hexdesk.ui.features.pictures.controller import PictureController
from hexdesk.ui.forms.show_buttons import ShowPictureButton
from hexdesk.ui.widgets import ElidedLabel, SegmentedChoice, button, icon, icon_button, row


class ViewerHeader(QWidget):
    """The way back to the map, the site's name, and the viewer's buttons."""

    def __init__(self, controller: PictureController, canvas: PictureCanvas, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self._canvas = controller, canvas
        self.setAutoFillBackground(True)
        back = button("Back to the map", controller.close, "arrow-left")
        back.setToolTip("Close the picture (Esc)")
        self._title = ElidedLabel("strong")
        self._whose = SegmentedChoice("Whose picture", {"Yours": False, "Players’": True})
        self._whose.chosen.connect(lambda: controller.view_players_picture(self._whose.value))
        self._add = button("Add pins", self._toggle_placing, "map-marker-plus-outline")
        self._add.setToolTip("Place a pin with each click (Insert)")
        self._show = ShowPictureButton(controller.session)
        zooms = (
            icon_button(
                "Zoom the picture out", partial(canvas.zoom_by, 1 / ZOOM_STEP), "magnify-minus-outline"
            ),
            icon_button("Zoom the picture in", partial(canvas.zoom_by, ZOOM_STEP), "magnify-plus-outline"),
            icon_button("Fit the picture", canvas.fit, "fit-to-screen-outline"),
        )
        for widget in (self._add, self._show):
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, keys still go to the picture
        layout = row(back, self._title, self._whose, self._add, self._show, *zooms)
        self.setLayout(layout)
        layout.setStretch(1, 1)
        layout.setContentsMargins(6, 0, 6, 0)

    def refresh(self) -> None:
        controller = self._controller
        self._title.setText(controller.site.name or "Unnamed site")
        self._whose.set_value(controller.shows_players_picture)
        self._add.setText("Stop adding" if controller.is_placing else "Add pins")
        self._add.setIcon(icon("check" if controller.is_placing else "map-marker-plus-outline"))
        self._show.set_site(controller.site)

    def _toggle_placing(self) -> None:
        self._controller.set_placing(not self._controller.is_placing)
        self._canvas.setFocus()
