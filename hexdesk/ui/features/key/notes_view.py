"""The read-only view of a place's or a topic's notes."""

import math

from PySide6.QtCore import QEvent, QSize, Qt, QUrl, Signal
from PySide6.QtGui import QCursor, QResizeEvent, QTextBlock, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextBrowser, QWidget

from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.note_links import split_hex_address
from hexdesk.model.note_targets import LinkTarget, NoteLink, SitePin, find_links, hex_of_target, map_of_notes
from hexdesk.model.topics import Topic
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.key.items import item_for
from hexdesk.ui.features.key.new_entry import new_entry_menu
from hexdesk.ui.features.key.related import RelatedLinks
from hexdesk.ui.forms.show_buttons import ShowNoteButton
from hexdesk.ui.widgets import STRETCH, column, label, plain_tooltip, qt_length, row
from hexdesk.ui.widgets.note_document import NoteDocument

_MAX_IMAGE_HEIGHT = 260
_SCHEME = "place"


class NotesView(QWidget):
    """The players' notes and the GM's notes as two cards of rendered Markdown, as tall as their text."""

    hex_link_clicked = Signal(object)  # the Hex that a link leads to, once its map is in view
    link_clicked = Signal(object)  # the same, as the place or the map that the link names
    target_clicked = Signal(object)  # the same, as a LinkTarget. A topic goes to `Session.topic_requested`

    def __init__(self, session: Session, with_relations: bool = True) -> None:
        super().__init__()
        self._session = session
        self._cards: dict[bool, _Card] = {}  # by whether it is the GM's; each is built for its first text
        self._related = RelatedLinks(session, with_relations)
        self._related.target_clicked.connect(self._follow)
        self._layout = column(self._related)
        self.setLayout(self._layout)

    def show_notes(self, players: str, gm: str, hex_map: Map | None = None) -> None:
        """Shows the notes of a thing on `hex_map`, which by default is the map in view."""
        self._related.show_for(None)
        self._show_cards(players, gm, hex_map)

    def show_subject(self, subject: LinkTarget) -> None:
        """Shows a thing's notes, and under them what is related to it."""
        if item := item_for(*subject):
            hex_map = map_of_notes(self._session.campaign, subject.thing, subject.hex_map)
            self._show_cards(item.notes, item.gm_notes, hex_map)
            self._related.show_for(subject)

    def _show_cards(self, players: str, gm: str, hex_map: Map | None) -> None:
        for is_secret, text in ((False, players), (True, gm)):
            if text.strip() and is_secret not in self._cards:
                self._add_card(is_secret)
            if card := self._cards.get(is_secret):
                card.show_text(text, hex_map or self._session.hex_map)

    def _add_card(self, is_secret: bool) -> None:
        card = _Card(self._session, is_secret)
        card.page.link_clicked.connect(self._follow)
        self._layout.insertWidget(len(self._cards) if is_secret else 0, card)
        self._cards[is_secret] = card

    def _follow(self, target: LinkTarget) -> None:
        session, thing = self._session, target.thing
        if isinstance(thing, Topic):
            session.topic_requested.emit(thing)
            return
        if not session.campaign.has_map(target.hex_map.id):  # removed since the note was shown
            return
        session.view_map(target.hex_map.id)
        if (at := hex_of_target(thing)) is not None:
            self.hex_link_clicked.emit(at)
        self.link_clicked.emit(thing)
        self.target_clicked.emit(target)
        if isinstance(thing, SitePin):
            session.picture_requested.emit(*thing)


class _Card(QFrame):
    def __init__(self, session: Session, is_secret: bool) -> None:
        super().__init__()
        title = "GM only" if is_secret else "For the players"
        self._session, self.page = session, _NoteBrowser(session)
        self._show_buttons = [] if is_secret else [ShowNoteButton(session)]
        self.page.setAccessibleName(title)
        self.setProperty("role", "secret" if is_secret else "card")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        head = row(label(title, "warning" if is_secret else "quiet"), STRETCH, *self._show_buttons)
        layout = column(head, self.page)
        self.setLayout(layout)
        layout.setContentsMargins(8, 5, 8, 7)
        layout.setSpacing(2)

    def show_text(self, text: str, hex_map: Map) -> None:
        for each in self._show_buttons:
            each.set_note(text)
        self.page.show_text(text, self._session.campaign, hex_map)
        self.setVisible(bool(text.strip()))


class _NoteBrowser(QTextBrowser):
    """One note, with its [[links]] made clickable."""

    link_clicked = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._note = NoteDocument(self)
        self.setDocument(self._note)
        self._targets: list[LinkTarget | str] = []  # a broken link has the name that it gives
        self._shown: tuple[str, Campaign, Map] | None = None
        self.setOpenLinks(False)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet(
            "QTextBrowser { background: transparent; }"
            "QTextBrowser:focus { background: palette(alternate-base); }"
        )
        self.document().documentLayout().documentSizeChanged.connect(self._fit_height)
        self.anchorClicked.connect(self._on_anchor_clicked)

    def show_text(self, text: str, campaign: Campaign, hex_map: Map) -> None:
        if (
            self._shown
            and self._shown[0] == text
            and self._shown[1] is campaign
            and self._shown[2] is hex_map
        ):
            return
        self._shown, self._targets = (text, campaign, hex_map), []
        document = self.document()
        self._note.set_note(text, self._session.assets)
        edit = QTextCursor(document)
        edit.beginEditBlock()
        for number in range(document.blockCount()):
            block = document.findBlockByNumber(number)
            for link in reversed(list(find_links(block.text(), campaign, hex_map))):
                self._format_link(block, link)
        edit.endEditBlock()
        self._fit_images()
        self._fit_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_images()
        self._fit_height()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._shown:  # links keep the colour they were given
            shown, self._shown = self._shown, None
            self.show_text(*shown)

    def _format_link(self, block: QTextBlock, link: NoteLink) -> None:
        start, end = (qt_length(block.text()[:n]) for n in (link.start, link.end))
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + start)
        cursor.setPosition(block.position() + end, QTextCursor.MoveMode.KeepAnchor)
        text_format = cursor.charFormat()
        if link.target is None:
            text_format.setForeground(self.palette().brightText())
            text_format.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            if split_hex_address(link.name):
                text_format.setToolTip(plain_tooltip("There is no such hex."))
            else:
                text_format.setToolTip(plain_tooltip("Nothing is called that yet. Click to add it."))
                self._make_anchor(text_format, link.name)
            cursor.insertText(f"{link.text} (broken link)", text_format)
            return
        self._make_anchor(text_format, link.target)
        text_format.setForeground(self.palette().link())
        text_format.setFontUnderline(True)
        is_place = not isinstance(link.target.thing, Topic)
        if is_place and self._shown and link.target.hex_map is not self._shown[2]:
            text_format.setToolTip(plain_tooltip(link.target.hex_map.display_name))
        cursor.insertText(link.text, text_format)

    def _make_anchor(self, text_format: QTextCharFormat, target: LinkTarget | str) -> None:
        text_format.setAnchor(True)
        text_format.setAnchorHref(f"{_SCHEME}:{len(self._targets)}")
        self._targets.append(target)

    def _on_anchor_clicked(self, url: QUrl) -> None:
        targets = {f"{_SCHEME}:{index}": target for index, target in enumerate(self._targets)}
        target = targets.get(url.toString())
        if isinstance(target, str):
            menu = new_entry_menu(self.window(), self._session, target)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.popup(QCursor.pos() if self.underMouse() else self.mapToGlobal(self.rect().bottomLeft()))
        elif target:
            self.link_clicked.emit(target)

    def _fit_images(self) -> None:
        self._note.fit_images(QSize(self.viewport().width(), _MAX_IMAGE_HEIGHT), self.devicePixelRatioF())

    def _fit_height(self) -> None:
        self.setFixedHeight(math.ceil(self.document().size().height()))
