"""The GM's controls for the players' screen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QMenu, QToolButton

from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.players.screen_controller import PlayerScreenController
from hexdesk.ui.features.players.share_controller import ShareController
from hexdesk.ui.widgets import DropDown, icon, icon_button, label, row, set_text_or_hide

_LIST_LENGTH, _SHORT_LIST_LENGTH = 13, 7  # characters
_SWITCHES = {
    "blank": ("Blank", "eye-off-outline", "Show the players a black screen"),
    "frozen": ("Freeze", "snowflake", "Keep the players’ screen as it is, whatever you do here"),
    "preview": ("Preview", "picture-in-picture-bottom-right-outline", "See the players’ screen here"),
}
_OPTIONS = {  # each option's words for False and for True
    "follows_gm": ("Follow the party", "Follow my view"),
    "believed": ("When lost, hide the map", "When lost, show where they think they are"),
}


class PlayerScreenControls(QFrame):
    """A bar over the GM's map, shown while the players' screen is open, previewed or shared."""

    def __init__(
        self,
        controller: PlayerScreenController,
        share: ShareController,
        open_share_dialog: Callable[[], None],
        session: Session,
        view: MapView,
    ) -> None:
        super().__init__(view)
        self._controller, self._session, self._view = controller, session, view
        self.setProperty("role", "card")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setStyleSheet(
            "QToolButton:checked { background: palette(highlight); color: palette(highlighted-text);"
            " border-radius: 4px; font-weight: 600 }"
        )
        self._switches: dict[str, QToolButton] = {}
        for option, (text, symbol, tip) in _SWITCHES.items():
            switch = self._switches[option] = icon_button(text, partial(controller.toggle, option), symbol)
            switch.setCheckable(True)
            switch.setIcon(icon(symbol, checked_colour="#ffffff"))
            switch.setToolTip(tip)
        self._share = share
        self._share_button = icon_button("Share", open_share_dialog, "cellphone-wireless")
        self._share_button.setToolTip("Share the players’ screen with their phones")
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._list_options)
        options = icon_button(
            "What the players’ map shows",
            lambda: self._menu.popup(options.mapToGlobal(options.rect().bottomLeft())),
            "cog-outline",
        )
        self._zooms = [
            icon_button("Zoom the players’ map out", partial(controller.zoom, 0.8), "magnify-minus-outline"),
            icon_button("Zoom the players’ map in", partial(controller.zoom, 1.25), "magnify-plus-outline"),
        ]
        full = icon_button("Full screen", controller.toggle_full_screen, "fullscreen")
        self._title, self._warning = label("Players", "quiet"), label("", "warning")
        self._party = DropDown("Party on the players’ screen", self._show_party)
        # If a click left it with the focus, an arrow key meant for the map would show another party's.
        self._party.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._map = DropDown("Map on the players’ screen", controller.show_other_map)
        self._map.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = row(self._title, self._party, self._map, self._warning, *self._switches.values())
        layout.addLayout(row(self._share_button, *self._zooms, full, options))
        layout.setContentsMargins(8, 3, 4, 3)
        self.setLayout(layout)
        self.move(12, 10)
        controller.changed.connect(self.refresh)
        share.changed.connect(self.refresh)
        view.installEventFilter(self)

    def _list_options(self) -> None:
        self._menu.clear()
        for option, texts in _OPTIONS.items():
            self._menu.addSeparator()
            for value, text in zip((False, True), texts, strict=True):
                action = self._menu.addAction(text, partial(self._controller.set_options, **{option: value}))
                action.setCheckable(True)
                action.setChecked(getattr(self._controller.options, option) == value)

    def _show_party(self, key: str | None) -> None:
        if key is not None:
            self._controller.show_party(key)

    def _list_parties(self) -> None:
        """Fills the list of parties. It is hidden while the only party is the one shown."""
        shown, playing = self._controller.party, self._session.party
        names: dict[str | None, str] = {party.key: party.name for party in self._session.campaign.parties}
        listed = len(names) > 1 or bool(names and not shown)
        key = shown.key if shown else None
        names.setdefault(key, shown.name if shown else "No party")  # a frozen picture may outlast its party
        self._party.set_choices(list(names.items()), key)
        self._party.setVisible(listed)
        self._title.setText("Players see" if listed else "Players")
        if not shown:
            set_text_or_hide(self._warning, "Choose whose map to show" if listed else "")
        else:
            set_text_or_hide(
                self._warning, "Another party is in play" if playing and playing.key != shown.key else ""
            )

    def _list_maps(self) -> None:
        """Fills the list of the maps that the party knows. It is hidden until it knows two."""
        others, shown = self._controller.other_maps, self._controller.other_map
        choices = [(None, "Where they are"), *((each.id, each.display_name) for each in others)]
        self._map.set_choices(choices, shown.id if shown else None)
        self._map.setVisible(bool(others))

    def refresh(self) -> None:
        options = self._controller.options
        self._list_parties()
        self._list_maps()
        for option, switch in self._switches.items():
            switch.setChecked(getattr(options, option))
        for zoom in self._zooms:
            zoom.setEnabled(not self._controller.is_following_gm)
            zoom.setVisible(self._controller.is_open or options.preview)  # each phone has its own zoom
        self._share_button.setText(self._share.viewers_text if self._share.server else "Share")
        self._fit()
        self.setVisible(self._controller.is_in_use)

    def _fit(self) -> None:
        """Drops the title and the switches' words, then shortens the lists, until it fits over the map."""
        styles = Qt.ToolButtonStyle
        for style, list_length in (
            (styles.ToolButtonTextBesideIcon, _LIST_LENGTH),
            (styles.ToolButtonIconOnly, _LIST_LENGTH),
            (styles.ToolButtonIconOnly, _SHORT_LIST_LENGTH),
        ):
            self._party.setMinimumContentsLength(list_length)
            self._map.setMinimumContentsLength(list_length)
            self._title.setVisible(style == styles.ToolButtonTextBesideIcon)
            for switch in self._switches.values():
                switch.setToolButtonStyle(style)
            self._share_button.setToolButtonStyle(
                styles.ToolButtonTextBesideIcon if self._share.server else style
            )
            self.adjustSize()
            if self.geometry().right() < self._view.width():
                return

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False
