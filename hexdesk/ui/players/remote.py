"""The GM's controls for the players' screen, over the map while that screen is open or previewed."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QToolButton

from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.players.projector import Projector
from hexdesk.ui.widgets import Chooser, icon_button, label, row

_SWITCHES = {
    "blank": ("Blank", "eye-off-outline", "Show the players a black screen"),
    "frozen": ("Freeze", "snowflake", "Keep the players’ screen as it is, whatever you do here"),
    "preview": ("Preview", "picture-in-picture-bottom-right-outline", "See the players’ screen here"),
}


class Remote(QFrame):
    def __init__(self, projector: Projector, view: MapView) -> None:
        super().__init__(view)
        self._projector = projector
        self.setProperty("role", "card")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setStyleSheet(
            "QToolButton:checked { background: palette(highlight); color: palette(highlighted-text);"
            " border-radius: 4px; font-weight: 600 }"
        )
        self._switches: dict[str, QToolButton] = {}
        for choice, (text, symbol, tip) in _SWITCHES.items():
            switch = self._switches[choice] = icon_button(text, partial(projector.toggle, choice), symbol)
            switch.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            switch.setCheckable(True)
            switch.setToolTip(tip)
        self._follow = Chooser("The players’ map follows", lambda value: projector.choose(follows_gm=value))
        self._lost = Chooser("When the party is lost", lambda value: projector.choose(believed=value))
        for chooser in (self._follow, self._lost):
            chooser.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        self._zooms = [
            icon_button("Zoom the players’ map out", partial(projector.zoom, 0.8), "magnify-minus-outline"),
            icon_button("Zoom the players’ map in", partial(projector.zoom, 1.25), "magnify-plus-outline"),
        ]
        full = icon_button("Full screen", projector.toggle_full_screen, "fullscreen")
        layout = row(label("Players", "quiet"), *self._switches.values(), self._follow, self._lost)
        layout.addLayout(row(*self._zooms, full))
        layout.setContentsMargins(8, 3, 4, 3)
        self.setLayout(layout)
        self.move(12, 10)
        projector.changed.connect(self.refresh)

    def refresh(self) -> None:
        choices = self._projector.choices
        for choice, switch in self._switches.items():
            switch.setChecked(getattr(choices, choice))
        self._follow.offer([(False, "Follow the party"), (True, "Follow my view")], choices.follows_gm)
        self._lost.offer([(False, "Lost: hide the map"), (True, "Lost: show their guess")], choices.believed)
        for zoom in self._zooms:
            zoom.setEnabled(not choices.follows_gm)
        self.adjustSize()
        self.setVisible(self._projector.is_open or choices.preview)
