"""The campaign that is open in the window, the map in view and the party in play."""

from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImageReader

from hexdesk.errors import BadInput
from hexdesk.files.storage.assets import add_asset, assets_folder, copy_assets
from hexdesk.files.storage.atomic import real_path
from hexdesk.files.storage.save import fingerprint, save
from hexdesk.grid import Hex
from hexdesk.identity_cache import identity_cache
from hexdesk.knowledge.other_maps import party_as_on_map
from hexdesk.model import party_choices
from hexdesk.model.assets import MAX_IMAGE_PIXELS
from hexdesk.model.campaign import Campaign
from hexdesk.model.document import Change, Document, Transaction
from hexdesk.model.map import Map
from hexdesk.model.map_changes import changed_map_ids
from hexdesk.model.party import Party
from hexdesk.play.movers_past import with_pasts_kept
from hexdesk.render.core.snapshot import MapSnapshot, snapshot_of
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.registry import rulebook_of
from hexdesk.ui.core.drafts import Drafts
from hexdesk.ui.core.map_history import MapHistory
from hexdesk.ui.core.shown_to_players import Showing

AddMaps = Callable[[str, Campaign], None]  # `Session.add_maps`, or something that leads to it
_party_as_on_map = identity_cache(2)(party_as_on_map)


class Session(QObject):
    """The state that all of the window shares: the open document, its file and the map in view."""

    changed = Signal()  # the campaign, or which map is in view
    history_changed = Signal()  # what undo would do, or whether there is unsaved work
    opened = Signal()  # another campaign is open; sent after `map_changed` and before `changed`
    about_to_change_map = Signal()  # the GM is leaving the map in view for another of this campaign
    map_changed = Signal()  # another map is in view, of this campaign or another; sent before `changed`
    hex_requested = Signal(object)  # a Hex of the map in view, to be scrolled to
    started_blank = Signal()  # the map in view is a new one, with nothing drawn
    about_to_close_campaign = Signal()  # the campaign is about to be replaced by another
    message_posted = Signal(str)
    inspect_requested = Signal(object)  # a record or a Hex, for Design mode to select and show
    topic_requested = Signal(object)  # an entry, a mover or a clock, for the dock to show
    way_requested = Signal(object)  # a Mover, for the Movers tool to edit
    entry_added = Signal(object, bool)  # after `topic_requested`: a new Entry, and whether it has a name
    hex_wanted = Signal(object)  # a function to call with the Place next clicked, or None to stop waiting
    key_requested = Signal(object)  # a LinkTarget, for Play mode to show in its dock
    open_encounters_requested = Signal()  # for Play mode to ask about those neither met nor dismissed
    standing_requested = Signal()  # for the page “Where things stand” to show
    picture_requested = Signal(object, object)  # a Site, and a Pin or None, for the picture viewer to open

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.document = Document(campaign, with_pasts_kept)
        self.showing = Showing(self.document, self)  # first, so that it is up to date when `changed` is sent
        self.about_to_close_campaign.connect(self.showing.take_down)
        self.document.subscribe(self._on_document_change)
        self.drafts = Drafts(self)
        self.file: Path | None = None
        self.file_fingerprint = ""  # the file's fingerprint when it was last read or written
        self.transaction: Transaction | None = None
        self.map_history = MapHistory(_opening_map_id(campaign))
        self._temporary_assets: TemporaryDirectory[str] | None = None
        self._opening = False

    @property
    def campaign(self) -> Campaign:
        return self.document.campaign

    @property
    def hex_map(self) -> Map:
        """The map in view."""
        return self.campaign.map_by_id(self.map_history.current)

    @property
    def parties(self) -> list[Party]:
        """The parties on the map in view."""
        return [party for party in self.campaign.parties if self.is_in_view(party.map)]

    @property
    def party(self) -> Party | None:
        """The party in play, whichever map is in view."""
        return party_choices.in_play(self.campaign)

    @property
    def today(self) -> int:
        """The day of the party in play, or with no party the first."""
        party = self.party
        return party.day if party else 1

    @property
    def party_map(self) -> Map:
        """The map of the party in play, or with no party the map in view."""
        party = self.party
        return self.campaign.map_by_id(party.map) if party else self.hex_map

    @property
    def party_here(self) -> Party | None:
        """The party in play, if it is on the map in view."""
        party = self.party
        return party if party and self.is_in_view(party.map) else None

    @property
    def party_as_in_view(self) -> Party | None:
        """For reading only: the party in play with its fog, trail and transports of the map in view."""
        party = self.party
        return party and _party_as_on_map(self.campaign, party, self.hex_map.id)

    @property
    def previous_map(self) -> Map | None:
        """The map that `go_back` shows."""
        map_id = self.map_history.previous(self.campaign)
        return None if map_id is None else self.campaign.map_by_id(map_id)

    def is_in_view(self, map_id: str) -> bool:
        return self.campaign.map_by_id(map_id) is self.hex_map

    @property
    def rulebook(self) -> Rulebook:
        return rulebook_of(self.campaign)

    @property
    def snapshot(self) -> MapSnapshot:
        """A snapshot of the map in view, for painting."""
        return snapshot_of(self.campaign, self.hex_map, self.assets)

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

    def add_maps(self, name: str, campaign: Campaign) -> None:
        """Makes an edit that appends maps, and shows the first of them."""
        first_added = campaign.maps[len(self.campaign.maps)]
        self.edit(name, campaign)
        self.view_map(first_added.id)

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
        self.drafts.finish()
        self.about_to_close_campaign.emit()
        if self._temporary_assets:
            self._temporary_assets.cleanup()
        if file and file == self.file:  # another version of the same campaign
            campaign = party_choices.carried_over(self.campaign, campaign)
        self.map_history = MapHistory(_opening_map_id(campaign))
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

    def view_map(self, map_id: str, at: Hex | None = None) -> None:
        """Shows a map as it was last left, and then scrolls to the hex, if one is given."""
        if not self.is_in_view(map_id):
            self._change_map(partial(self.map_history.visit, self.campaign.map_by_id(map_id).id))
        if at is not None:
            self.hex_requested.emit(at)

    def show_party(self) -> None:
        """Shows the map and the hex of the party in play, if it is placed."""
        party = self.party
        if party and party.at:
            self.view_map(party.map, party.at)

    def go_back(self) -> None:
        if self.previous_map:
            self._change_map(partial(self.map_history.go_back, self.campaign))

    def undo(self) -> str | None:
        """Undoes, shows the map that this changes, and returns the step's name."""
        return self._move_in_history(self.document.undo, self.document.after_undo)

    def redo(self) -> str | None:
        return self._move_in_history(self.document.redo, self.document.after_redo)

    def view_party(self, key: str) -> None:
        """Puts this party in play. The players' screen stays with its own."""
        if not (self.party and self.party.key == key):
            self.drafts.finish()
        self.document.amend(partial(party_choices.with_in_play, key=key))

    def show_party_to_players(self, key: str) -> None:
        self.document.amend(partial(party_choices.with_on_screen, key=key))

    def _change_map(self, change: Callable[[], None]) -> None:
        self.about_to_change_map.emit()
        change()
        self.map_changed.emit()
        self.changed.emit()

    def _move_in_history(self, move: Callable[[], str | None], result: Campaign) -> str | None:
        if _takes_subjects_away(self.campaign, result):
            self.drafts.finish()
        before = self.campaign
        name = move()
        changed = changed_map_ids(before, self.campaign)
        if changed and self.hex_map.id not in changed:
            self.view_map(changed[0])
        return name

    def _on_document_change(self, change: Change) -> None:
        opening, self._opening = self._opening, False
        if opening or self.map_history.follow_edit(change.before, change.after):
            self.map_changed.emit()
        if opening:
            self.opened.emit()
        if opening or change.after is not change.before:
            self.changed.emit()
        self.history_changed.emit()


def _takes_subjects_away(before: Campaign, after: Campaign) -> bool:
    """Whether a map is gone in `after`, or the party that was in play no longer is."""
    was, now = party_choices.in_play(before), party_choices.in_play(after)
    return len(after.maps) < len(before.maps) or bool(was and not (now and now.key == was.key))


def _opening_map_id(campaign: Campaign) -> str:
    party = party_choices.in_play(campaign)
    return campaign.map_by_id(party.map if party else "").id
