"""Drives the real window as a GM does: by mouse and keyboard, finding controls by their text."""

import os
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QPointF, QSettings, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QScrollArea,
    QTabBar,
    QWidget,
)

from hexdesk.bundled import CAMPAIGNS
from hexdesk.grid import GridPoint, Hex
from hexdesk.ui.core.theme import apply_theme
from hexdesk.ui.window import MainWindow
from tests.ui.wait_idle import wait_until_idle

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
NO_BUTTON, NO_KEYS = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
_PICTURE_QUALITY = 60  # a seventh of the size of a PNG, with the text still sharp
_SAMPLE_ASSETS = CAMPAIGNS / "harrowmark.assets"
PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


class Driver:
    """A main window, with methods that send it input. Tests get one as the `gm` fixture.

    A place on the map is "3,4", "3,4:ne", a Hex, a Spot, or (x, y) in scene units.
    """

    def __init__(self, folder, size=(1366, 768)):
        self.folder = folder
        if not QApplication.instance().styleSheet():
            apply_theme(QApplication.instance())
        self.window = MainWindow(QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat))
        self.session, self.view = self.window.session, self.window.view
        self._held = NO_BUTTON
        self.window.resize(*size)
        self.window.show()
        QTest.qWaitForWindowActive(self.window)
        self.view.fit()

    @property
    def campaign(self):
        return self.session.campaign

    @property
    def hex_map(self):
        return self.session.hex_map

    def open(self, campaign):
        """Opens an untitled campaign. One made from the sample gets the sample's pictures."""
        self.session.open(campaign, images=_SAMPLE_ASSETS if campaign.name == "Harrowmark" else None)
        self.settle()

    def settle(self):
        """Processes the pending events."""
        for _ in range(3):  # an event may start a timer, whose new widgets are shown by a further event
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not self._dialogs() and not self.window.isActiveWindow():
            self.window.activateWindow()  # offscreen, there is no window manager to hand the focus back
            QApplication.processEvents()

    def wait_for(self, condition, seconds=30):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "timed out"
            self.settle()
            time.sleep(0.005)

    def finish(self):
        """Closes the window, and fails if a dialog was left open."""
        leaked = [dialog.windowTitle() for dialog in self._dialogs()]
        for dialog in self._dialogs():
            dialog.reject()
        self.session.document.mark_saved()
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert not leaked, f"dialogs left open: {leaked}"

    # The map

    def point(self, place):
        """The place in the viewport's pixels."""
        if isinstance(place, str):
            place = GridPoint.parse(place)
        if isinstance(place, Hex):
            place = GridPoint(place)
        if isinstance(place, GridPoint):
            place = self.hex_map.layout.position(self.hex_map.layout.node(place))
        return self.view.viewportTransform().map(QPointF(*place))

    def mouse(self, kind, place, button=NO_BUTTON, keys=NO_KEYS):
        at, viewport = self.point(place), self.view.viewport()
        QApplication.sendEvent(
            viewport, QMouseEvent(kind, at, viewport.mapToGlobal(at), button, self._held, keys)
        )
        self.settle()

    def move(self, place, keys=NO_KEYS):
        self.mouse(QEvent.Type.MouseMove, place, keys=keys)

    def press(self, place, button=LEFT, keys=NO_KEYS, kind=QEvent.Type.MouseButtonPress):
        self.move(place, keys)
        self.view.setFocus()
        self._held = button
        self.mouse(kind, place, button, keys)

    def release(self, place, keys=NO_KEYS):
        button, self._held = self._held, NO_BUTTON
        self.mouse(QEvent.Type.MouseButtonRelease, place, button, keys)

    def click(self, place, button=LEFT, keys=NO_KEYS):
        self.press(place, button, keys)
        self.release(place, keys)

    def double_click(self, place):
        self.click(place)
        self.press(place, kind=QEvent.Type.MouseButtonDblClick)
        self.release(place)

    def drag(self, *places, keys=NO_KEYS):
        self.press(places[0], keys=keys)
        for place in places[1:]:
            self.move(place, keys)
        self.release(places[-1], keys)

    # Keys, menus and controls

    def key(self, *shortcuts):
        for shortcut in shortcuts:
            self.window.typing.forget()  # a GM pauses between shortcuts; with no pause they are text
            QTest.keySequence(QApplication.focusWidget() or self.view, QKeySequence(shortcut))
            self.settle()

    def type(self, text):
        for character in text:
            QTest.sendKeyEvent(
                QTest.KeyAction.Click, QApplication.focusWidget(), Qt.Key.Key_unknown, character, NO_KEYS
            )
        self.settle()

    def menu(self, *titles):
        """Triggers a menu entry, given the start of each title on the way to it."""

        def starts_with(text, title):
            return text.replace("&", "").startswith(title)

        for title in titles[:-1]:
            owner = next(menu for menu in self.window.findChildren(QMenu) if starts_with(menu.title(), title))
            owner.aboutToShow.emit()
        action = next(action for action in owner.actions() if starts_with(action.text(), titles[-1]))
        assert action.isEnabled(), f"{titles} is greyed out"
        action.trigger()
        owner.close()
        for menu in self.window.menus.menus.values():
            menu.aboutToHide.emit()
        self.settle()

    def pick(self, title):
        """Clicks an entry of the menu that has popped up."""
        menu = QApplication.activePopupWidget()
        action = next(action for action in menu.actions() if action.text().replace("&", "").startswith(title))
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.settle()

    def _dialogs(self):
        return [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]

    @property
    def dialog(self):
        """The dialog in front, if there is one."""
        return QApplication.activeModalWidget() or next(reversed(self._dialogs()), None)

    def visible(self, kind=QWidget):
        return [widget for widget in (self.dialog or self.window).findChildren(kind) if widget.isVisible()]

    def find(self, name, kind=QWidget):
        """A visible control, by its accessible name or its object name."""
        found = [
            widget for widget in self.visible(kind) if name in (widget.accessibleName(), widget.objectName())
        ]
        assert found, f"no control called {name!r} is in sight"
        return found[0]

    def text(self):
        """The text of all visible labels."""
        return "\n".join(widget.text() for widget in self.visible(QLabel))

    def button(self, text):
        """Clicks the button or tick box whose text starts so."""
        named = [(b.text().replace("&", ""), b) for b in self.visible(QAbstractButton)]
        found = [b for name, b in named if name == text] or [b for name, b in named if name.startswith(text)]
        assert found, f"no button {text!r} among {[name for name, _ in named]}"
        assert found[0].isEnabled(), f"{text!r} is greyed out"
        self._scroll_to(found[0])
        QTest.mouseClick(found[0], LEFT, pos=QPoint(8, found[0].height() // 2))
        self.settle()

    def tab(self, text):
        bar, index = next(
            (bar, i)
            for bar in self.visible(QTabBar)
            for i in range(bar.count())
            if bar.tabText(i).startswith(text)
        )
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
        self.settle()

    def fill(self, name, value):
        """Types over a field's text, or picks the entry of a list that starts with `value`."""
        widget = self.find(name)
        self._scroll_to(widget)
        widget.window().activateWindow()
        self.settle()
        widget.setFocus()
        if isinstance(widget, QComboBox):
            wanted = widget.findText(value, Qt.MatchFlag.MatchStartsWith)
            assert wanted >= 0, f"{name} has no {value!r}"
            widget.showPopup()
            widget.view().setCurrentIndex(widget.model().index(wanted, 0))
            QTest.keyClick(widget.view(), Qt.Key.Key_Return)
            self.settle()
        else:
            QTest.keySequence(widget, QKeySequence("Ctrl+A"))
            if str(value):
                self.type(str(value))
            else:
                self.key("Del")

    def choose_file(self, file):
        """Answers the file dialog that is open."""
        self.fill(self.find("fileNameEdit", QLineEdit).objectName(), str(file))
        self.dialog.accept()
        self.settle()

    def picture(self, name):
        """A picture for the manual, taken when HEXDESK_PICTURES is set."""
        if os.environ.get("HEXDESK_PICTURES"):
            self.window.toast.hide()
            wait_until_idle(self)
            PICTURES.mkdir(exist_ok=True)
            picture = (self.dialog or self.window).grab()
            assert picture.save(str(PICTURES / f"{name}.jpg"), quality=_PICTURE_QUALITY)

    def _scroll_to(self, widget):
        parent = widget.parentWidget()
        while parent:
            if isinstance(parent, QScrollArea):
                parent.ensureWidgetVisible(widget)
            parent = parent.parentWidget()
