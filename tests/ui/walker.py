"""A GM with no plan, who clicks, drags and types on whatever is in sight."""

import random
from contextlib import contextmanager

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QColorDialog,
    QComboBox,
    QDialogButtonBox,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QToolButton,
    QWidget,
)

from hexdesk.grid import ACROSS
from tests.ui.driver import LEFT, NO_KEYS, RIGHT

HELD = [NO_KEYS] * 6 + [Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier]
KEYS = [
    *["Return", "Esc", "Ctrl+Z", "Left", "Right", "Up", "Down"] * 3,
    *[
        "Del",
        "Backspace",
        "Tab",
        "Shift+Tab",
        "Space",
        "Menu",
        "Home",
        "Ctrl+Y",
        "Ctrl+X",
        "Ctrl+C",
        "Ctrl+V",
    ],
    *["Shift+Left", "Shift+Right", "Shift+Up", "Shift+Down", "Alt+Left", "Alt+Down", "Shift+Return"],
    *[
        "Ctrl+Return",
        "F4",
        "F4",
        "Shift+F4",
        ".",
        "Space",
        "F5",
        "F6",
        "F8",
        "[",
        "]",
        "1",
        "2",
        "3",
        "4",
        "5",
        "6",
        "7",
        "8",
        "9",
    ],
]
WORDS = [
    "",
    " ",
    "0",
    "1",
    "2",
    "7",
    "15",
    "40",
    "-3",
    "1/2",
    "1d6",
    "2-5",
    "Ash",
    "<b>&é",
    "[[Ash]]",
    "0304",
]
CONTROLS = (QAbstractButton, QComboBox, QLineEdit, QPlainTextEdit, QAbstractItemView, QTabBar, QSlider)
# These leave the campaign, and so its history, behind; or they leave the window.
MENUS_LEFT_ALONE = ("File", "Help")


class Walker:
    def __init__(self, gm, seed):
        self.gm, self.luck = gm, random.Random(seed)
        self.trail = []  # what it has done, in words
        self._last = (0.0, 0.0)
        # A button's own menu runs an event loop until something is picked, so a timer has to do the picking.
        self._rescue = QTimer(gm.window, interval=200)
        self._rescue.timeout.connect(self._pick_from_popup)
        menus = gm.window.menus
        self._commands = [command for command in menus.commands if command.menu not in MENUS_LEFT_ALONE]
        self._shunned = {
            action
            for name in MENUS_LEFT_ALONE
            if name in menus.menus
            for action in menus.menus[name].actions()
        }

    def step(self):
        gm = self.gm
        # Painting the map after every event would take most of the time.
        gm.view.setUpdatesEnabled(self.luck.random() < 0.15)
        self._rescue.start()
        if QApplication.activePopupWidget():
            self._pick_from_popup()
        elif isinstance(gm.dialog, QFileDialog | QColorDialog):
            gm.dialog.reject()
        elif gm.dialog and any("Don’t save" in each.text() for each in gm.visible(QAbstractButton)):
            gm.dialog.reject()  # Search reaches Quit and Open, which would end the walk
        elif gm.dialog:
            self._one_of({self._control: 14, self._key: 2, self._answer: 3})
        elif gm.window.modes.mode.name == "Play" and self.luck.random() < 0.3:
            self._go_on()
        else:
            on_map = {self._click: 22, self._drag: 14, self._double_click: 2, self._hover: 3}
            self._one_of(
                on_map | {self._key: 18, self._tool: 8, self._mode: 3, self._command: 5, self._control: 25}
            )
        gm.settle()

    def close_all(self):
        self._rescue.stop()
        while shown := QApplication.activePopupWidget() or self.gm.dialog:
            shown.close()
            self.gm.settle()
        self.gm.window.host.end_drag()
        self.gm.view.setUpdatesEnabled(False)

    def _one_of(self, weights):
        self.luck.choices(list(weights), list(weights.values()))[0]()

    def _note(self, *words):
        self.trail.append(" ".join(map(str, words)))

    # The map

    def _place(self):
        """Mostly near the last place, the party or a site, so that things meet; now and then off the map."""
        luck, world, party = self.luck, self.gm.world, self.gm.session.party
        seen = self.gm.view.visible_rect()
        around = [
            (luck.uniform(seen.left(), seen.right()), luck.uniform(seen.top(), seen.bottom())),
            self._last,
        ]
        if world.sites:
            around.append(world.layout.centre(luck.choice(world.sites).at))
        if party and party.at and self.gm.window.modes.mode.name == "Play":
            around += [world.layout.centre(party.at)] * 4
        spread = luck.choice((0, 0.5, 1.5, 3)) * ACROSS
        self._last = tuple(round(each + luck.uniform(-spread, spread)) for each in luck.choice(around))
        return self._last

    def _click(self):
        place, button, keys = self._place(), self.luck.choice([LEFT] * 7 + [RIGHT]), self.luck.choice(HELD)
        self._note("click", place, button, keys)
        self.gm.click(place, button, keys)

    def _double_click(self):
        self._note("double click", place := self._place())
        self.gm.double_click(place)

    def _hover(self):
        self._note("move", place := self._place())
        self.gm.move(place)

    def _drag(self):
        places, keys = [self._place() for _ in range(self.luck.randint(2, 4))], self.luck.choice(HELD)
        self._note("drag", places, keys)
        self.gm.press(places[0], keys=keys)
        for place in places[1:]:
            self.gm.move(place, keys)
            if self.luck.random() < 0.06:
                self._one_of({self._key: 3, self._tool: 1, self._mode: 1})
        self.gm.release(places[-1], keys)

    # Keys and menus

    def _key(self):
        key, focus = self.luck.choice(KEYS), QApplication.focusWidget()
        if not (isinstance(focus, QToolButton) and focus.defaultAction() in self._shunned):
            self._note("key", key, "in", described(focus))
            self.gm.key(key)

    def _tool(self):
        tool = self.luck.choice(self.gm.window.modes.mode.tools)
        self._note("tool", tool.name)
        self.gm.view.setFocus()
        self.gm.key(tool.shortcut)

    def _mode(self):
        self._note("mode", key := self.luck.choice(("F1", "F2", "F3")))
        self.gm.key(key)

    def _command(self):
        command = self.luck.choice(self._commands)
        self._note("command", command.text)
        self.gm.window.menus.actions[command.text.replace("&", "")].trigger()

    def _pick_from_popup(self):
        if not (popup := QApplication.activePopupWidget()):
            return
        keys = ["Down"] * self.luck.randint(0, 6) + [self.luck.choice(("Return", "Return", "Esc"))]
        self._note("popup", [action.text() for action in popup.actions()], keys)
        for key in keys:
            QTest.keySequence(popup.focusWidget() or popup, QKeySequence(key))

    # Docks and dialogs

    def _go_on(self):
        """So that journeys get far enough to meet hazards, and to get lost."""
        onwards = ("Step", "Day", "All the way", "Roll", "Roll the rest", "Heal")
        if buttons := [button for button in self.gm.visible(QAbstractButton) if button.text() in onwards]:
            self._use(self.luck.choice(buttons))
        else:
            self._note("travel to", place := self._place())
            self.gm.view.setFocus()
            self.gm.key("G")
            self.gm.click(place)

    def _answer(self):
        self._note("answer", self.gm.dialog.windowTitle())
        if buttons := [button for box in self.gm.visible(QDialogButtonBox) for button in box.buttons()]:
            self._use(self.luck.choice(buttons + [b for b in buttons if b.isDefault()] * 2))
        else:
            self.gm.dialog.reject()

    def _control(self):
        controls = [
            widget
            for widget in self.gm.visible(QWidget)
            if isinstance(widget, CONTROLS)
            and widget.isEnabled()
            and not isinstance(widget, QHeaderView)
            and not (isinstance(widget, QToolButton) and widget.defaultAction())
        ]
        if controls:
            self._use(self.luck.choice(controls))

    @contextmanager
    def _dismissing(self):
        """Qt's own dialogs ask some things in a box that blocks until it is answered."""

        def dismiss():
            if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
                self._note("dismiss", repr(box.text()))
                box.done(0)

        timer = QTimer(interval=200, timeout=dismiss)
        timer.start()
        yield
        timer.stop()

    def _use(self, widget):
        luck = self.luck
        if isinstance(widget, QLineEdit | QPlainTextEdit):
            widget = widget.parent() if isinstance(widget.parent(), QAbstractSpinBox) else widget
            self._note("type", repr(text := luck.choice(WORDS)), "in", described(widget))
            widget.window().activateWindow()
            widget.setFocus()
            widget.selectAll()
            self.gm.settle()
            self.gm.type(text) if text else self.gm.key("Del")
            if luck.random() < 0.4:
                self.gm.key("Return")
        elif isinstance(widget, QComboBox):
            self._note("pick", index := luck.randrange(widget.count() or 1), "in", described(widget))
            widget.setFocus()
            widget.showPopup()
            widget.view().setCurrentIndex(widget.model().index(index, 0))
            QTest.keyClick(widget.view(), Qt.Key.Key_Return)
        else:
            target = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
            wide, high = max(target.width(), 1), max(target.height(), 1)
            at = QPoint(luck.randrange(wide), luck.randrange(luck.choice((high, min(high, 80)))))
            at = QPoint(8, high // 2) if isinstance(widget, QAbstractButton) else at
            self._note("press", described(widget), at.toTuple())
            with self._dismissing():
                QTest.mouseClick(target, LEFT, pos=at)
            if target is not widget and luck.random() < 0.4:
                QTest.mouseDClick(target, LEFT, pos=at)


def described(widget):
    text = widget.text() if isinstance(widget, QAbstractButton) else widget and widget.accessibleName()
    return f"{type(widget).__name__} {text!r}"
