"""Steps that the tests of pictures share."""

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDragMoveEvent, QDropEvent, QImage, QMouseEvent
from PySide6.QtWidgets import QApplication

from tests.ui.driver import LEFT, NO_BUTTON, NO_KEYS


def plain_picture(file, colour, width=400, height=300):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    assert image.save(str(file))
    return file


def drop_files(gm, widget, point, *files):
    """Drops files from a program that would rather move them, and returns the action that was taken."""
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(file)) for file in files])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    shift = Qt.KeyboardModifier.ShiftModifier
    for kind in (QDragEnterEvent, QDragMoveEvent):
        QApplication.sendEvent(widget, kind(point.toPoint(), actions, data, LEFT, shift))
    drop = QDropEvent(point, actions, data, LEFT, shift)
    QApplication.sendEvent(widget, drop)
    gm.settle()
    return drop.dropAction()


def drop_on_map(gm, place, *files):
    return drop_files(gm, gm.view.viewport(), gm.point(place), *files)


def picture_mouse(gm, kind, x, y):
    """Sends a mouse event of the left button to the viewer, at these shares of the picture."""
    canvas = gm.find("Picture")
    rect = canvas.picture_rect
    point = rect.topLeft() + QPointF(x * rect.width(), y * rect.height())
    button = NO_BUTTON if kind == QEvent.Type.MouseMove else LEFT
    held = NO_BUTTON if kind == QEvent.Type.MouseButtonRelease else LEFT
    if kind == QEvent.Type.MouseButtonPress:
        canvas.setFocus()
    QApplication.sendEvent(canvas, QMouseEvent(kind, point, canvas.mapToGlobal(point), button, held, NO_KEYS))
    gm.settle()


def click_picture(gm, x, y):
    picture_mouse(gm, QEvent.Type.MouseButtonPress, x, y)
    picture_mouse(gm, QEvent.Type.MouseButtonRelease, x, y)


def shows_colour(widget, colour):
    """Whether the colour is on a coarse grid of the widget's pixels."""
    image = widget.grab().toImage()
    xs, ys = range(0, image.width(), 9), range(0, image.height(), 9)
    return any(image.pixelColor(x, y) == QColor(colour) for x in xs for y in ys)
