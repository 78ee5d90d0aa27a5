"""The page itself."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QGuiApplication, QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QFrame

from hexdesk.play.standing.items import Standing, standing_text
from hexdesk.play.standing.summary import MAX_ITEMS, where_things_stand
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.system_keys import with_system_keys
from hexdesk.ui.features.clocks.actions import add_clock, tick_clock
from hexdesk.ui.features.movers.tracker import MoverTracker
from hexdesk.ui.features.players.screen_controls import PlayerScreenControls
from hexdesk.ui.features.standing.acts import act_on
from hexdesk.ui.features.standing.rows import ItemRow, SectionView
from hexdesk.ui.widgets import (
    STRETCH,
    ElidedLabel,
    column,
    icon_button,
    panel,
    row,
    scroll_area,
    single_shot_timer,
)
from hexdesk.ui.widgets.moon_glyph import MoonGlyphs

_INSET = 8
_WIDTH_LINES, _MIN_WIDTH_LINES = 32, 24
_SHARE_OF_MAP = 0.42  # which leaves room for the players' preview
_TOKEN_ROOM = 30  # pixels
_MORE_ITEMS = 20
_MAX_MOONS_DRAWN = 5
_SCROLL_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class StandingPage(QFrame):
    """A card over the map. It follows the campaign while it is shown, and does nothing while hidden."""

    followed = Signal(object)  # the subject of the item whose link was clicked

    def __init__(self, session: Session, view: MapView, tracker: MoverTracker) -> None:
        super().__init__(view)
        self._session, self._view, self._tracker = session, view, tracker
        self._bars: list[PlayerScreenControls] = list(view.findChildren(PlayerScreenControls))
        self._limits: dict[str, int] = {}
        self._sections: dict[str, SectionView] = {}
        self.setAccessibleName("Where things stand")
        self.setProperty("role", "floating")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._date, self._sky, self._moons = ElidedLabel("strong"), ElidedLabel("quiet"), MoonGlyphs()
        title = ElidedLabel("title")
        title.setText("Where things stand")
        head = row(
            title,
            icon_button("New clock", partial(add_clock, session), "clock-plus-outline"),
            icon_button("Copy as text", self._copy, "content-copy"),
            icon_button(with_system_keys("Close (F12)"), self.hide, "close"),
        )
        self._section_layout = column()
        self._content = panel(column(self._section_layout, STRETCH))
        self._content.setContentsMargins(0, 0, 4, 0)
        self._area = scroll_area(self._content)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for part in (self._content, self._area.viewport()):
            part.setAutoFillBackground(False)
        layout = column(head, self._date, row(self._moons, self._sky), self._area)
        self.setLayout(layout)
        layout.setContentsMargins(12, 8, 8, 8)
        layout.setSpacing(2)
        # A journey changes the campaign once for each hex; the page need only show the last.
        self._refresh_timer = single_shot_timer(self, 0, self._refresh)
        session.changed.connect(self._refresh_soon)
        tracker.caught_up.connect(self._refresh_soon)
        self.hide()

    def showEvent(self, event: QShowEvent) -> None:
        for watched in (self._view, *self._bars):
            watched.installEventFilter(self)
        self._refresh()
        self._uncover_party()

    def hideEvent(self, event: QHideEvent) -> None:
        for watched in (self._view, *self._bars):
            watched.removeEventFilter(self)
        self._refresh_timer.stop()
        self._limits = {}
        if not event.spontaneous():
            self._view.set_covered_width(0)

    def setVisible(self, visible: bool) -> None:
        if not visible and self.isAncestorOf(self.window().focusWidget()):
            self._view.setFocus()
        super().setVisible(visible)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._refresh_timer.start()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter must not reach the map, where it would make the party's next move."""
        focused = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape:
            self.hide()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if isinstance(focused, QAbstractButton):
                focused.click()
        elif event.key() in _SCROLL_KEYS:
            self._area.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _uncover_party(self) -> None:
        """Scrolls the map if the page has come down on the party."""
        party, view = self._session.party_here, self._view
        if party and party.at:
            point = QPointF(*self._session.hex_map.layout.centre(party.at))
            if self.geometry().adjusted(-_TOKEN_ROOM, 0, 0, _TOKEN_ROOM).contains(view.mapFromScene(point)):
                shift = (view.width() - self.x()) / 2 / view.scale_factor
                view.look_at(QPointF(point.x() + shift, view.visible_rect().center().y()))

    def _refresh_soon(self) -> None:
        if self.isVisible():
            self._refresh_timer.start()

    def _standing(self) -> Standing:
        """A mover whose way is still being worked out joins it a moment later."""
        campaign = self._session.campaign
        timetables = [
            (mover, found) for mover in campaign.movers if (found := self._tracker.timetable(mover))
        ]
        return where_things_stand(campaign, self._session.party, timetables, self._limits)

    def _refresh(self) -> None:
        standing = self._standing()
        had_focus = self.isAncestorOf(self.window().focusWidget())
        self._date.setText(standing.date)
        self._sky.setText(standing.sky)
        self._moons.show_ages([phase.age for phase in standing.moons[:_MAX_MOONS_DRAWN]])
        shown = []
        for index, section in enumerate(standing.sections):
            view = self._section_view(section.title)
            if self._section_layout.indexOf(view) != index:
                self._section_layout.insertWidget(index, view)
            view.show_section(section, self._session.today)
            shown.append(view)
        for view in self._sections.values():
            view.setVisible(view in shown)
        if had_focus and not self.isAncestorOf(self.window().focusWidget()):
            self.setFocus()
        self._fit()

    def _fit(self) -> None:
        """As high as its content, or as the map if that is less. It keeps clear of the Players bar."""
        room = self._view.rect().adjusted(_INSET, _INSET, -_INSET, -_INSET)
        line = self.fontMetrics().height()
        width = min(_WIDTH_LINES * line, int(_SHARE_OF_MAP * room.width()))
        width = min(max(width, _MIN_WIDTH_LINES * line), room.width())
        for bar in self._bars:
            if bar.isVisible() and bar.geometry().right() > room.right() - width:
                room.setTop(bar.geometry().bottom() + _INSET)
        layout, content = self.layout(), self._content.layout()
        assert layout and content
        for section in self._sections.values():
            section.updateGeometry()
        frame = layout.totalMinimumSize().height() - self._area.minimumSizeHint().height()
        wraps = content.hasHeightForWidth()
        needed = (
            content.totalHeightForWidth(width - 3 * _INSET) if wraps else content.totalSizeHint().height()
        )
        self.setGeometry(room.right() + 1 - width, room.top(), width, min(frame + needed + 2, room.height()))
        self._view.set_covered_width(width + _INSET if 2 * width < room.width() else 0)

    def _section_view(self, title: str) -> SectionView:
        if title not in self._sections:
            view = self._sections[title] = SectionView()
            view.row_added.connect(self._connect_row)
            view.more.clicked.connect(lambda: self._show_more(title))
        return self._sections[title]

    def _connect_row(self, item_row: ItemRow) -> None:
        item_row.followed.connect(self.followed)
        item_row.unfolded.connect(self._refresh_timer.start)
        item_row.ticked.connect(partial(tick_clock, self._session))
        item_row.acted.connect(partial(act_on, self._session))

    def _show_more(self, title: str) -> None:
        self._limits[title] = self._limits.get(title, MAX_ITEMS) + _MORE_ITEMS
        self._refresh()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(standing_text(self._standing()))
        self._session.show_message("Copied. It holds your secrets.")
