"""Shortcuts as this system has them. The code names keys as Windows and Linux do.

Qt calls the Mac's ⌘ "Ctrl", and its Control key "Meta".
"""

import re
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

DELETE_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)  # the second is what a Mac calls Delete

# The first pattern that fits gives a shortcut's place on a Mac.
_ON_A_MAC = (
    (r"Ctrl\+M", "Ctrl+Shift+M"),  # ⌘M minimises the window
    (r"F11", "Ctrl+Meta+F"),  # F11 shows the desktop
    (r"F12", "Meta+0; F12"),
    (r"Alt\+Left", "Ctrl+["),  # Option+Left moves by a word
    (r"Alt\+((?:Shift\+)?.)", r"Ctrl+Alt+\1"),  # Option and a letter types another letter
    # The F-keys set the brightness and the volume, unless Fn is held.
    (r"F(\d)", r"Meta+\1; F\1"),
    (r"Shift\+F(\d)", r"Meta+Alt+\1; Shift+F\1"),
    (r"Ctrl\+F(\d)", r"Ctrl+Meta+\1; Ctrl+F\1"),
)
_NAMED_IN_TEXT = re.compile(r"\b((Ctrl|Alt|Shift)\+)*(F\d\d?|(?<=\+)([A-Z0-9]|Home|Left))\b")


def key_sequences(shortcuts: str) -> list[QKeySequence]:
    """Several are separated by ";"."""
    listed = [each.strip() for each in shortcuts.split(";") if each.strip()]
    if sys.platform == "darwin":
        listed = [each for shortcut in listed for each in _on_a_mac(shortcut).split("; ")]
    return [QKeySequence(each) for each in listed]


def _on_a_mac(shortcut: str) -> str:
    for pattern, replacement in _ON_A_MAC:
        if found := re.fullmatch(pattern, shortcut):
            return found.expand(replacement)
    return shortcut


def keys_of(shortcuts: str) -> str:
    """The first of a command's shortcuts, as this system writes it."""
    sequences = key_sequences(shortcuts)
    return sequences[0].toString(QKeySequence.SequenceFormat.NativeText) if sequences else ""


def with_system_keys(hint: str) -> str:
    """One of our own hints, with each key that it names as this system has it."""
    if sys.platform != "darwin":
        return hint
    hint = _NAMED_IN_TEXT.sub(lambda found: keys_of(found[0]), hint)
    return re.sub(r"\bAlt\b", "⌥", re.sub(r"\bCtrl\b", "⌘", hint))
