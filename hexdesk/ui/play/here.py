"""The key of the hex where the party stands."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from hexdesk.model.features import Findable, Site
from hexdesk.model.party import Known
from hexdesk.travel import decrees, knowledge
from hexdesk.travel.round import title_of
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.key.notes_view import NotesView
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.widgets import button, clear, column, label, row


class Here(QWidget):
    def __init__(self, conductor: Conductor, view: MapView) -> None:
        super().__init__()
        self._conductor, self._view = conductor, view
        self._rows = column()
        self._rows.setContentsMargins(8, 6, 8, 8)
        self.setLayout(self._rows)
        self._shown: object = None
        self.reveals: list[QPushButton] = []

    def refresh(self) -> None:
        session, party = self._conductor.session, self._conductor.party
        world, at = session.world, party.at
        known = Known(max(party.knows(at, world.frame.cell(at)), Known.VISITED)) if at else None
        if (world, at, party.key, known) == self._shown:
            return
        self._shown = world, at, party.key, known
        clear(self._rows)
        self.reveals = []
        if at is None or known is None:
            return
        terrain = session.campaign.terrain_table[world.terrain_at(at)]
        regions = [region.name for region in world.regions if region.name and at in region.hexes]
        place = " · ".join([world.number(at), terrain.name, *regions, known.name.lower()])
        self._rows.addWidget(label(place, "quiet", wrap=True))
        things = knowledge.things_at(world, at)
        if detail := world.hexes.get(at):
            self._add_notes(detail.notes, detail.gm_notes)
            if detail.feature:
                self._rows.addWidget(label(f"Feature: {detail.feature.name}", wrap=True))
        for thing in things:
            unknown = not knowledge.is_known(thing, party)
            facts = f"{thing.kind}{f', {thing.visibility}' * unknown}"
            line = row(label(f"{thing.name or 'Unnamed'} ({facts})", "heading", wrap=True))
            line.setStretch(0, 1)
            if unknown:
                line.addWidget(reveal := button("Reveal it", partial(self._reveal, thing), "eye"))
                reveal.setToolTip("The party finds it, and it goes on the players’ map (Alt+K, then Enter)")
                self.reveals.append(reveal)
            self._rows.addLayout(line)
            if isinstance(thing, Site):
                self._add_notes(thing.notes, thing.gm_notes)
        if not things and not detail:
            self._rows.addWidget(label("Nothing is keyed here.", "quiet"))
        self._rows.addStretch(1)

    def _add_notes(self, players: str, gm: str) -> None:
        if players or gm:
            notes = NotesView(self._conductor.session)
            notes.show_notes(players, gm)
            notes.followed.connect(self._view.centre_on)
            self._rows.addWidget(notes)

    def _reveal(self, thing: Findable) -> None:
        self._conductor.decree(f"Reveal {title_of(thing)}", partial(decrees.reveal, thing=thing))
