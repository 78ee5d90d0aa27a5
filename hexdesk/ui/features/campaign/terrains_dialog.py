"""The Terrains dialog."""

from PySide6.QtWidgets import QWidget

from hexdesk.editing.house_rules import with_terrains
from hexdesk.model.campaign import Campaign
from hexdesk.model.record import with_section
from hexdesk.model.terrain import BLANK, Terrain
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.forms.list_editor import ListEditor
from hexdesk.ui.widgets.map_icons import terrain_icon


class TerrainsDialog(CampaignEditor):
    """The dialog that edits the stock terrains, and adds or removes the campaign's own."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        rulebook = session.rulebook
        # Stock terrains show the numbers in force. Custom ones leave inherited numbers blank, and so do all
        # under a rulebook that can be edited, or they would no longer follow it.
        shown = [
            with_section(terrain, rulebook.id, rulebook.terrain_numbers(terrain))
            if terrain.is_stock and not rulebook.usual_numbers
            else terrain
            for terrain in session.campaign.terrain_table.values()
            if terrain.id != BLANK
        ]
        self._list: ListEditor = ListEditor(
            "Terrains",
            shown,
            session,
            {
                "Add a terrain": lambda: Terrain(
                    id="", name=self._list.unused_name("New terrain"), like="grassland"
                )
            },
            without=lambda terrain: ("like",) if terrain.is_stock else (),
            removable=lambda terrain: not terrain.is_stock,
            icon_for=lambda terrain: terrain_icon(terrain, session.assets, session.hex_map.look.style),
        )
        super().__init__(parent, "Terrains", self._list, session)
        self.resize(620, 600)

    def edited_campaign(self) -> Campaign:
        campaign = self._session.campaign
        pairs = zip(self._list.originals, self._list.records, strict=True)
        terrains = [campaign.terrain_table[new.id] if new == old else new for old, new in pairs]
        return with_terrains(campaign, terrains)
