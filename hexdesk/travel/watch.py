"""How whoever asks for long work keeps a hand on it."""

from collections.abc import Callable
from concurrent.futures import CancelledError

# Called now and then with the number of hexes that the work spans. It may wait, or raise to end the work.
Watch = Callable[[int], None]
Wanted = Callable[[], bool]
QUICK = 150_000  # hexes that can be searched within a frame


class TooVast(Exception):
    """The search would hold up the window."""


def freely(hexes: int) -> None:
    return


def if_quick(hexes: int) -> None:
    if hexes > QUICK:
        raise TooVast


def as_long_as(wanted: Wanted) -> Watch:
    def watch(hexes: int) -> None:
        if not wanted():
            raise CancelledError

    return watch
