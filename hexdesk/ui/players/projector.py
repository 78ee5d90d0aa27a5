"""Decides what the player window and its preview show. The campaign gets no further than this."""

from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal

from hexdesk.grid import ACROSS, Hex
from hexdesk.model import party_choices
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party
from hexdesk.travel.players_view import players_view
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.players.ping import Ping
from hexdesk.ui.players.screen import PlayerScreen
from hexdesk.ui.players.window import PlayerWindow
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import later

_INSET = 12
_LAG_MS = 20
_REST_MS = 120


class Choices(NamedTuple):
    blank: bool = False
    frozen: bool = False
    follows_gm: bool = False
    believed: bool = False  # a lost party is shown where it believes that it is
    preview: bool = False


class Projector(QObject):
    changed = Signal()  # the choices, the party shown, or whether the window is open

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self.choices = Choices()
        self.window: PlayerWindow | None = None
        self.preview: PlayerScreen | None = None
        self._shown: Campaign | None = None
        self._aimed_by = self._whereabouts()
        self._assets = Path()
        self._height = 9 * ACROSS  # of what is shown while following the party
        self._ping = Ping(view)
        # The GM's own frame comes first. A journey is many changes, and the players need only the last.
        self._soon = later(self, _LAG_MS, self._renew)
        self._at_rest = later(self, _REST_MS, self._follow_gm)
        session.changed.connect(self._hear_of_change)
        session.history_changed.connect(self._hear_of_change)
        session.opened.connect(self._renew)
        view.view_changed.connect(lambda: self._at_rest.start() if self.choices.follows_gm else None)
        view.installEventFilter(self)

    @property
    def is_open(self) -> bool:
        return bool(self.window and self.window.isVisible())

    @property
    def settled(self) -> bool:
        """Whether the players' screen has caught up."""
        stages = [screen.stage for screen in self._screens if screen.stage.isVisible()]
        waiting = self._soon.isActive() or self._at_rest.isActive()
        return not waiting and all(stage.sharp and not stage.gliding for stage in stages)

    @property
    def party(self) -> Party | None:
        """The one whose map is shown, as it knows itself."""
        return self._shown.parties[0] if self._shown else None

    @property
    def _screens(self) -> list[PlayerScreen]:
        return [screen for screen in (self.window, self.preview) if screen and not screen.isHidden()]

    @property
    def _following_gm(self) -> bool:
        """Not while the GM's view would lead the players to another party, or to where a lost one is."""
        shown, playing = self.party, self._session.party
        if not (self.choices.follows_gm and shown and playing):
            return False
        return shown.key == playing.key and not (shown.lost or playing.lost)

    def open_window(self) -> PlayerWindow:
        if not self.window:
            self.window = window = PlayerWindow()
            window.closed.connect(self.changed)
            window.resized.connect(self._aim)
            window.stage.view_changed.connect(self._mirror)
            self._view.window().installEventFilter(self)
            self.destroyed.connect(window.deleteLater)
        self.window.open_beside(self._view.window())
        self._renew()
        self._aim()
        self.changed.emit()
        return self.window

    def choose(self, **changes: Any) -> None:
        if self._soon.isActive() or not self._screens:  # so that freezing keeps the present
            self._take_view()
        self.choices = self.choices._replace(**changes)
        if self.choices.preview and not self.preview:
            self.preview = PlayerScreen(self._view)
            self.preview.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
            self.preview.stage.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self.preview.stage.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if self.preview:
            self._place_preview()
            self.preview.setVisible(self.choices.preview)
        self._renew()
        if self.choices.frozen:
            self._mirror()
        else:
            self._aim()
        self.changed.emit()

    def show_party(self, key: str) -> None:
        """Ends a freeze, since the GM asks for another picture."""
        self._session.show_party_to_players(key)
        self.choose(frozen=False)

    def toggle(self, choice: str) -> None:
        self.choose(**{choice: not getattr(self.choices, choice)})

    def toggle_full_screen(self) -> None:
        (self.window if self.window and self.is_open else self.open_window()).toggle_full_screen()

    def zoom(self, factor: float) -> None:
        self._height = min(max(self._height / factor, 3 * ACROSS), 2000 * ACROSS)
        self._aim()

    def ping(self, at: Hex) -> None:
        point = self._session.world.layout.centre(at)
        self._ping.at(point)
        if not self._shown or self._shown.maps[0].id != self._session.world.id:
            return
        for screen in self._screens:
            screen.stage.reveal(at)
            screen.stage.ping.at(point)

    def _hear_of_change(self) -> None:
        """A stroke is shown once it is finished, so that Esc takes a slip back unseen."""
        stroke = self._session.transaction
        if stroke and stroke.is_open:
            self._soon.stop()
        elif self._screens and not self._soon.isActive():
            self._soon.start()

    def _take_view(self) -> None:
        if not self.choices.frozen:
            session, party = self._session, party_choices.on_screen(self._session.campaign)
            self._shown = players_view(session.campaign, party, self.choices.believed) if party else None
            self._assets = session.assets

    def _renew(self) -> None:
        self._soon.stop()
        if not self._screens:
            return
        self._take_view()
        for screen in self._screens:
            screen.show_view(None if self.choices.blank else self._shown, self._assets)
        before, now = self._aimed_by, self._whereabouts()
        self._aimed_by = now
        if before != now:
            self._aim(glide=before[1:] == now[1:] and before[0] is not None)
        self.changed.emit()

    def _whereabouts(self) -> tuple[object, ...]:
        if not (self._shown and self.party):
            return (None,)
        return self.party.at, self.party.key, self._shown.maps[0].frame, self._following_gm

    def _aim(self, glide: bool = False) -> None:
        if not (self._screens and self._shown and (at := self._shown.parties[0].at)):
            return
        self._place_preview()
        stage = self._screens[0].stage
        if self._following_gm and not self.choices.frozen:
            seen, room = self._view.visible_rect(), stage.size()
            height = max(seen.height(), seen.width() * room.height() / room.width())
            stage.frame_on(seen.center(), height, glide)
        else:
            # While the party only moves, a zoom made in the player window stays.
            height = stage.visible_rect().height() if glide else self._height
            stage.frame_on(QPointF(*self._shown.maps[0].layout.centre(at)), height, glide)

    def _follow_gm(self) -> None:
        if self._following_gm and not self.choices.frozen:
            self._aim(glide=True)

    def _mirror(self) -> None:
        self._place_preview()
        if self.is_open and self.window and self.preview and self.choices.preview:
            seen = self.window.stage.visible_rect()
            self.preview.stage.frame_on(seen.center(), seen.height())

    def _place_preview(self) -> None:
        if self.preview:
            room = self._view.size()
            shape = self.window.size() if self.window and self.is_open else self.preview.sizeHint()
            size = shape.scaled(room * 0.46, Qt.AspectRatioMode.KeepAspectRatio)
            self.preview.setGeometry(
                _INSET, room.height() - size.height() - _INSET, size.width(), size.height()
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and watched is self._view:
            self._place_preview()
        elif event.type() == QEvent.Type.Hide and not event.spontaneous() and self.window:
            self.window.close()  # with the GM's window
        return False
