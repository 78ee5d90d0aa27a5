"""The Restore dialog, and the list of backups and autosaves that it shows."""

from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from hexdesk.errors import BadInput
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.assets import assets_folder
from hexdesk.files.storage.backups import backups_folder, backups_in
from hexdesk.files.storage.recovery import RecoveryFolder, list_recovery_folders
from hexdesk.model.campaign import Campaign
from hexdesk.numbers import count_text
from hexdesk.ui.canvas.map_preview import MapPreview
from hexdesk.ui.core.drafts import Drafts
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.widgets import STRETCH, column, label, panel, row, single_shot_timer
from hexdesk.wording import capitalised

_PREVIEW_SIZE = QSize(340, 270)
_FATE_TEXTS = {
    "given up": "Closed without saving",
    "recovered": "Recovered before",
    "cancelled": "Cancelled edit",
}


class Version(NamedTuple):
    """A backup or autosave that can be restored from the file `source`."""

    time: datetime
    kind: str
    name: str
    source: Path
    file: Path | None  # the campaign that it is a version of
    images: Path
    recovery: RecoveryFolder | None = None


def latest_version(time: datetime, recovery: RecoveryFolder) -> Version:
    info = recovery.info
    name = info.file.name if info.file else info.name or "Untitled"
    images = assets_folder(info.file) if info.file else recovery.images
    return Version(
        time, _FATE_TEXTS.get(info.fate, "Unsaved work"), name, recovery.file, info.file, images, recovery
    )


def list_versions(file: Path | None, current: RecoveryFolder | None = None) -> list[Version]:
    """A file's backups and every campaign's autosaves, newest first, without the latest in `current`."""
    found = []
    if file:
        backups, images = backups_in(backups_folder(file)), assets_folder(file)
        found += [Version(time, "Backup", file.name, source, file, images) for time, source in backups]
    for time, recovery in list_recovery_folders():
        latest = latest_version(time, recovery)
        if recovery != current:
            found.append(latest)
        for earlier_versions in recovery.earlier_versions:
            found.append(
                latest._replace(
                    time=earlier_versions.time, kind="Earlier autosave", source=earlier_versions.file
                )
            )
    return sorted(found, key=lambda version: version.time, reverse=True)


def time_text(time: datetime) -> str:
    """A time as the GM reads it, such as "yesterday at 14:05:09"."""
    days = (date.today() - time.date()).days
    day = {0: "today", 1: "yesterday"}.get(days) or f"{time.day} {time:%B %Y}"
    return f"{day} at {time:%H:%M:%S}"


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
        self._versions, self._table, self._map_preview, self._summary_label = (
            versions,
            table,
            map_preview,
            summary_label,
        )
        self._restore = restore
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
