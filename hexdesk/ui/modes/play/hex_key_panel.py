"""The panel with the key of one hex, or of a region."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractButton, QBoxLayout, QPushButton, QWidget

from hexdesk.editing.key_edits import Keyed
from hexdesk.grid import Hex
from hexdesk.knowledge import discoveries
from hexdesk.knowledge.other_maps import party_as_on_map
from hexdesk.model.cartography import Region
from hexdesk.model.features import Findable, River, Site
from hexdesk.model.link_ends import LinkEnd, ends_at
from hexdesk.model.map_links import MapLink
from hexdesk.model.note_targets import LinkTarget
from hexdesk.model.party import FogState
from hexdesk.model.region_nesting import regions_at
from hexdesk.model.topics import topics_of
from hexdesk.play import gm_overrides
from hexdesk.play.round import title_of
from hexdesk.play.secret_rivers import reveal_river, secret_rivers_at
from hexdesk.ui.core.link_text import leads_text
from hexdesk.ui.core.system_keys import with_system_keys
from hexdesk.ui.features.key.notes_view import NotesView
from hexdesk.ui.forms.show_buttons import PictureButtons
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.key_subject import KeySubject
from hexdesk.ui.widgets import button, clear_layout, column, icon_button, label, row


class HexKeyPanel(QWidget):
    """The notes and things of a hex. Each has a button to edit it, and one to reveal it if not yet found."""

    edit_requested = Signal(object)  # a KeySubject

    def __init__(self, controller: PlayController) -> None:
        super().__init__()
        self._controller, self._session = controller, controller.session
        self._rows = column()
        self._rows.setContentsMargins(8, 2, 8, 8)
        self.setLayout(self._rows)
        self._shown_key: object = None
        self._subject: KeySubject
        self._can_reveal = False
        self.reveal_buttons: list[QPushButton] = []
        self.edit_buttons: list[QAbstractButton] = []

    def show_subject(self, subject: KeySubject) -> None:
        """Shows a region alone, and anything else with all that is in its hex."""
        self._subject, campaign, party = subject, subject.campaign, self._session.party
        hex_map, at = subject.hex_map, None if isinstance(subject.thing, Region) else subject.at
        fog_state = self._fog_state(at) if at else None
        links = [(end, leads_text(campaign, end)) for end in (ends_at(campaign, hex_map, at) if at else [])]
        map_name = [hex_map.display_name] if len(campaign.maps) > 1 else []
        key = hex_map, subject.thing, party and party.key, fog_state, links, map_name, topics_of(campaign)
        if key == self._shown_key:
            return
        self._shown_key = key
        clear_layout(self._rows)
        self.reveal_buttons, self.edit_buttons = [], []
        self._can_reveal = (fog_state or 0) >= FogState.SEEN and hex_map is self._session.party_map
        if isinstance(subject.thing, Region):
            self._add_region(subject.thing)
        elif at:
            terrain = campaign.terrain_table[hex_map.terrain_at(at)]
            known = [] if fog_state is None else [fog_state.name.lower()]
            self._add_hex(at, " · ".join([*map_name, hex_map.hex_number(at), terrain.name, *known]), links)
        self._rows.addStretch(1)

    def _fog_state(self, at: Hex) -> FogState | None:
        party, hex_map = self._session.party, self._subject.hex_map
        if not (party and party.at):
            return None
        is_here = party.at == at and hex_map is self._session.party_map
        there = party_as_on_map(self._subject.campaign, party, hex_map.id)
        state = there.fog_state(at, hex_map.hex_rect.cell(at))
        return FogState(max(state, FogState.VISITED) if is_here else state)

    def _add_hex(self, at: Hex, place: str, links: list[tuple[LinkEnd, str]]) -> None:
        hex_map, asked_for = self._subject.hex_map, self._subject.thing
        self._add_heading(place, at, "quiet")
        things = sorted(discoveries.things_at(hex_map, at), key=lambda thing: thing is not asked_for)
        self._add_notes(at)
        if (detail := hex_map.hexes.get(at)) and detail.feature:
            self._rows.addWidget(label(f"Feature: {detail.feature.name}", wrap=True))
        for thing in things:
            self._add_thing(thing)
        for end, leads in links:
            self._add_name(end.link, end)
            self._rows.addWidget(label(leads, "quiet", wrap=True))
            self._add_notes(end)
        rivers = secret_rivers_at(hex_map, at)
        for river in rivers:
            heading = self._add_heading(f"{river.name or 'Unnamed'} (river, secret)", None)
            self._offer_reveal(heading, partial(self._reveal_river, river))
        if not (things or links or rivers or detail):
            self._rows.addWidget(label("Nothing is keyed here.", "quiet"))
        for region in regions_at(hex_map.regions, at):
            self._add_region(region)

    def _add_region(self, region: Region) -> None:
        facts = "region" if region.visibility == "obvious" else f"region, {region.visibility}"
        self._add_heading(f"{region.name or 'Unnamed'} ({facts})", region)
        self._add_notes(region)

    def _add_thing(self, thing: Findable) -> None:
        site = thing if isinstance(thing, Site) else None
        self._add_name(thing, site)
        if site and site.main_picture:
            buttons = PictureButtons(self._session)
            self._rows.addWidget(buttons)
            buttons.set_subject(site)
        if site:
            self._add_notes(site)

    def _add_name(self, thing: Findable | MapLink, editable: Keyed | None) -> None:
        party = self._session.party
        is_known = discoveries.is_known(thing, party) if party else thing.visibility == "obvious"
        facts = thing.kind if is_known else f"{thing.kind}, {thing.visibility}"
        heading = self._add_heading(f"{thing.name or 'Unnamed'} ({facts})", editable)
        if not is_known:
            self._offer_reveal(heading, partial(self._reveal, thing))

    def _add_heading(self, text: str, editable: Keyed | None, role: str = "heading") -> QBoxLayout:
        line = row(label(text, role, wrap=True))
        line.setStretch(0, 1)
        if editable is not None:
            title = self._subject._replace(thing=editable).title
            edit = icon_button(f"Edit {title}", partial(self._edit, editable), "pencil-outline")
            edit.setAccessibleName(f"Edit {title}")
            edit.setToolTip("Edit the notes of this hex" if isinstance(editable, Hex) else "Edit")
            edit.setStyleSheet("QToolButton { padding: 1px }")
            line.addWidget(edit)
            self.edit_buttons.append(edit)
        self._rows.addLayout(line)
        return line

    def _offer_reveal(self, heading: QBoxLayout, reveal: Callable[[], None]) -> None:
        if self._can_reveal:
            reveal_button = button("Reveal it", reveal, "eye")
            reveal_button.setToolTip(
                with_system_keys("The party finds it, and the players see it (Alt+K, then Enter)")
            )
            heading.insertWidget(1, reveal_button)
            self.reveal_buttons.append(reveal_button)

    def _add_notes(self, thing: Keyed) -> None:
        notes = NotesView(self._session, with_relations=not isinstance(thing, Site))  # a site's are its hex's
        notes.show_subject(LinkTarget(self._subject.hex_map, thing))
        notes.target_clicked.connect(self._session.key_requested)
        self._rows.addWidget(notes)
        notes.setVisible(notes.sizeHint().height() > 0)  # an empty one would still leave a gap

    def _edit(self, thing: Keyed) -> None:
        self.edit_requested.emit(self._subject._replace(thing=thing))

    def _reveal_river(self, river: River) -> None:
        change = partial(reveal_river, river=river)
        self._controller.edit_party(f"Reveal {river.name or 'a river'}", change)

    def _reveal(self, thing: Findable | MapLink) -> None:
        self._controller.edit_party(f"Reveal {title_of(thing)}", partial(gm_overrides.reveal, thing=thing))
