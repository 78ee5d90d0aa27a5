"""The Restore dialog."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from hexdesk.errors import BadInput
from hexdesk.files.campaign.load import load
from hexdesk.model.campaign import Campaign
from hexdesk.numbers import count_text
from hexdesk.ui.canvas.map_preview import MapPreview
from hexdesk.ui.core.drafts import Drafts
from hexdesk.ui.features.safety.versions import Version, time_text
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.widgets import STRETCH, column, label, panel, row, single_shot_timer
from hexdesk.wording import capitalised

_PREVIEW_SIZE = QSize(340, 270)


class RestoreDialog(Dialog):
    """The dialog that lists versions, previews the selected one, and calls `restore` with it."""

    def __init__(
        self, parent: QWidget, versions: list[Version], restore: Callable[[Version, Campaign], object]
    ) -> None:
        table = QTreeWidget()
        table.setProperty("role", "roomy")
        table.ensurePolished()
        map_preview, summary_label = MapPreview(), label(wrap=True)
        map_preview.setFixedSize(_PREVIEW_SIZE)
        side = panel(column(map_preview, summary_label, STRETCH))
        side.setFixedWidth(_PREVIEW_SIZE.width())
        note = label("The version opens as unsaved work: no file changes until you save.", "quiet", wrap=True)
        middle = row(table, side)
        middle.setSpacing(14)
        body = column(note)
        body.addLayout(middle, 1)
        # Nothing is typed here, so recovery need not see its drafts.
        super().__init__(parent, "Restore a version", panel(body), self._load_selected, "Restore", Drafts())
        self._versions, self._restore = versions, restore
        self._table, self._map_preview, self._summary_label = table, map_preview, summary_label
        self._campaign: Campaign | None = None
        table.setAccessibleName("Versions")
        table.setHeaderLabels(["When", "What", "Campaign"])
        table.header().setMinimumSectionSize(table.fontMetrics().averageCharWidth() * 24)
        table.setRootIsDecorated(False)
        table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for version in versions:
            time = time_text(version.time)
            table.addTopLevelItem(QTreeWidgetItem([capitalised(time), version.kind, version.name]))
        # A big campaign takes a moment to read, which must not slow the arrow keys.
        preview_timer = single_shot_timer(self, 60, self._show_preview)
        table.currentItemChanged.connect(lambda: preview_timer.start())
        table.itemDoubleClicked.connect(lambda: self.accept())
        table.setCurrentItem(table.topLevelItem(0))
        table.setFocus()
        self.resize(920, 480)

    @property
    def _selected(self) -> Version:
        return self._versions[self._table.currentIndex().row()]

    def accept(self) -> None:
        super().accept()
        if self._campaign:  # once this has closed, since restoring may ask about unsaved work
            self._restore(self._selected, self._campaign)

    def _load_selected(self) -> None:
        self._campaign = load(self._selected.source).campaign

    def _show_preview(self) -> None:
        self._map_preview.show_snapshot(None)
        try:
            campaign = load(self._selected.source).campaign
        except BadInput:
            self._summary_label.setText("This version is damaged. Try an earlier one.")
            return
        self._map_preview.show_campaign(campaign, self._selected.images)
        self._summary_label.setText(_summary(campaign))


def _summary(campaign: Campaign) -> str:
    hex_map = campaign.maps[0]
    counts = [
        count_text(len(hex_map.sites), "site"),
        count_text(len(hex_map.paths), "path"),
        count_text(len(hex_map.rivers), "river"),
    ]
    parties = []
    for party in campaign.parties[:3]:
        place = f", at {campaign.map_by_id(party.map).hex_number(party.at)}" if party.at else ""
        parties.append(f"{party.name}: day {party.day}{place}")
    size = f"{hex_map.hex_rect.columns} × {hex_map.hex_rect.rows} hexes"
    return "\n".join([campaign.name or "Untitled", size, ", ".join(counts), *parties])
