"""A monkey test: random clicks, drags and typing on whatever is visible."""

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

MODIFIERS = [NO_KEYS] * 6 + [Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier]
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
EXCLUDED_MENUS = ("File", "Help")


class Walker:
    """A source of random input for the window, one event for each `step`."""

    def __init__(self, gm, seed):
        self.gm, self.rng = gm, random.Random(seed)
        self.log = []  # what it has done, in words
        self._last = (0.0, 0.0)
        # A button's own menu runs an event loop until something is picked, so a timer has to do the picking.
        self._popup_timer = QTimer(gm.window, interval=200)
        self._popup_timer.timeout.connect(self._pick_from_popup)
        menus = gm.window.menus
        self._commands = [command for command in menus.commands if command.menu not in EXCLUDED_MENUS]
        self._excluded_actions = {
            action for name in EXCLUDED_MENUS if name in menus.menus for action in menus.menus[name].actions()
        }

    def step(self):
        gm = self.gm
        # Painting the map after every event would take most of the time.
        gm.view.setUpdatesEnabled(self.rng.random() < 0.15)
        self._popup_timer.start()
        if QApplication.activePopupWidget():
            self._pick_from_popup()
        elif isinstance(gm.dialog, QFileDialog | QColorDialog):
            gm.dialog.reject()
        elif gm.dialog and any("Don’t save" in each.text() for each in gm.visible(QAbstractButton)):
            gm.dialog.reject()  # Search reaches Quit and Open, which would end the walk
        elif gm.dialog:
            self._run_one_of({self._control: 14, self._key: 2, self._answer: 3})
        elif gm.window.modes.mode.name == "Play" and self.rng.random() < 0.3:
            self._travel_on()
        else:
            on_map = {self._click: 22, self._drag: 14, self._double_click: 2, self._hover: 3}
            self._run_one_of(
                on_map | {self._key: 18, self._tool: 8, self._mode: 3, self._command: 5, self._control: 25}
            )
        gm.settle()

    def close_all(self):
        self._popup_timer.stop()
        while shown := QApplication.activePopupWidget() or self.gm.dialog:
            if shown is self.gm.dialog:
                shown.reject()  # closing an edited one would ask about its changes, again and again
            else:
                shown.close()
            self.gm.settle()
        self.gm.window.tool_host.end_drag()
        self.gm.view.setUpdatesEnabled(False)

    def _run_one_of(self, weights):
        (action,) = self.rng.choices(list(weights), list(weights.values()))
        action()

    def _log(self, *words):
        self.log.append(" ".join(map(str, words)))

    # The map

    def _random_place(self):
        """Mostly near the last place, the party or a site, so that things meet; now and then off the map."""
        rng, hex_map, party = self.rng, self.gm.hex_map, self.gm.session.party
        seen = self.gm.view.visible_rect()
        around = [
            (rng.uniform(seen.left(), seen.right()), rng.uniform(seen.top(), seen.bottom())),
            self._last,
        ]
        if hex_map.sites:
            around.append(hex_map.layout.centre(rng.choice(hex_map.sites).at))
        if party and party.at and self.gm.window.modes.mode.name == "Play":
            around += [hex_map.layout.centre(party.at)] * 4
        spread = rng.choice((0, 0.5, 1.5, 3)) * ACROSS
        self._last = tuple(round(each + rng.uniform(-spread, spread)) for each in rng.choice(around))
        return self._last

    def _click(self):
        place, button, keys = (
            self._random_place(),
            self.rng.choice([LEFT] * 7 + [RIGHT]),
            self.rng.choice(MODIFIERS),
        )
        self._log("click", place, button, keys)
        self.gm.click(place, button, keys)

    def _double_click(self):
        place = self._random_place()
        self._log("double click", place)
        self.gm.double_click(place)

    def _hover(self):
        place = self._random_place()
        self._log("move", place)
        self.gm.move(place)

    def _drag(self):
        places, keys = (
            [self._random_place() for _ in range(self.rng.randint(2, 4))],
            self.rng.choice(MODIFIERS),
        )
        self._log("drag", places, keys)
        self.gm.press(places[0], keys=keys)
        for place in places[1:]:
            self.gm.move(place, keys)
            if self.rng.random() < 0.06:
                self._run_one_of({self._key: 3, self._tool: 1, self._mode: 1})
        self.gm.release(places[-1], keys)

    # Keys and menus

    def _key(self):
        key, focus = self.rng.choice(KEYS), QApplication.focusWidget()
        if not (isinstance(focus, QToolButton) and focus.defaultAction() in self._excluded_actions):
            self._log("key", key, "in", describe(focus))
            self.gm.key(key)

    def _tool(self):
        tool = self.rng.choice(self.gm.window.modes.mode.tools)
        self._log("tool", tool.name)
        self.gm.view.setFocus()
        self.gm.key(tool.shortcut)

    def _mode(self):
        key = self.rng.choice(("F1", "F2", "F3"))
        self._log("mode", key)
        self.gm.key(key)

    def _command(self):
        command = self.rng.choice(self._commands)
        self._log("command", command.text)
        self.gm.window.menus.actions[command.text.replace("&", "")].trigger()

    def _pick_from_popup(self):
        if not (popup := QApplication.activePopupWidget()):
            return
        keys = ["Down"] * self.rng.randint(0, 6) + [self.rng.choice(("Return", "Return", "Esc"))]
        self._log("popup", [action.text() for action in popup.actions()], keys)
        for key in keys:
            QTest.keySequence(popup.focusWidget() or popup, QKeySequence(key))

    # Docks and dialogs

    def _travel_on(self):
        """So that journeys get far enough to meet hazards, and to get lost."""
        onwards = ("Step", "Day", "All the way", "Roll", "Roll the rest", "Heal")
        if buttons := [button for button in self.gm.visible(QAbstractButton) if button.text() in onwards]:
            self._use(self.rng.choice(buttons))
        else:
            place = self._random_place()
            self._log("travel to", place)
            self.gm.view.setFocus()
            self.gm.key("G")
            self.gm.click(place)

    def _answer(self):
        self._log("answer", self.gm.dialog.windowTitle())
        if buttons := [button for box in self.gm.visible(QDialogButtonBox) for button in box.buttons()]:
            self._use(self.rng.choice(buttons + [b for b in buttons if b.isDefault()] * 2))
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
            self._use(self.rng.choice(controls))

    @contextmanager
    def _dismissing_message_boxes(self):
        """Qt's own dialogs ask some things in a box that blocks until it is answered."""

        def dismiss():
            if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
                self._log("dismiss", repr(box.text()))
                box.done(0)

        timer = QTimer(interval=200, timeout=dismiss)
        timer.start()
        yield
        timer.stop()

    def _use(self, widget):
        rng = self.rng
        if isinstance(widget, QLineEdit | QPlainTextEdit):
            widget = widget.parent() if isinstance(widget.parent(), QAbstractSpinBox) else widget
            text = rng.choice(WORDS)
            self._log("type", repr(text), "in", describe(widget))
            widget.window().activateWindow()
            widget.setFocus()
            widget.selectAll()
            self.gm.settle()
            if text:
                self.gm.type(text)
            else:
                self.gm.key("Del")
            if rng.random() < 0.4:
                self.gm.key("Return")
        elif isinstance(widget, QComboBox):
            index = rng.randrange(widget.count() or 1)
            self._log("pick", index, "in", describe(widget))
            widget.setFocus()
            widget.showPopup()
            widget.view().setCurrentIndex(widget.model().index(index, 0))
            QTest.keyClick(widget.view(), Qt.Key.Key_Return)
        else:
            target = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
            width, height = max(target.width(), 1), max(target.height(), 1)
            at = QPoint(rng.randrange(width), rng.randrange(rng.choice((height, min(height, 80)))))
            if isinstance(widget, QAbstractButton):
                at = QPoint(8, height // 2)
            self._log("press", describe(widget), at.toTuple())
            with self._dismissing_message_boxes():
                QTest.mouseClick(target, LEFT, pos=at)
            if target is not widget and rng.random() < 0.4:
                QTest.mouseDClick(target, LEFT, pos=at)


def describe(widget):
    if widget is None:
        return "nothing"
    text = widget.text() if isinstance(widget, QAbstractButton) else widget.accessibleName()
    return f"{type(widget).__name__} {text!r}"
