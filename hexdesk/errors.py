"""The errors whose messages are written for the GM."""


class HexdeskError(Exception):
    """An error whose message names the cause in plain words, and is shown to the GM as it is."""


class BadInput(HexdeskError):
    """A file or an argument is wrong."""


class Refused(HexdeskError):
    """The rules or the map do not allow what was asked; nothing has changed."""
