"""Keeps the players' feed up to date, and runs the player window and its preview."""

from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal

from hexdesk.editing.pictures import SiteOnMap
from hexdesk.grid import ACROSS, Hex
from hexdesk.knowledge.other_maps import party_as_on_map
from hexdesk.knowledge.players_view import known_version
from hexdesk.knowledge.players_view.pictures import Slide, note_slide, picture_slide
from hexdesk.model import party_choices
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import Party
from hexdesk.play.players_feed import Cue, PlayersFeed, ScreenContent, ScreenOptions
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.players.new_marks import NewMarks
from hexdesk.ui.features.players.ping import Ping
from hexdesk.ui.widgets import single_shot_timer

if TYPE_CHECKING:
    from hexdesk.ui.features.players.screen import PlayerScreen
    from hexdesk.ui.features.players.window import PlayerWindow

_INSET = 12
_REFRESH_DELAY_MS = 20
_FOLLOW_DELAY_MS = 120
_USUAL_HEIGHT = 9 * ACROSS


class PlayerScreenController(QObject):
    """The controller of the player window and of its preview over the GM's map.

    It gives the campaign to the players' feed, and the screens get only what comes out of that.
    """

    changed = Signal()  # the options, the party shown, or whether the window is open or the feed is shared

    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self.feed = PlayersFeed()
        self.feed.content_readers.append(self._show_on_screens)
        self.feed.cue_readers.append(self._ping_on_screens)
        self.is_shared = False  # in the live view
        self.window: PlayerWindow | None = None
        self.preview: PlayerScreen | None = None
        self._last_camera_target = self._camera_target()
        self._height = _USUAL_HEIGHT  # of what is shown while following the party
        self._other_map_zoom = 1.0  # at 1, all that the party knows of another map is shown
        self._ping = Ping(view)
        self._new_marks = NewMarks()
        # Delayed, so that the GM's view is drawn first.
        # A journey is many changes, and the players need only the last.
        self._refresh_timer = single_shot_timer(self, _REFRESH_DELAY_MS, self._refresh)
        self._follow_timer = single_shot_timer(self, _FOLLOW_DELAY_MS, self._follow_gm)
        session.changed.connect(self.schedule_refresh)
        session.history_changed.connect(self.schedule_refresh)
        session.opened.connect(self._on_campaign_opened)
        session.showing.changed.connect(self.schedule_refresh)
        session.showing.requested.connect(self._open_window_if_no_screen)
        view.view_changed.connect(self._schedule_follow)
        view.installEventFilter(self)

    @property
    def options(self) -> ScreenOptions:
        return self.feed.options

    @property
    def slide(self) -> Slide | None:
        return self.feed.slide

    @property
    def is_in_use(self) -> bool:
        """Whether the feed has anywhere to go: the window, the preview or the live view."""
        return bool(self._screens) or self.is_shared

    @property
    def is_open(self) -> bool:
        return bool(self.window and self.window.isVisible())

    @property
    def is_up_to_date(self) -> bool:
        """Whether the players' screen has caught up."""
        map_views = [screen.map_view for screen in self._screens if screen.map_view.isVisible()]
        waiting = self._refresh_timer.isActive() or self._follow_timer.isActive()
        return not waiting and all(map_view.sharp and not map_view.gliding for map_view in map_views)

    @property
    def party(self) -> Party | None:
        """The party whose map is shown, as it is in the players' view."""
        return self.feed.party

    @property
    def other_maps(self) -> list[Map]:
        """The maps that the party knows besides its own, as they are in the players' view."""
        view = self.feed.view
        return [each for each in view.maps if each.id != view.parties[0].map] if view else []

    @property
    def other_map(self) -> Map | None:
        """The map that the GM is showing in place of the party's own."""
        return self.feed.other_map

    @property
    def _shown_map(self) -> Map | None:
        view = self.feed.view
        return self.other_map or (view.map_by_id(view.parties[0].map) if view else None)

    @property
    def _shows_map_in_view(self) -> bool:
        shown = self._shown_map
        return shown is not None and shown.id == self._session.hex_map.id

    @property
    def _screens(self) -> list["PlayerScreen"]:
        return [screen for screen in (self.window, self.preview) if screen and not screen.isHidden()]

    @property
    def is_following_gm(self) -> bool:
        """Whether the screen follows the GM's view.

        It does not if that would lead the players to another party, or to where a lost one is,
        nor while the GM looks at another map.
        """
        shown, playing = self.party, self._session.party
        if not (self.options.follows_gm and shown and playing and self._shows_map_in_view):
            return False
        return shown.key == playing.key and not (shown.lost or playing.lost)

    def wanted_slide(self) -> Slide | None:
        """What the players may see of the picture or note that the GM has put up."""
        subject, view = self._session.showing.subject, self.feed.view
        if not isinstance(subject, SiteOnMap):
            return note_slide(subject.text) if subject else None
        known_map = known_version(view, subject.hex_map.id) if view else None
        return picture_slide(subject.site, party_choices.on_screen(self._session.campaign), known_map)

    def open_window(self) -> "PlayerWindow":
        from hexdesk.ui.features.players.window import PlayerWindow
        from hexdesk.ui.features.players.window_pins import WindowPins

        if not self.window:
            self.window = window = PlayerWindow()
            window.closed.connect(self.changed)
            window.resized.connect(self._move_camera)
            window.map_view.view_changed.connect(self._match_preview_to_window)
            WindowPins(self._session, self.feed, window.map_view)
            self._view.window().installEventFilter(self)
            self.destroyed.connect(window.deleteLater)
        self.window.open_beside(self._view.window())
        self._refresh()
        self._move_camera()
        self.changed.emit()
        return self.window

    def set_shared(self, is_shared: bool) -> None:
        self.is_shared = is_shared
        self._refresh()
        self.changed.emit()

    def set_options(self, **changes: Any) -> None:
        if self._refresh_timer.isActive() or not self.is_in_use:  # so that freezing keeps an up-to-date view
            self._update_feed()
        self.feed.options = self.options._replace(**changes)
        if self.options.preview and not self.preview:
            from hexdesk.ui.features.players.screen import PlayerScreen

            self.preview = PlayerScreen(self._view)
            self.preview.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
            self.preview.map_view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self.preview.map_view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if self.preview:
            self._place_preview()
            self.preview.setVisible(self.options.preview)
        self._refresh()
        if self.options.frozen:
            self._match_preview_to_window()
        else:
            self._move_camera()
        self.changed.emit()

    def show_party(self, key: str) -> None:
        """Shows this party's map. That ends a freeze, since the GM has asked for another picture."""
        self._session.show_party_to_players(key)
        self.set_options(frozen=False)

    def show_other_map(self, map_id: str | None) -> None:
        """Shows another map that the party knows, until it next moves. None is its own."""
        self._session.showing.take_down()
        self.set_options(frozen=False)  # first, or a move made while frozen would end this choice at once
        self.feed.other_map_id, self._other_map_zoom = map_id, 1.0
        self._refresh()

    def toggle(self, option: str) -> None:
        self.set_options(**{option: not getattr(self.options, option)})

    def toggle_full_screen(self) -> None:
        window = self.window if self.window and self.is_open else self.open_window()
        window.toggle_full_screen()

    def zoom(self, factor: float) -> None:
        if self.other_map:
            self._other_map_zoom = min(max(self._other_map_zoom * factor, 0.25), 50)
        else:
            self._height = min(max(self._height / factor, 3 * ACROSS), 2000 * ACROSS)
        self._move_camera()

    def ping(self, at: Hex) -> None:
        self._ping.start_at(self._session.hex_map.layout.centre(at))
        if self._shows_map_in_view:
            self.feed.give_cue(Cue("ping", self._session.hex_map.id, at))
        elif self.is_in_use and self.feed.view:
            self._session.show_message("The players’ screen shows another map.")

    def _ping_on_screens(self, cue: Cue) -> None:
        shown = self._shown_map
        if cue.kind != "ping" or not shown:  # `_move_camera` follows the GM's view, zoom and all
            return
        for screen in self._screens:
            screen.map_view.scroll_into_view(cue.at)
            screen.map_view.ping.start_at(shown.layout.centre(cue.at))

    def _open_window_if_no_screen(self) -> None:
        if not self.is_in_use:
            self.open_window()

    def _on_campaign_opened(self) -> None:
        self.feed.other_map_id = None
        self._refresh()

    def schedule_refresh(self) -> None:
        """Refreshes soon, but not during a brush stroke, so that Esc can cancel a slip unseen."""
        stroke = self._session.transaction
        if stroke and stroke.is_open:
            self._refresh_timer.stop()
        elif self.is_in_use and not self._refresh_timer.isActive():
            self._refresh_timer.start()

    def _update_feed(self) -> None:
        self.feed.set_campaign(self._session.campaign, self._session.assets)
        self.feed.set_slide(self.wanted_slide())

    def _show_on_screens(self, content: ScreenContent) -> None:
        for screen in self._screens:
            screen.show_content(content)

    def _refresh(self) -> None:
        self._refresh_timer.stop()
        if not self.is_in_use:
            return
        self._update_feed()
        self.feed.publish()
        if ping := self._new_marks.ping_for(self.feed.content):
            self.feed.give_cue(ping)
        before, now = self._last_camera_target, self._camera_target()
        self._last_camera_target = now
        if before != now:
            self._move_camera(glide=before[1:] == now[1:] and before[0] is not None)
        self.changed.emit()

    def _camera_target(self) -> tuple[object, ...]:
        """The party's hex, then whatever else moves the camera when it changes."""
        party, shown = self.party, self._shown_map
        if not (party and shown):
            return (None,)
        return party.at, party.key, self.feed.other_map_id, shown.id, shown.hex_rect, self.is_following_gm

    def _move_camera(self, glide: bool = False) -> None:
        view, other_map = self.feed.view, self.other_map
        if self.is_following_gm and not self.options.frozen:
            hex_map, middle = self._session.hex_map, self._view.visible_rect().center()
            self.feed.give_cue(Cue("look", hex_map.id, hex_map.layout.hex_at(middle.x(), middle.y())))
        if not (self._screens and view and (other_map or view.parties[0].at)):
            return
        self._place_preview()
        map_view = self._screens[0].map_view
        if self.is_following_gm and not self.options.frozen:
            seen = self._view.visible_rect()
            map_view.aim_at(seen.center(), map_view.height_to_show(seen), glide)
        elif other_map:
            known = _known_rect(view, other_map)
            height = max(map_view.height_to_show(known), _USUAL_HEIGHT) / self._other_map_zoom
            map_view.aim_at(known.center(), height)
        elif at := view.parties[0].at:
            # While the party only moves, a zoom made in the player window stays.
            height = map_view.visible_rect().height() if glide else self._height
            map_view.aim_at(QPointF(*view.map_by_id(view.parties[0].map).layout.centre(at)), height, glide)

    def _schedule_follow(self) -> None:
        if self.options.follows_gm:
            self._follow_timer.start()

    def _follow_gm(self) -> None:
        if self.is_following_gm and not self.options.frozen:
            self._move_camera(glide=True)

    def _match_preview_to_window(self) -> None:
        self._place_preview()
        if self.is_open and self.window and self.preview and self.options.preview:
            seen = self.window.map_view.visible_rect()
            self.preview.map_view.aim_at(seen.center(), seen.height())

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


def _known_rect(view: Campaign, hex_map: Map) -> QRectF:
    """The part of the scene that holds the known hexes of one of the view's maps, with a margin."""
    fog = party_as_on_map(view, view.parties[0], hex_map.id).fog
    assert fog
    ys, xs = np.nonzero(fog.array)
    first, last = (hex_map.hex_rect.hex(int(end(ys)), int(end(xs))) for end in (np.min, np.max))
    centres = QRectF(QPointF(*hex_map.layout.centre(first)), QPointF(*hex_map.layout.centre(last)))
    return centres.normalized().adjusted(-ACROSS, -ACROSS, ACROSS, ACROSS)
