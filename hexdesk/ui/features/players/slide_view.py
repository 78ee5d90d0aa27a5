"""The part of the players' screen that shows a picture or a note."""

from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAbstractTextDocumentLayout, QColor, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QWidget

from hexdesk.knowledge.players_view.pictures import Slide
from hexdesk.model.note_images import without_images
from hexdesk.render.core.text import FontFace, font_of
from hexdesk.render.pictures import centred_fit, paint_pinned_picture, picture_image
from hexdesk.ui.features.players.colours import LIGHT
from hexdesk.ui.features.players.map_view import BACKGROUND
from hexdesk.ui.widgets.note_document import NoteDocument

_SHRINK = 0.88  # by which a note's type and images are reduced until the note fits
_SMALLEST_TYPE = 4  # pixels
_LINE_EMS = 34


class SlideView(QWidget):
    """A slide, as large as fits. Its words are also its accessible description."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Shown to the players")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.slide, self._assets = Slide(), Path()
        self._note = NoteDocument(self)
        self._note_fitted_to: QSize | None = None
        self.hide()

    def show_slide(self, slide: Slide | None, assets: Path) -> None:
        if slide and (slide, assets) != (self.slide, self._assets):
            self.slide, self._assets, self._note_fitted_to = slide, assets, None
            self._note.set_note(slide.note, assets, explains=False)
            self._note.centre_images()
            words = slide.title, *(pin.name for pin in slide.pins), without_images(slide.note)
            self.setAccessibleDescription("\n".join(filter(None, words)))
            self.update()
        self.setVisible(slide is not None)

    def paintEvent(self, event: QPaintEvent) -> None:
        margin = min(self.width(), self.height()) / 40
        room = QRectF(self.rect()).adjusted(margin, margin, -margin, -margin)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(BACKGROUND))
            if self.slide.picture:
                self._paint_picture(painter, room)
            else:
                self._paint_note(painter, room.adjusted(margin, margin, -margin, -margin))

    def _paint_picture(self, painter: QPainter, room: QRectF) -> None:
        if title := " ".join(self.slide.title.split()):
            line = QRectF(room.left(), room.bottom() - room.height() / 14, room.width(), room.height() / 14)
            room = room.adjusted(0, 0, 0, -line.height())
            painter.setPen(LIGHT)
            painter.setFont(font_of(FontFace(spacing=0.04), max(9, round(line.height() * 0.62))))
            title = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, round(line.width()))
            painter.drawText(line, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, title)
        pixels = max(room.width(), room.height()) * self.devicePixelRatioF()
        if image := picture_image(self._assets, self.slide.picture, pixels):
            paint_pinned_picture(painter, image, self.slide.pins, centred_fit(image.size(), room))

    def _paint_note(self, painter: QPainter, room: QRectF) -> None:
        self._fit_note(room.size().toSize())
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette(QColor(BACKGROUND))
        palette.setColor(QPalette.ColorRole.Text, LIGHT)
        context.palette = palette  # type: ignore[attr-defined]
        width, height = self._note.textWidth(), min(self._note.size().height(), room.height())
        painter.translate(room.center().x() - width / 2, room.center().y() - height / 2)
        self._note.documentLayout().draw(painter, context)

    def _fit_note(self, room: QSize) -> None:
        """Finds the largest type and images with which the whole note shows, as players cannot scroll."""
        if room == self._note_fitted_to:
            return
        self._note_fitted_to = room
        type_size, image_height = room.height() / 13, float(room.height())
        while True:
            width = min(room.width(), max(room.width() * 2 // 3, round(_LINE_EMS * type_size)))
            self._note.setDefaultFont(font_of(FontFace(), max(_SMALLEST_TYPE, round(type_size))))
            self._note.setIndentWidth(1.6 * type_size)
            self._note.setTextWidth(width)
            self._note.fit_images(QSize(width, round(image_height)), self.devicePixelRatioF(), enlarge=True)
            if self._note.size().height() <= room.height() or type_size <= _SMALLEST_TYPE:
                self._note.setTextWidth(min(width, self._note.idealWidth() + 1))  # to centre a short note
                return
            type_size, image_height = type_size * _SHRINK, image_height * _SHRINK
