"""The campaign's terrains, stock and its own."""

from PySide6.QtWidgets import QWidget

from hexdesk.model.record import with_section
from hexdesk.model.terrain import BLANK, STOCK, Terrain
from hexdesk.travel.house_rules import with_terrains
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.forms.list_editor import ListEditor
from hexdesk.ui.session import Session
from hexdesk.ui.symbols import terrain_icon


class Terrains(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._session = session
        book = session.book
        # Stock terrains show the numbers in force. The GM's own leave blank what follows their base.
        shown = [
            with_section(terrain, book.id, book.terrain_numbers(terrain)) if terrain.id in STOCK else terrain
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
            without=lambda terrain: ("like",) if terrain.id in STOCK else (),
            removable=lambda terrain: terrain.id not in STOCK,
            picture=lambda terrain: terrain_icon(terrain, session.assets),
        )
        super().__init__(parent, "Terrains", self._list, self._save)
        self.resize(620, 600)

    def _save(self) -> None:
        campaign = self._session.campaign
        pairs = zip(self._list.originals, self._list.records, strict=True)
        terrains = [campaign.terrain_table[new.id] if new == old else new for old, new in pairs]
        self._session.edit("Terrains", with_terrains(campaign, terrains))
