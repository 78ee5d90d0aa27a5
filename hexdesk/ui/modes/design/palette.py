"""The Palette tab: the terrains to paint with, and the kinds of site to place."""

from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from hexdesk.model.features import SITE_KINDS
from hexdesk.model.terrain import Terrain
from hexdesk.ui.features.campaign.commands import edit_terrains
from hexdesk.ui.forms.choice_lists import choice_icons, choice_list, display_name
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.modes.design.swatches import Swatches
from hexdesk.ui.widgets import STRETCH, button, column, label, row, single_shot_timer
from hexdesk.ui.widgets.map_icons import site_icon


class Palette(QWidget):
    """The Palette tab: a grid of terrains and a grid of site kinds."""

    def __init__(self, controller: DesignController) -> None:
        super().__init__()
        self._controller = controller
        self._table: dict[str, Terrain] | None = None
        self._style = ""
        self.terrains = Swatches("Terrain", 46, 2, controller.choose_terrain, controller.view)
        self.sites = Swatches("Sites", 34, 1, controller.choose_site_kind, controller.view)
        edit = button("Edit terrains…", lambda: edit_terrains(self.window(), controller.session))
        edit.setFlat(True)
        edit.setProperty("role", "link")
        headings = row(label("Terrain", "strong"), STRETCH, edit), row(label("Sites", "strong"))
        for heading in headings:
            heading.setContentsMargins(6, 0, 0, 0)
        self.setLayout(layout := column(headings[0], self.terrains, headings[1], self.sites, STRETCH))
        layout.setContentsMargins(6, 4, 6, 4)
        layout.setSpacing(3)
        self._fill_timer = single_shot_timer(self, 0, self._fill)
        controller.tool_state_changed.connect(self._show_current)
        controller.session.changed.connect(self._on_campaign_changed)

    def paintEvent(self, event: QPaintEvent) -> None:
        """The swatches are drawn after the window's frame, so that the map need not wait for them."""
        if not self._is_current():
            self._fill_timer.start()

    def _on_campaign_changed(self) -> None:
        if not self._is_current():
            self.update()

    def _is_current(self) -> bool:
        session = self._controller.session
        return session.campaign.terrain_table is self._table and session.hex_map.look.style == self._style

    def _fill(self) -> None:
        session = self._controller.session
        self._table, self._style = session.campaign.terrain_table, session.hex_map.look.style
        picture = choice_icons("terrains", session)
        self.terrains.set_items((id, name, picture(id)) for id, name in choice_list("terrains", session))
        if not self.sites.count():
            self.sites.set_items((kind, display_name(kind), site_icon(kind)) for kind in SITE_KINDS)
        self._show_current()

    def _show_current(self) -> None:
        """Highlights the chosen terrain or site kind, if the active tool uses it."""
        controller, tool = self._controller, self._controller.tool
        self.terrains.set_current(controller.terrain.id, bool(tool and tool.uses == "terrain"))
        self.sites.set_current(controller.site_kind, bool(tool and tool.uses == "site"))
