"""The journal's lines by day, of which one can be picked."""

import re
from collections.abc import Sequence
from html import escape
from itertools import groupby
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from hexdesk.model.map import Map
from hexdesk.model.note_targets import LinkTarget, find_links, map_of_notes
from hexdesk.model.party import JournalLine
from hexdesk.play import upkeep
from hexdesk.render.core.style import with_opacity
from hexdesk.ui.core.session import Session
from hexdesk.wording import sentence

_INITIAL_LINES = 60  # earlier lines are rendered only on request, as a journal can span years
_MAX_GROWN_LINES = 240  # new lines are added to those shown, up to this many
_OUTCOME = re.compile(r"(?<=: )(critical )?(success|failure)(?=\.$)")
_EARLIER = "earlier"
_STATES = {"encounter": "Not marked yet", "dismissed": "Dismissed", "met": "Met"}
_KEY_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class _Block(NamedTuple):
    """A paragraph: a line of the journal, a day's heading or a link."""

    line_index: int | None
    html: str
    top_margin: int = 0


class JournalView(QTextBrowser):
    """The latest of some lines of a journal. A click picks one, and so do the arrow keys and Enter."""

    line_picked = Signal(int)  # its place in the journal

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._journal: tuple[JournalLine, ...] = ()
        self._listed: Sequence[int] = ()
        self._line_limit = _INITIAL_LINES
        self._lines_by_block: list[int | None] = []
        self._blocks: list[_Block] = []
        self._unlinked_html: dict[int, tuple[JournalLine, str]] = {}  # by the line's place in the journal
        self._targets: list[LinkTarget] = []
        self._marked: int | None = None
        self._at_end = True
        self.setAccessibleName("Journal")
        self.setOpenLinks(False)
        flag = Qt.TextInteractionFlag  # a link that Tab stops at would scroll the journal to its top
        self.setTextInteractionFlags(flag.TextSelectableByMouse | flag.LinksAccessibleByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.document().setDocumentMargin(8)
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.setObjectName("journal")
        self.anchorClicked.connect(self._follow)
        self.verticalScrollBar().rangeChanged.connect(self._keep_in_view)
        self.verticalScrollBar().actionTriggered.connect(self._on_scroll)

    def show_lines(self, journal: tuple[JournalLine, ...], listed: Sequence[int], keep_place: bool) -> None:
        """Shows the lines at the places `listed`: from the end, or else as far up as it was scrolled."""
        added = len(journal) - len(self._journal) if self._listed else 0
        self._journal, self._listed, self._marked = journal, listed, None
        if not keep_place:
            grows = 0 < added <= _MAX_GROWN_LINES - self._line_limit
            self._line_limit, self._at_end = self._line_limit + added if grows else _INITIAL_LINES, True
        self._render()

    def mark(self, index: int | None) -> None:
        """Shades a line, and keeps it in view."""
        self._marked, selections = index, []
        if block := self._marked_block():
            selection: Any = QTextEdit.ExtraSelection()  # its stub lacks the fields
            cursor = QTextCursor(block)
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            selection.cursor = cursor
            selection.format.setBackground(with_opacity(self.palette().highlight().color().name(), 0.25))
            selection.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            selections.append(selection)
        self.setExtraSelections(selections)
        self._keep_in_view()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        on_link = bool(self.anchorAt(point))
        super().mouseReleaseEvent(event)
        if event.button() != Qt.MouseButton.LeftButton or on_link or self.textCursor().hasSelection():
            return
        block = self.cursorForPosition(point).block()
        bottom = self.document().documentLayout().blockBoundingRect(block).bottom()
        is_on_line = self._lines_by_block and point.y() + self.verticalScrollBar().value() <= bottom + 3
        if is_on_line and (index := self._lines_by_block[block.blockNumber()]) is not None:
            self.line_picked.emit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shown, key = list(self._listed[-self._line_limit :]), Qt.Key(event.key())
        if key in _KEY_STEPS and shown:
            place = shown.index(self._marked) + _KEY_STEPS[key] if self._marked in shown else len(shown) - 1
            if place < 0 and len(self._listed) > len(shown):
                self._show_earlier()
                self.mark(self._listed[-len(shown) - 1])
            else:
                self.mark(shown[min(max(place, 0), len(shown) - 1)])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and shown:
            self.line_picked.emit(shown[-1] if self._marked is None else self._marked)
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._listed:
            self._blocks, self._unlinked_html = [], {}
            self._render()

    def _marked_block(self) -> QTextBlock | None:
        if self._marked is None or self._marked not in self._lines_by_block:
            return None
        return self.document().findBlockByNumber(self._lines_by_block.index(self._marked))

    def _keep_in_view(self) -> None:
        """Keeps the marked line, or else the latest, in view when the journal is given less room."""
        bar = self.verticalScrollBar()
        if block := self._marked_block():
            box = self.document().documentLayout().blockBoundingRect(block).toAlignedRect()
            bar.setValue(min(max(bar.value(), box.bottom() + 4 - self.viewport().height()), box.top()))
            self._at_end = bar.value() >= bar.maximum() - 8
        elif self._at_end:
            bar.setValue(bar.maximum())

    def _on_scroll(self) -> None:
        bar = self.verticalScrollBar()
        self._at_end = bar.sliderPosition() >= bar.maximum()
        if bar.value() == bar.sliderPosition() == 0 and len(self._listed) > self._line_limit:
            self._show_earlier()

    def _follow(self, url: QUrl) -> None:
        if url.toString() == _EARLIER:
            self._show_earlier()
        else:
            self._session.key_requested.emit(self._targets[int(url.toString())])

    def _show_earlier(self) -> None:
        bar = self.verticalScrollBar()
        below = bar.maximum() - bar.value()
        self._line_limit, self._at_end = self._line_limit + 4 * _INITIAL_LINES, False
        self._render()
        bar.setValue(bar.maximum() - below)

    def _render(self) -> None:
        campaign, position = self._session.campaign, self.verticalScrollBar().value()
        self._targets = []
        blocks: list[_Block] = []
        if len(self._listed) > self._line_limit:
            blocks.append(_Block(None, f'<a href="{_EARLIER}">Show earlier lines</a>'))
        shown = self._listed[-self._line_limit :]
        for day, indexes in groupby(shown, lambda index: self._journal[index].day):
            date = f" · {escape(upkeep.date_text(campaign, day))}" if campaign.calendar else ""
            blocks.append(_Block(None, f"<b>Day {day}{date}</b>", 8))
            blocks += [_Block(index, self._html_at(index)) for index in indexes]
        self._lines_by_block = [block.line_index for block in blocks]
        self._show_blocks(blocks)
        if not self._at_end:
            self.document().size()  # lays it all out, so that the bar has its range
            self.verticalScrollBar().setValue(position)
        self.mark(self._marked)

    def _show_blocks(self, blocks: list[_Block]) -> None:
        """If the only change is new blocks at the end, the rest is not laid out again."""
        old, self._blocks = self._blocks, blocks
        if not old or blocks[: len(old)] != old:
            self.setHtml("".join(f'<p style="margin: {top}px 0 3px">{html}</p>' for _, html, top in blocks))
            return
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for _, html, top in blocks[len(old) :]:
            margins = QTextBlockFormat()
            margins.setTopMargin(top)
            margins.setBottomMargin(3)
            cursor.insertBlock(margins, QTextCharFormat())
            cursor.insertHtml(f"<span>{html}</span>")
        cursor.endEditBlock()

    def _html_at(self, index: int) -> str:
        """A line with links is written afresh, since what they lead to may have changed."""
        line = self._journal[index]
        if (known := self._unlinked_html.get(index)) and known[0] is line:
            return known[1]
        html = self._line_html(line) or "&nbsp;"
        if "[[" not in line.text + line.gm:
            self._unlinked_html[index] = line, html
        return html

    def _line_html(self, line: JournalLine) -> str:
        """Rolls and secret text are fainter than events, and an open encounter is highlighted."""
        quiet = self.palette().placeholderText().color().name()
        # Typed words may lack a full stop, and would run into what follows them.
        public = sentence(line.text) if line.text and (line.gm or line.kind in _STATES) else line.text
        hex_map = map_of_notes(self._session.campaign, line, self._session.party_map)
        secret = line.gm.removeprefix(public) if line.kind == "met" else line.gm
        text, gm = (
            _OUTCOME.sub(r"<b>\g<0></b>", self._with_links(part, hex_map)) for part in (public, secret)
        )
        if text and line.kind == "roll":
            repeated = line.gm.startswith(f"{line.about}: ")  # the secret part tells the whole roll
            text = "" if repeated else f'<span style="color: {quiet}">{text}</span>'
        colour = self.palette().brightText().color().name() if line.kind == "encounter" else quiet
        if gm:
            gm = f'<i style="color: {colour}">Secret: {gm}</i>'
        state = f'<b style="color: {colour}">{_STATES[line.kind]}.</b>' if line.kind in _STATES else ""
        return " ".join(filter(None, (text, gm, state)))

    def _with_links(self, text: str, hex_map: Map) -> str:
        """The text as HTML for one paragraph, with its [[links]] made clickable."""
        text, html, start = " ".join(text.split()), "", 0
        if "[[" not in text:
            return escape(text)
        for link in find_links(text, self._session.campaign, hex_map):
            words = escape(link.text)
            if link.target:
                words = f'<a href="{len(self._targets)}">{words}</a>'
                self._targets.append(link.target)
            html, start = html + escape(text[start : link.start]) + words, link.end
        return html + escape(text[start:])
