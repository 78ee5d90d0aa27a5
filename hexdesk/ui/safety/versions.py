"""The Restore dialog: backups and unsaved work, with a look at each before it is opened."""

from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from hexdesk.errors import BadInput
from hexdesk.files.assets import assets_folder
from hexdesk.files.backups import backups_folder, backups_in
from hexdesk.files.reader import load
from hexdesk.files.recovery import Recovery, recoveries
from hexdesk.model.campaign import Campaign
from hexdesk.numbers import counted
from hexdesk.ui.drafts import Drafts
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.map_preview import MapPreview
from hexdesk.ui.widgets import STRETCH, column, label, later, panel, row

_PREVIEW = QSize(340, 270)
_FATES = {"given up": "Closed without saving", "recovered": "Recovered before", "cancelled": "Cancelled edit"}


class Version(NamedTuple):
    time: datetime
    kind: str
    name: str
    source: Path
    file: Path | None  # the campaign that it is a version of
    images: Path
    recovery: Recovery | None = None


def latest_of(time: datetime, recovery: Recovery) -> Version:
    about = recovery.about
    name = about.file.name if about.file else about.name or "Untitled"
    images = assets_folder(about.file) if about.file else recovery.images
    return Version(
        time, _FATES.get(about.fate, "Unsaved work"), name, recovery.file, about.file, images, recovery
    )


def versions(file: Path | None, present: Recovery | None = None) -> list[Version]:
    """A file's backups, and the unsaved work of every campaign but for the `present` state."""
    found = []
    if file:
        backups, images = backups_in(backups_folder(file)), assets_folder(file)
        found += [Version(time, "Backup", file.name, source, file, images) for time, source in backups]
    for time, recovery in recoveries():
        latest = latest_of(time, recovery)
        found += [] if recovery == present else [latest]
        found += [
            latest._replace(time=then, kind="Earlier autosave", source=at) for then, at in recovery.earlier
        ]
    return sorted(found, key=lambda version: version.time, reverse=True)


def when(time: datetime) -> str:
    days = (date.today() - time.date()).days
    day = {0: "today", 1: "yesterday"}.get(days) or f"{time.day} {time:%B %Y}"
    return f"{day} at {time:%H:%M:%S}"


class RestoreDialog(Dialog):
    def __init__(
        self, parent: QWidget, listed: list[Version], restore: Callable[[Version, Campaign], object]
    ) -> None:
        table = QTreeWidget()
        table.setProperty("role", "roomy")
        table.ensurePolished()
        picture, facts = MapPreview(), label(wrap=True)
        picture.setFixedSize(_PREVIEW)
        side = panel(column(picture, facts, STRETCH))
        side.setFixedWidth(_PREVIEW.width())
        note = label("The version opens as unsaved work: no file changes until you save.", "quiet", wrap=True)
        middle = row(table, side)
        middle.setSpacing(14)
        body = column(note)
        body.addLayout(middle, 1)
        # Nothing is typed here, so recovery need not see its drafts.
        super().__init__(parent, "Restore a version", panel(body), self._choose, "Restore", Drafts())
        self._listed, self._table, self._picture, self._facts = listed, table, picture, facts
        self._restore = restore
        self._campaign: Campaign | None = None
        table.setAccessibleName("Versions")
        table.setHeaderLabels(["When", "What", "Campaign"])
        table.header().setMinimumSectionSize(table.fontMetrics().averageCharWidth() * 24)
        table.setRootIsDecorated(False)
        table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for version in listed:
            time = when(version.time)
            table.addTopLevelItem(QTreeWidgetItem([time[0].upper() + time[1:], version.kind, version.name]))
        # A big campaign takes a moment to read, which must not slow the arrow keys.
        preview = later(self, 60, self._preview)
        table.currentItemChanged.connect(lambda: preview.start())
        table.itemDoubleClicked.connect(lambda: self.accept())
        table.setCurrentItem(table.topLevelItem(0))
        table.setFocus()
        self.resize(920, 480)

    @property
    def _version(self) -> Version:
        return self._listed[self._table.currentIndex().row()]

    def accept(self) -> None:
        super().accept()
        if self._campaign:  # once this has closed, since restoring may ask about unsaved work
            self._restore(self._version, self._campaign)

    def _choose(self) -> None:
        self._campaign = load(self._version.source).campaign

    def _preview(self) -> None:
        self._picture.show_sheet(None)
        try:
            campaign = load(self._version.source).campaign
        except BadInput:
            self._facts.setText("This version is damaged. Try an earlier one.")
            return
        self._picture.show_campaign(campaign, self._version.images)
        self._facts.setText(_summary(campaign))


def _summary(campaign: Campaign) -> str:
    world = campaign.maps[0]
    counts = (counted(len(getattr(world, f"{kind}s")), kind) for kind in ("site", "path", "river"))
    parties = (
        f"{party.name}: day {party.day}"
        + (f", at {campaign.map_called(party.map).number(party.at)}" if party.at else "")
        for party in campaign.parties[:3]
    )
    size = f"{world.frame.columns} × {world.frame.rows} hexes"
    return "\n".join([campaign.name or "Untitled", size, ", ".join(counts), *parties])
