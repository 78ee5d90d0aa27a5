"""The Terrains dialog."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from hexdesk.editing.house_rules import with_terrains
from hexdesk.errors import Refused
from hexdesk.model.campaign import Campaign
from hexdesk.model.record import with_section
from hexdesk.model.terrain import BLANK, Terrain
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.campaign.tile_packs import TilePack, read_tile_pack
from hexdesk.ui.forms.campaign_editor import CampaignEditor
from hexdesk.ui.forms.list_editor import ListEditor
from hexdesk.ui.widgets import button, column, label, panel, set_text_or_hide
from hexdesk.ui.widgets.file_dialogs import ask_for_folder
from hexdesk.ui.widgets.map_icons import terrain_icon
from hexdesk.ui.widgets.progress_bar import ProgressBar, while_wanted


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
            more_buttons=[button("Add a tile pack…", self._ask_for_pack)],
        )
        self._progress, self._outcome = ProgressBar(), label(wrap=True)
        body = panel(column(self._list, self._progress, self._outcome))
        super().__init__(parent, "Terrains", body, session)
        self._job = Job(self)
        self._show_outcome("")
        self.resize(620, 600)

    def _ask_for_pack(self) -> None:
        ask_for_folder(self, "Choose a folder of tiles", self._read_pack)

    def _read_pack(self, folder: Path) -> None:
        assets, report = self._session.assets, self._progress.report
        # A terrain that was added in this dialog has no id yet, so its name stands for one.
        table = {each.id or each.name: replace(each, id=each.id or each.name) for each in self._list.records}
        self._list.setEnabled(False)
        self._progress.set_running(True)
        self._job.start(
            lambda wanted: read_tile_pack(folder, table, assets, while_wanted(wanted, report)),
            self._add_pack,
            lambda error: self._show_outcome(str(error)),
        )

    def _add_pack(self, pack: TilePack) -> None:
        self._show_outcome(pack.summary)
        records = self._list.records
        indexes = {each.id or each.name: index for index, each in enumerate(records)}
        for terrain in sorted(pack.terrains, key=lambda terrain: not terrain.id):
            if terrain.id:
                index = indexes[terrain.id]
                self._list.put(index, replace(records[index], tiles=terrain.tiles))
            else:
                self._list.add(terrain)

    def _show_outcome(self, text: str) -> None:
        self._list.setEnabled(True)
        self._progress.set_running(False)
        set_text_or_hide(self._outcome, text)

    def save(self) -> None:
        if self._job.busy:
            raise Refused("The tiles are still being copied.")
        super().save()

    def edited_campaign(self) -> Campaign:
        campaign = self._session.campaign
        pairs = zip(self._list.originals, self._list.records, strict=True)
        terrains = [campaign.terrain_table[new.id] if new == old else new for old, new in pairs]
        return with_terrains(campaign, terrains)
