"""The page that shows a recap or a log, about as wide as a phone."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextEdit

from hexdesk.export.recap.build import THE_WAY, Recap
from hexdesk.export.recap.picture import way_image
from hexdesk.export.report import ReportLine, ReportSection
from hexdesk.export.report_html import STYLE, section_html
from hexdesk.numbers import count_text

_LINES_SHOWN = 300  # laying out years of journal would keep the GM waiting
_MAP_WIDTH = 420
_PAGE_STYLE = "h1 { font-size: 24px } h2 { font-size: 18px } p { margin-top: 7px }"


class RecapPage(QTextEdit):
    """A read-only page, on paper in either theme."""

    def __init__(self) -> None:
        super().__init__()
        self.map_image: QImage | None = None
        self._drawn: tuple[object, ...] = ()
        self.setAccessibleName("Recap")
        self.setReadOnly(True)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setStyleSheet("QTextEdit { background: #fdfbf5; color: #2a2722; font-size: 15px }")
        self.setMinimumWidth(_MAP_WIDTH + 60)
        self.document().setDocumentMargin(16)
        self.document().setIndentWidth(20)
        self.document().setDefaultStyleSheet(STYLE + _PAGE_STYLE)

    def show_recap(self, recap: Recap, assets: Path) -> None:
        drawn = recap.stages, recap.view.maps, recap.view.parties[0].fog
        if drawn != self._drawn:  # typing a note changes no map
            self._drawn, self.map_image = drawn, way_image(recap, assets)
        report = recap.report
        parts = [section_html(ReportSection(1, report.title, report.opening))]
        for section in report.sections:
            blocks = section.blocks[:_LINES_SHOWN]
            if more := len(section.blocks) - len(blocks):
                blocks.append(ReportLine(_more_text(more, "paragraph"), quiet=True))
            parts.append(section_html(section._replace(blocks=blocks)))
            if section.heading == THE_WAY and self.map_image:
                parts.append('<p><img src="map"></p>')
        self.setHtml("".join(parts))
        if self.map_image:
            ratio = self.devicePixelRatioF()
            small = self.map_image.scaledToWidth(
                round(_MAP_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation
            )
            small.setDevicePixelRatio(ratio)
            self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl("map"), small)
            self.document().markContentsDirty(0, self.document().characterCount())

    def show_markdown(self, text: str) -> None:
        lines = text.splitlines()
        if (more := len(lines) - _LINES_SHOWN) > 0:
            lines[_LINES_SHOWN:] = ["", f"*{_more_text(more, 'line')}*"]
        self._drawn, self.map_image = (), None
        self.document().setMarkdown("\n".join(lines), QTextDocument.MarkdownFeature.MarkdownNoHTML)
        self.moveCursor(QTextCursor.MoveOperation.Start)


def _more_text(count: int, noun: str) -> str:
    return f"And {count_text(count, f'more {noun}')}, which Copy and Save include."
