"""The hex under the cursor with its terrain and cost, and a hint for the tool."""

from contextlib import suppress

from PySide6.QtWidgets import QStatusBar

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.link_ends import ends_at
from hexdesk.routing.planner import planner_for
from hexdesk.ui.core.link_text import leads_text
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.system_keys import keys_of, with_system_keys
from hexdesk.ui.core.tool import Pointer, Tool
from hexdesk.ui.widgets import ElidedLabel, label


class StatusBar(QStatusBar):
    """The bar that describes the hex under the pointer, and shows the tool's hint."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._at: Hex | None = None
        self._place = label()
        self._place.setObjectName("place")
        self._place.setMinimumWidth(self.fontMetrics().averageCharWidth() * 40)
        self._hint = ElidedLabel("quiet")
        self.setSizeGripEnabled(False)
        self.setContentsMargins(6, 0, 6, 0)
        self.addWidget(self._place)
        self.addWidget(self._hint, 1)
        session.changed.connect(self._describe_hex)

    def show_tool(self, tool: Tool) -> None:
        self._hint.setText(with_system_keys(tool.hint))

    def show_pointer(self, pointer: Pointer | None) -> None:
        at = pointer.hex if pointer else None
        if at != self._at:
            self._at = at
            self._describe_hex()

    def _describe_hex(self) -> None:
        session, hex_map, at = self._session, self._session.hex_map, self._at
        if at is None or at not in hex_map.hex_rect:
            self._place.clear()
            return
        parts = [hex_map.hex_number(at), session.campaign.terrain_table[hex_map.terrain_at(at)].name]
        with suppress(Refused):
            parts.append(planner_for(session.campaign, hex_map, session.party_as_in_view).cost_text(at))
        sites = hex_map.sites_at(at)
        if sites and sites[0].name:
            parts.append(sites[0].name[:30])
        if ends := ends_at(session.campaign, hex_map, at):
            leads = "; ".join(leads_text(session.campaign, end)[:60] for end in ends[:2])
            parts.append(f"{leads} ({keys_of('Ctrl+L')} follows)")
        self._place.setText(" · ".join(parts))
