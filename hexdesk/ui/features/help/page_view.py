"""The widget that shows a page of the manual."""

from typing import Any

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QColor, QImage, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QTextBrowser, QTextEdit, QWidget

from hexdesk.bundled import DOCS
from hexdesk.ui.features.help.manual import ManualPage
from hexdesk.ui.widgets import single_shot_timer

_MARGIN = 24
_STYLE = """
h1 {{ font-size: x-large; }}
h2 {{ font-size: large; margin-top: 22px; margin-bottom: 4px; color: {link}; }}
h3 {{ font-size: medium; margin-top: 18px; margin-bottom: 4px; }}
p, li {{ margin-top: 5px; margin-bottom: 7px; }}
a {{ color: {link}; }}
table {{ border-collapse: collapse; margin-top: 6px; margin-bottom: 10px; }}
th, td {{ padding: 4px 8px; border-bottom: 1px solid {line}; }}
th {{ text-align: left; background: {shade}; }}
td.listing {{ padding: 8px; border-bottom: none; background: {shade}; }}
pre {{ white-space: pre-wrap; margin: 0; }}
"""


class PageView(QTextBrowser):
    """A text browser for one page of the manual. It loads no file but the manual's own pictures."""

    def __init__(self) -> None:
        super().__init__()
        self._page = ManualPage("")
        self._phrase = ""
        self._redraw_timer = single_shot_timer(self, 80, self._redraw)
        self.setAccessibleName("Page")
        self.setOpenLinks(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # pictures depend on the width
        self.document().setDocumentMargin(_MARGIN)
        self.document().setIndentWidth(22)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() + 1)
        self.setFont(font)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab goes through the links; before the first, Shift+Tab goes to the contents."""
        if forwards or self.textCursor().hasSelection():
            return super().focusNextPrevChild(forwards)
        return QWidget.focusNextPrevChild(self, forwards)

    def show_page(self, page: ManualPage) -> None:
        self._page, colours = page, self.palette()
        link, line, shade = (
            each.color().name() for each in (colours.link(), colours.mid(), colours.window())
        )
        self.document().clear()  # or it keeps the pictures at their old size
        self.document().setDefaultStyleSheet(_STYLE.format(link=link, line=line, shade=shade))
        self.setHtml(page.html)
        self.document().size()  # lays all of it out, so that any place can be scrolled to
        self.highlight(self._phrase)

    def highlight(self, phrase: str) -> None:
        """Highlights each occurrence of the phrase."""
        self._phrase, marks = phrase, []
        found = QTextCursor(self.document())
        while not (found := self.document().find(phrase, found)).isNull():
            mark: Any = QTextEdit.ExtraSelection()  # the stubs lack its fields
            mark.cursor = found
            mark.format.setBackground(QColor("#f3d879"))
            mark.format.setForeground(QColor("#2a2722"))
            marks.append(mark)
        self.setExtraSelections(marks)

    def select_next(self) -> bool:
        """Selects the phrase's next occurrence and shows the text after it. False if there is none."""
        bar = self.verticalScrollBar()
        before, found = bar.value(), self.find(self._phrase)
        if bar.value() > before:
            bar.setValue(bar.value() + self.viewport().height() // 2)
        return found

    def go_to(self, anchor: str) -> None:
        """Scrolls a heading to the top and puts the text cursor on it, so that Find continues from there."""
        document, bar = self.document(), self.verticalScrollBar()
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        headings = (block for block in blocks if block.blockFormat().headingLevel())
        anchors = [section.anchor for section in self._page.sections[1:]]
        cursor = QTextCursor(dict(zip(anchors, headings, strict=False)).get(anchor, document.begin()))
        self.setTextCursor(cursor)
        if cursor.position():
            bar.setValue(bar.value() + self.cursorRect().top() - _MARGIN)
        else:
            bar.setValue(0)

    def loadResource(self, type: int, name: QUrl | str) -> QImage:
        file = (DOCS / QUrl(name).path()).resolve()
        picture = QImage(str(file)) if file.is_relative_to(DOCS.resolve()) else QImage()
        if picture.isNull():
            return QImage(
                1, 1, QImage.Format.Format_Mono
            )  # given a null image, Qt would load the file itself
        # Qt's own scaling is coarse, and takes no notice of the page's width.
        width = min(picture.width(), self.viewport().width() - 2 * _MARGIN - 2)
        ratio = self.devicePixelRatioF()
        picture = picture.scaledToWidth(int(width * ratio), Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._redraw_timer.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._redraw_timer.start()

    def _redraw(self) -> None:
        """Lays the page out again, keeping the selection and the scroll position."""
        bar, old = self.verticalScrollBar(), self.textCursor()
        share, anchor, position = bar.value() / max(bar.maximum(), 1), old.anchor(), old.position()
        self.show_page(self._page)
        cursor = self.textCursor()
        cursor.setPosition(anchor)
        cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)
        bar.setValue(round(share * bar.maximum()))
