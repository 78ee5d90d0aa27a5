"""The buttons that put a note or a site's picture on the players' screen, and take it down again."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy, QToolButton, QWidget

from hexdesk.model.features import Site
from hexdesk.ui.core.session import Session
from hexdesk.ui.widgets import button, icon, row

_SHOW, TAKE_DOWN = "Show the players", "Take it down"
_SHOW_ICON, _TAKE_DOWN_ICON = "monitor-eye", "monitor-off"


class ShowNoteButton(QToolButton):
    """A small button that shows a players' note on their screen, or takes it down."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._showing, self._note = session.showing, ""
        self.setAutoRaise(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setStyleSheet("QToolButton { padding: 0 3px; color: palette(link) }")
        self.clicked.connect(self._toggle)
        self._showing.changed.connect(self._refresh)

    def set_note(self, players_note: str) -> None:
        self._note = players_note
        self._refresh()

    def _toggle(self) -> None:
        if self._showing.shows_note(self._note):
            self._showing.take_down()
        else:
            self._showing.show_note(self._note)

    def _refresh(self) -> None:
        is_up = self._showing.shows_note(self._note)
        self.setText(TAKE_DOWN if is_up else "Show them")  # it stands beside "For the players"
        self.setToolTip("Give the players their map back" if is_up else "Show the players this note")
        self.setIcon(icon(_TAKE_DOWN_ICON if is_up else _SHOW_ICON))


class ShowPictureButton(QPushButton):
    """A button that shows a site's picture on the players' screen, or takes it down. It says whose it is."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._showing = session.showing
        self._site: Site | None = None
        self.setAutoDefault(False)
        self.clicked.connect(self._toggle)
        self._showing.changed.connect(self._refresh)

    def set_site(self, site: Site) -> None:
        self._site = site
        self._refresh()

    def _toggle(self) -> None:
        if self._site and self._showing.shows_picture(self._site):
            self._showing.take_down()
        elif self._site:
            self._showing.show_picture(self._site)

    def _refresh(self) -> None:
        if not (site := self._site):
            return
        if self._showing.shows_picture(site):
            text, symbol, tip = TAKE_DOWN, _TAKE_DOWN_ICON, "Give the players their map back"
        elif site.players_picture:
            text, symbol, tip = _SHOW, _SHOW_ICON, "Show the players’ picture, with the pins that they know"
        else:
            text, symbol = f"{_SHOW} yours", _SHOW_ICON
            tip = "The players have no picture of this site, so yours becomes theirs too"
        self.setText(text)
        self.setIcon(icon(symbol))
        self.setToolTip(tip)
        self.setEnabled(bool(site.main_picture))


class PictureButtons(QWidget):
    """Buttons to open a site's picture and to show it to the players. They hide if it has none."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._site: Site | None = None
        self._show = ShowPictureButton(session)
        opener = button(
            "Open picture", lambda: session.picture_requested.emit(self._site, None), "image-outline"
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(row(opener, self._show))

    def set_subject(self, thing: object) -> None:
        """Follows whatever is selected. Call it once the buttons are in a layout."""
        self._site = thing if isinstance(thing, Site) and thing.main_picture else None
        if self._site:
            self._show.set_site(self._site)
        self.setVisible(self._site is not None)
