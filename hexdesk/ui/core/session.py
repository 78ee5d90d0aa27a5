"""The campaign that is open in the window, the map in view and the party in play."""

from collections.abc import Hashable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImageReader

from hexdesk.errors import BadInput
from hexdesk.files.storage.assets import add_asset, assets_folder, copy_assets
from hexdesk.files.storage.atomic import real_path
from hexdesk.files.storage.save import fingerprint, save
from hexdesk.model import party_choices
from hexdesk.model.assets import MAX_IMAGE_PIXELS
from hexdesk.model.campaign import Campaign
from hexdesk.model.document import Change, Document, Transaction
from hexdesk.model.map import Map
from hexdesk.model.party import Party
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.registry import rulebook_of
from hexdesk.ui.core.drafts import Drafts


class Session(QObject):
    """The state that all of the window shares: the open document, its file and the map in view."""

    changed = Signal()  # the campaign, or which map is in view
    history_changed = Signal()  # what undo would do, or whether there is unsaved work
    opened = Signal()  # another campaign or map is in view; sent before `changed`
    started_blank = Signal()  # the campaign just opened is a new one, with nothing drawn
    about_to_close_campaign = Signal()  # the campaign is about to be replaced by another
    message_posted = Signal(str)
    inspect_requested = Signal(object)  # a record or a Hex, for Design mode to select and show

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.document = Document(campaign)
        self.document.subscribe(self._on_document_change)
        self.drafts = Drafts(self)
        self.file: Path | None = None
        self.file_fingerprint = ""  # the file's fingerprint when it was last read or written
        self.transaction: Transaction | None = None
        self._map_id = ""
        self._temporary_assets: TemporaryDirectory[str] | None = None
        self._opening = False

    @property
    def campaign(self) -> Campaign:
        return self.document.campaign

    @property
    def hex_map(self) -> Map:
        """The map in view."""
        """The map in view; the first, if that one is gone."""
        maps = self.campaign.maps
        return next((hex_map for hex_map in maps if hex_map.id == self._map_id), maps[0])

    @property
    def parties(self) -> list[Party]:
        """The parties on the map in view."""
        return [p for p in self.campaign.parties if self.campaign.map_by_id(p.map) is self.hex_map]

    @property
    def party(self) -> Party | None:
        """The party in play; or, if that is on another map, the first on the map in view."""
        parties = self.parties
        for party in parties:
            if party.key == self.campaign.party_in_play:
                return party
        return parties[0] if parties else None

    @property
    def rulebook(self) -> Rulebook:
        return rulebook_of(self.campaign)

    @property
    def snapshot(self) -> MapSnapshot:
        """A snapshot of the map in view, for painting."""
        return MapSnapshot(
            self.hex_map, self.campaign.terrain_table, self.assets, self.rulebook.hex_miles(self.campaign)
        )

    @property
    def assets(self) -> Path:
        """Where the GM's images are. Until the first save, that is a temporary folder."""
        if self.file:
            return assets_folder(self.file)
        self._temporary_assets = self._temporary_assets or TemporaryDirectory(prefix="hexdesk-")
        return Path(self._temporary_assets.name)

    def edit(self, name: str, campaign: Campaign, merge: Hashable | None = None) -> None:
        self.document.edit(name, campaign, merge)

    def edit_map(self, name: str, hex_map: Map, merge: Hashable | None = None) -> None:
        self.edit(name, self.campaign.with_map(self.hex_map, hex_map), merge)

    def begin(self, name: str) -> Transaction:
        """Opens a drag's transaction. The window commits it on release, and cancels it on Esc."""
        self.transaction = self.document.begin(name)
        return self.transaction

    def show_message(self, text: str) -> None:
        """Shows a brief message over the map."""
        self.message_posted.emit(text)

    def add_image(self, source: Path) -> str:
        """Copies an image into the campaign's assets, and returns its name there."""
        size = QImageReader(str(source)).size()
        if size.width() * size.height() > MAX_IMAGE_PIXELS:
            raise BadInput(f"{source.name} is larger than {MAX_IMAGE_PIXELS // 10**6} megapixels.")
        return add_asset(self.assets, source)

    def open(
        self,
        campaign: Campaign,
        file: Path | None = None,
        saved: bool = True,
        seen: str | None = None,
        images: Path | None = None,
    ) -> None:
        """Replaces the campaign. `saved=False` is for work that exists nowhere else yet, such as an import.

        `seen` is the fingerprint of the content that was read. An untitled campaign gets a copy of `images`.
        """
        temporary_assets = None
        if images and not file:
            temporary_assets = TemporaryDirectory(prefix="hexdesk-")
            copy_assets(images, Path(temporary_assets.name), campaign)
        self.about_to_close_campaign.emit()
        if self._temporary_assets:
            self._temporary_assets.cleanup()
        if file and file == self.file:  # another version of the same campaign
            campaign = party_choices.carried_over(self.campaign, campaign)
        party = party_choices.in_play(campaign)
        self._map_id = party.map if party else ""
        self.file, self._temporary_assets = file, temporary_assets
        if seen is None:
            seen = fingerprint(file) if file else ""
        self.file_fingerprint = seen
        self._opening = True
        self.document.reset(campaign, saved)

    def reload(self, campaign: Campaign, seen: str) -> None:
        """Takes the file's new content. Where the maps keep their shape, the view and undo are kept too."""
        if [hex_map.hex_rect for hex_map in campaign.maps] != [
            hex_map.hex_rect for hex_map in self.campaign.maps
        ]:
            self.open(campaign, self.file, seen=seen)
            return
        self.file_fingerprint = seen
        self.edit("Reload from disk", party_choices.carried_over(self.campaign, campaign))
        self.document.mark_saved()

    def save(self, file: Path, overwrite: bool = False) -> str:
        """Returns any warning. Unless told to overwrite, it refuses its own file if that has changed."""
        own = self.file is not None and real_path(file) == real_path(self.file)
        copy_assets(self.assets, assets_folder(file), self.campaign)
        self.file_fingerprint, warning = save(
            self.campaign, file, self.file_fingerprint if own and not overwrite else None
        )
        self.file = file
        self.document.mark_saved()
        self.changed.emit()  # the images may have moved
        return warning

    def view_map(self, map_id: str) -> None:
        self._map_id = map_id
        self.opened.emit()
        self.changed.emit()

    def view_party(self, key: str) -> None:
        """Puts this party in play. The players' screen stays with its own."""
        self.document.amend(partial(party_choices.with_in_play, key=key))

    def show_party_to_players(self, key: str) -> None:
        self.document.amend(partial(party_choices.with_on_screen, key=key))

    def _on_document_change(self, change: Change) -> None:
        opening, self._opening = self._opening, False
        if opening:
            self.opened.emit()
        if opening or change.after is not change.before:
            self.changed.emit()
        self.history_changed.emit()
