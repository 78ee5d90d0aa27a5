"""Tells the start of typed text from single-key shortcuts."""

from collections.abc import Collection

_QUICK_MS = 300  # nobody changes their mind about a tool this fast
_PAUSE_MS = 1500  # a longer gap begins a new run of keys

BACKSPACE = "\b"


class Keystrokes:
    """A run of characters that were typed while no text field had the focus."""

    def __init__(self) -> None:
        self.text = ""
        self._last_at = 0

    def clear(self) -> None:
        self.text = ""

    def begins_run(self, at: int) -> bool:
        """Whether a key pressed at this time, in milliseconds, starts a new run."""
        return not self.text or not 0 <= at - self._last_at <= _PAUSE_MS

    def add(self, character: str, at: int, shortcuts: Collection[str], clicks: bool = False) -> bool:
        """Adds a character, and returns whether the run is now known to be text.

        `at` is in milliseconds, `shortcuts` are the tools' letters in capitals, and `clicks` says that this
        key would press a button or click the map, as Space can.
        """
        if self.begins_run(at):
            self.clear()
        earlier = [letter.upper() for letter in self.text if letter.isalpha()]
        after_digit = any(key.isdecimal() for key in self.text)
        quick = at - self._last_at < _QUICK_MS
        self._last_at = at
        self.text = self.text[:-1] if character == BACKSPACE else self.text + character
        if clicks and after_digit:
            return True
        if not earlier:
            return False
        if character.isalpha():
            return quick or len(earlier) > 1 or character.upper() not in shortcuts
        if clicks:
            return quick or len(earlier) > 1 or earlier[0] not in shortcuts
        return character == BACKSPACE
