"""The bar and the panel for going from map to map. Neither shows while a campaign has one map."""

from PySide6.QtCore import QPoint, QSettings, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from hexdesk.editing.maps.arranging import sibling
from hexdesk.numbers import count_text
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.system_keys import keys_of
from hexdesk.ui.features.maps.breadcrumb import Breadcrumb
from hexdesk.ui.features.maps.map_list import MapList
from hexdesk.ui.shell.menus import Menus
from hexdesk.ui.widgets import column, icon_button, label, panel, plain_tooltip, row

BACK_KEYS = "Alt+Left"
_LIST_SETTING = "map_list"
_LIST_WIDTH = 31  # characters
# The commands under the list, and in its context menu.
_ADD, _SETTINGS, _COPY = "Add a map…", "Name and scale…", "Copy this map"
_UP, _DOWN, _REMOVE = "Move up the list", "Move down the list", "Remove this map…"


class MapNavigator:
    """The `bar` above the map, with Back and the breadcrumb, and the `panel` beside it, with the map list."""

    def __init__(self, session: Session, view: QWidget, settings: QSettings) -> None:
        self._session, self._view, self._settings = session, view, settings
        self.shows_list = bool(settings.value(_LIST_SETTING, True, bool))
        self._list, self._breadcrumb = MapList(session), Breadcrumb(session)
        self._scale = label(role="quiet")
        self._back = icon_button("Back", session.go_back, "arrow-left")
        self._list_button = icon_button("Maps", self.toggle_list, "file-tree-outline")
        self._list_button.setCheckable(True)
        self._list_button.setToolTip("Show or hide the list of maps")
        for button in (self._list_button, self._back):
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        parts = row(self._list_button, self._back, self._breadcrumb, self._scale)
        parts.setStretch(2, 1)
        self.bar = panel(parts)
        parts.setContentsMargins(6, 3, 10, 4)
        self.bar.setObjectName("strip")
        self._buttons = row()
        self._buttons.setContentsMargins(4, 0, 4, 4)
        self._buttons.setSpacing(0)
        self._move_buttons: dict[int, QWidget] = {}
        self.panel = panel(column(self._list, self._buttons))
        self.panel.setFixedWidth(view.fontMetrics().averageCharWidth() * _LIST_WIDTH)
        self._list.left.connect(view.setFocus)
        session.changed.connect(self._refresh)
        self.bar.hide()
        self.panel.hide()

    def use_commands(self, menus: Menus) -> None:
        """Gives the list its buttons and its context menu, once the commands have their actions."""
        actions = [menus.actions[name] for name in (_ADD, _SETTINGS, _COPY, _UP, _DOWN, _REMOVE)]
        buttons = {action: self._add_button(action) for action in actions}
        self._move_buttons = {-1: buttons[menus.actions[_UP]], 1: buttons[menus.actions[_DOWN]]}
        context_menu = QMenu(self._list)
        context_menu.addActions(actions)
        menus.keep_current(context_menu)

        def show_menu(at: QPoint) -> None:
            context_menu.popup(self._list.viewport().mapToGlobal(at))

        self._list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._list.customContextMenuRequested.connect(show_menu)
        self._list.itemDoubleClicked.connect(lambda: menus.actions[_SETTINGS].trigger())
        self._list.removal_requested.connect(menus.actions[_REMOVE].trigger)

    def toggle_list(self) -> None:
        self.shows_list = not self.shows_list
        self._settings.setValue(_LIST_SETTING, self.shows_list)
        self._refresh()

    def focus_list(self) -> None:
        if not self.shows_list:
            self.toggle_list()
        self._list.setFocus(Qt.FocusReason.TabFocusReason)

    def _add_button(self, action: QAction) -> QWidget:
        """A button of its own, since the action is hidden and disabled as its menu opens and closes."""
        button = icon_button(action.iconText(), action.trigger, "plus")
        button.setIcon(action.icon())
        button.setToolTip(action.toolTip())
        self._buttons.addWidget(button)
        return button

    def _refresh(self) -> None:
        session = self._session
        campaign, hex_map = session.campaign, session.hex_map
        several = len(campaign.maps) > 1
        if self._list.hasFocus() and not (several and self.shows_list):
            self._view.setFocus()
        self.bar.setVisible(several)
        self.panel.setVisible(several and self.shows_list)
        if not several:
            return
        self._list_button.setChecked(self.shows_list)
        self._list.refresh()
        self._breadcrumb.refresh()
        self._scale.setText(
            f"{count_text(float(session.rulebook.map_miles(campaign, hex_map)), 'mile')} a hex"
        )
        previous = session.previous_map
        self._back.setEnabled(previous is not None)
        tip = f"Back to {previous.display_name} ({keys_of(BACK_KEYS)})" if previous else "Back"
        self._back.setToolTip(plain_tooltip(tip))
        for step, button in self._move_buttons.items():
            button.setEnabled(sibling(campaign, hex_map, step) is not None)
