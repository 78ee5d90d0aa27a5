"""The picture viewer's controller: which site and pin are open, and the edits to them."""

from collections.abc import Hashable

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from hexdesk.editing.pictures import (
    SiteOnMap,
    follow_site,
    locate_site,
    moved_pin,
    new_pin,
    with_picture,
    with_pin,
    with_site,
)
from hexdesk.editing.renamed_note_links import TypedName, update_links
from hexdesk.model.campaign import Campaign
from hexdesk.model.document import Transaction
from hexdesk.model.features import Site
from hexdesk.model.note_targets import SitePin
from hexdesk.model.pins import Pin
from hexdesk.model.record import with_item_replaced
from hexdesk.ui.core.session import Session


class PictureController(QObject):
    """The open site, its selected pin and which of its pictures is in view. Each edit is one undo step."""

    changed = Signal()
    pin_added = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.selected: int | None = None  # a position in the site's pins
        self.shows_players_picture = False
        self.is_placing = False  # a click places a pin
        self._open: SiteOnMap | None = None
        self._drag: Transaction | None = None
        self._selections = 0  # edits merge only within one selection
        self._pin_name = TypedName()
        session.changed.connect(self._follow_site)
        session.map_changed.connect(self.close)
        session.inspect_requested.connect(self.close)

    @property
    def is_open(self) -> bool:
        return self._open is not None

    @property
    def site(self) -> Site:
        assert self._open
        return self._open.site

    @property
    def pin(self) -> Pin | None:
        return None if self.selected is None else self.site.pins[self.selected]

    @property
    def picture(self) -> str:
        """The name of the asset in view."""
        return self.site.players_picture if self.shows_players_picture else self.site.main_picture

    def is_known(self, pin: Pin) -> bool:
        """Whether the party in play would see the pin on its picture."""
        party = self.session.party
        return pin.visibility == "obvious" or bool(party and party.key in pin.found_by)

    def open(self, site: Site, pin: Pin | None) -> None:
        """Opens a site of any map."""
        placed = locate_site(self.session.campaign, site)
        if placed is None:
            return
        if placed.hex_map is not self.session.hex_map:
            self.session.view_map(placed.hex_map.id, site.at)
        if not (self._open and self._open.site is site):
            self.shows_players_picture = self.is_placing = False
        self._open = placed
        self.select(next((index for index, other in enumerate(site.pins) if other is pin), None))

    def close(self) -> None:
        if self._open:
            self.end_drag()
            self._open = self.selected = None
            self.changed.emit()

    def select(self, index: int | None) -> None:
        self.selected = index
        self._selections += 1
        self.changed.emit()

    def view_players_picture(self, theirs: bool) -> None:
        self.shows_players_picture = theirs
        self.changed.emit()

    def set_placing(self, on: bool) -> None:
        self.is_placing = on
        self.changed.emit()

    def replace_picture(self, name: str) -> None:
        """Replaces whichever of the two pictures is in view."""
        if self.shows_players_picture:
            self._edit("Set the players’ picture", replace(self.site, players_picture=name))
        else:
            self._edit("Set the site’s picture", with_picture(self.site, name))

    def add_pin(self, x: float, y: float) -> None:
        count = len(self.site.pins)
        self._edit("Add pin", with_pin(self.site, count, new_pin(self.site, x, y)))
        self.select(count)
        self.pin_added.emit()

    def edit_pin(self, pin: Pin, field: str) -> None:
        """Replaces the selected pin. Consecutive changes to one field are one undo step."""
        if field == "name":
            self._rename_pin(pin.name)
        else:
            self._edit_pin("Edit pin", pin, merge=field)

    def delete_pin(self) -> None:
        self._edit_pin("Delete pin", None)

    def nudge_pin(self, dx: float, dy: float) -> None:
        if pin := self.pin:
            self._edit_pin("Move pin", moved_pin(pin, pin.x + dx, pin.y + dy), merge="place")

    def toggle_revealed(self) -> None:
        """Reveals the selected pin to the party in play, or hides it again."""
        pin, party = self.pin, self.session.party
        if not (pin and party):
            return
        others = tuple(key for key in pin.found_by if key != party.key)
        if party.key in pin.found_by:
            self._edit_pin(f"Hide {pin.name or 'a pin'}", replace(pin, found_by=others))
        else:
            self._edit_pin(f"Reveal {pin.name or 'a pin'}", replace(pin, found_by=(*others, party.key)))

    @property
    def is_dragging(self) -> bool:
        return bool(self._drag and self._drag.is_open)

    def begin_drag(self) -> None:
        self._drag = self.session.begin("Move pin")

    def drag_pin_to(self, x: float, y: float) -> None:
        if self._drag and self.is_dragging and self.selected is not None:
            pin = moved_pin(self.site.pins[self.selected], x, y)
            self._drag.update(self._campaign_with(with_pin(self.site, self.selected, pin)))

    def end_drag(self, cancel: bool = False) -> None:
        drag, self._drag = self._drag, None
        if drag and cancel:
            drag.cancel()
        elif drag:
            drag.commit()

    def _rename_pin(self, name: str) -> None:
        """Renames the selected pin, and makes the links to it follow."""
        if self.selected is None:
            return
        merge, map_id = (PictureController, self._selections, "name"), self.session.hex_map.id
        selected = SitePin(self.site, self.site.pins[self.selected])
        before, old = self._pin_name.start(self.session.campaign, selected, merge)
        assert isinstance(old, SitePin)
        pin = replace(old.pin, name=name)
        site, hex_map = with_pin(old.site, self.selected, pin), before.map_by_id(map_id)
        after = before.with_map(
            hex_map, replace(hex_map, sites=with_item_replaced(hex_map.sites, old.site, site))
        )
        self.session.edit("Edit pin", update_links(before, after, map_id, old, SitePin(site, pin)), merge)
        self._pin_name.finish(self.session.campaign, merge)

    def _edit_pin(self, name: str, pin: Pin | None, merge: str | None = None) -> None:
        if self.selected is not None:
            key = merge and (PictureController, self._selections, merge)
            self._edit(name, with_pin(self.site, self.selected, pin), key)

    def _edit(self, name: str, site: Site, merge: Hashable | None = None) -> None:
        self.session.edit(name, self._campaign_with(site), merge)

    def _campaign_with(self, site: Site) -> Campaign:
        assert self._open
        return with_site(self.session.campaign, self._open, site)

    def _follow_site(self) -> None:
        """Finds the site and the selected pin again in the campaign's new version."""
        if not self._open:
            return
        placed = follow_site(self.session.campaign, self._open)
        if not placed or (self.site.main_picture and not (placed.site.main_picture or placed.site.pins)):
            self.close()
            return
        if len(placed.site.pins) != len(self.site.pins):
            pin = self.pin
            self.selected = next((index for index, each in enumerate(placed.site.pins) if each is pin), None)
        self._open = placed
        self.changed.emit()
