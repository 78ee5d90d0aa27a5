"""Stops typed text from triggering single-key shortcuts, by sending it to a field."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from hexdesk.grid import Hex
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.mode import TextField
from hexdesk.ui.core.tool import Pointer, Tool
from hexdesk.ui.shell.keyboard_cursor import KeyboardCursor
from hexdesk.ui.shell.keystrokes import BACKSPACE, Keystrokes
from hexdesk.ui.shell.mode_switch import ModeSwitch
from hexdesk.ui.shell.stray_text_box import StrayTextBox
from hexdesk.ui.shell.tool_host import MODIFIER_KEYS, ToolHost

_Modifier = Qt.KeyboardModifier
_COMMAND_MODIFIERS = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier


def _is_field(widget: QWidget) -> bool:
    if isinstance(widget, QComboBox):
        return widget.isEditable()
    return isinstance(widget, QLineEdit | QPlainTextEdit | QAbstractSpinBox)


class TypingGuard(QObject):
    """An event filter that tells typed text from the tools' shortcuts.

    A tool's letter works at once. If the next keys show that it began a word, the earlier tool is restored.
    The text then goes to the field that the mode offers, so that Space, Backspace and Enter are harmless too.
    """

    # The work is done in a slot, since an exception that passes through an event filter can crash PySide.
    _typed = Signal()

    def __init__(
        self, window: QWidget, view: MapView, modes: ModeSwitch, host: ToolHost, cursor: KeyboardCursor
    ) -> None:
        super().__init__(window)
        self._window, self._view, self._modes, self._host, self._cursor = window, view, modes, host, cursor
        self._keys = Keystrokes()
        self._box = StrayTextBox(view)
        self._tool: Tool | None = None  # as it was before the run's first key
        self._field: TextField | None = None  # likewise
        self._tool_at_first_key: Tool | None = None  # like `_tool`, but no pause or mouse move resets it
        self._receiver: QWidget | None = None  # the widget that must not get the key now on its way
        self._pointed_at: Hex | None = None
        self._typed.connect(self._send_text_to_field)
        # Qt offers each key to the focused widget and its parents before it looks for a shortcut.
        window.installEventFilter(self)
        view.pressed.connect(self.forget)
        host.pointed.connect(self._on_pointer_moved)

    def forget(self) -> None:
        """Treats the keys so far as shortcuts."""
        self._keys.clear()
        self._tool_at_first_key = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if watched is self._window and event.type() == QEvent.Type.ShortcutOverride:
            self._receiver = None
            focused = QApplication.focusWidget() or self._window
            if self._is_text(event, focused):
                self._receiver = focused
                focused.installEventFilter(self)
                event.accept()
                return True
        elif watched is self._receiver and event.type() == QEvent.Type.KeyPress:
            self._receiver = None
            if watched is not self._window:
                watched.removeEventFilter(self)
            self._typed.emit()
            return True
        return False

    def _is_text(self, event: QKeyEvent, focused: QWidget) -> bool:
        if event.isAutoRepeat() or event.key() in MODIFIER_KEYS:
            return False
        character = BACKSPACE if event.key() == Qt.Key.Key_Backspace else event.text()
        edits_text = character == BACKSPACE or (character != "" and character.isprintable())
        if _is_field(focused) or not edits_text or event.modifiers() & _COMMAND_MODIFIERS:
            self.forget()
            return False
        mode = self._modes.mode
        if character.isdecimal() and (number_field := mode.number_field()):
            self._tool, self._field, self._keys.text = None, number_field, character
            return True
        if self._keys.begins_run(event.timestamp()):
            self._tool = self._host.tool
            if self._tool and self._tool.dropped_by_text and self._tool_at_first_key in mode.tools:
                self._tool = self._tool_at_first_key
            self._tool_at_first_key = self._tool
            self._field = mode.text_field(self._tool) if mode.text_field and self._tool else None
        clicks = self._cursor.clicks_with(event) if focused is self._view else character == " "
        shortcuts = [tool.shortcut for tool in mode.tools]
        if self._keys.add(character, event.timestamp(), shortcuts, clicks):
            return True
        if clicks:
            self.forget()
        # No shortcut is a capital letter.
        return character.isalpha() and _Modifier.ShiftModifier in event.modifiers()

    def _send_text_to_field(self) -> None:
        text = self._keys.text.lstrip()
        self.forget()
        if self._tool:
            self._modes.use(self._tool)
        field = self._field or self._box.open_with
        field(text)

    def _on_pointer_moved(self, pointer: Pointer | None) -> None:
        """Moving the mouse to another hex ends a run of keys."""
        at = pointer.hex if pointer else None
        if at != self._pointed_at:
            self._pointed_at = at
            self._keys.clear()
