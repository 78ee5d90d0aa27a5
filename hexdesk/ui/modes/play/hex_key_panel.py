"""The panel with the key of the party's hex."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from hexdesk.knowledge import discoveries
from hexdesk.model.features import Findable, River, Site
from hexdesk.model.link_ends import ends_at
from hexdesk.model.map_links import MapLink
from hexdesk.model.note_targets import map_of_notes
from hexdesk.model.party import FogState
from hexdesk.play import gm_overrides
from hexdesk.play.round import title_of
from hexdesk.play.secret_rivers import reveal_river, secret_rivers_at
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.link_text import leads_text
from hexdesk.ui.features.key.notes_view import NotesView
from hexdesk.ui.forms.show_buttons import PictureButtons
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.widgets import button, clear_layout, column, label, row


class HexKeyPanel(QWidget):
    """The notes and things of the party's hex, with a button to reveal each one not yet found."""

    def __init__(self, controller: PlayController, view: MapView) -> None:
        super().__init__()
        self._controller, self._view = controller, view
        self._rows = column()
        self._rows.setContentsMargins(8, 6, 8, 8)
        self.setLayout(self._rows)
        self._shown_key: object = None
        self.reveal_buttons: list[QPushButton] = []

    def refresh(self) -> None:
        session, party = self._controller.session, self._controller.party
        hex_map, at = session.party_map, party.at
        fog_state = (
            FogState(max(party.fog_state(at, hex_map.hex_rect.cell(at)), FogState.VISITED)) if at else None
        )
        ends = ends_at(session.campaign, hex_map, at) if at else []
        links = [(end, leads_text(session.campaign, end)) for end in ends]
        map_name = [hex_map.display_name] if len(session.campaign.maps) > 1 else []
        key = hex_map, at, party.key, fog_state, links, map_name
        if key == self._shown_key:
            return
        self._shown_key = key
        clear_layout(self._rows)
        self.reveal_buttons = []
        if at is None or fog_state is None:
            return
        terrain = session.campaign.terrain_table[hex_map.terrain_at(at)]
        regions = [region.name for region in hex_map.regions if region.name and at in region.hexes]
        place = " · ".join(
            [*map_name, hex_map.hex_number(at), terrain.name, *regions, fog_state.name.lower()]
        )
        self._rows.addWidget(label(place, "quiet", wrap=True))
        things = discoveries.things_at(hex_map, at)
        if detail := hex_map.hexes.get(at):
            self._add_notes(detail.notes, detail.gm_notes)
            if detail.feature:
                self._rows.addWidget(label(f"Feature: {detail.feature.name}", wrap=True))
        for thing in things:
            self._add_thing(thing)
        for end, leads in links:
            self._add_link(end.link, leads)
        rivers = secret_rivers_at(hex_map, at)
        for river in rivers:
            self._add_heading(
                f"{river.name or 'Unnamed'} (river, secret)", partial(self._reveal_river, river)
            )
        if not (things or links or rivers or detail):
            self._rows.addWidget(label("Nothing is keyed here.", "quiet"))
        self._rows.addStretch(1)

    def _add_thing(self, thing: Findable) -> None:
        self._add_name(thing)
        if isinstance(thing, Site) and thing.main_picture:
            buttons = PictureButtons(self._controller.session)
            self._rows.addWidget(buttons)
            buttons.set_subject(thing)
        if isinstance(thing, Site):
            self._add_notes(thing.notes, thing.gm_notes)

    def _add_link(self, link: MapLink, leads: str) -> None:
        self._add_name(link)
        self._rows.addWidget(label(leads, "quiet", wrap=True))
        self._add_notes(link.notes, link.gm_notes, link)

    def _add_name(self, thing: Findable | MapLink) -> None:
        is_known = discoveries.is_known(thing, self._controller.party)
        facts = thing.kind if is_known else f"{thing.kind}, {thing.visibility}"
        on_reveal = None if is_known else partial(self._reveal, thing)
        self._add_heading(f"{thing.name or 'Unnamed'} ({facts})", on_reveal)

    def _add_heading(self, text: str, on_reveal: Callable[[], None] | None) -> None:
        line = row(label(text, "heading", wrap=True))
        line.setStretch(0, 1)
        if on_reveal:
            reveal = button("Reveal it", on_reveal, "eye")
            reveal.setToolTip("The party finds it, and it goes on the players’ map (Alt+K, then Enter)")
            line.addWidget(reveal)
            self.reveal_buttons.append(reveal)
        self._rows.addLayout(line)

    def _add_notes(self, player_notes: str, gm_notes: str, subject: object = None) -> None:
        if player_notes or gm_notes:
            session = self._controller.session
            notes = NotesView(session)
            notes.show_notes(
                player_notes, gm_notes, map_of_notes(session.campaign, subject, session.party_map)
            )
            notes.hex_link_clicked.connect(self._view.centre_on)
            self._rows.addWidget(notes)

    def _reveal_river(self, river: River) -> None:
        change = partial(reveal_river, river=river)
        self._controller.edit_party(f"Reveal {river.name or 'a river'}", change)

    def _reveal(self, thing: Findable | MapLink) -> None:
        self._controller.edit_party(f"Reveal {title_of(thing)}", partial(gm_overrides.reveal, thing=thing))
