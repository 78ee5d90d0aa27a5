"""Callbacks by which the caller of a long computation can pause or cancel it."""

from collections.abc import Callable
from concurrent.futures import CancelledError

# Called now and then with the number of hexes that the work spans. It may wait, or raise to end the work.
Checkpoint = Callable[[int], None]
StillNeeded = Callable[[], bool]  # False once nobody is waiting for the result
MAX_QUICK_HEXES = 150_000  # hexes that can be searched within a frame


class SearchTooLarge(Exception):
    """The search is too large to run on the window's thread without a visible delay."""


def never_cancel(hexes: int) -> None:
    """A checkpoint that always lets the work go on."""
    return


def refuse_large_search(hexes: int) -> None:
    """A checkpoint that raises if the work cannot be done within a frame."""
    if hexes > MAX_QUICK_HEXES:
        raise SearchTooLarge


def cancel_unless(still_needed: StillNeeded) -> Checkpoint:
    """A checkpoint that raises `CancelledError` once the result is no longer needed."""

    def checkpoint(hexes: int) -> None:
        if not still_needed():
            raise CancelledError

    return checkpoint
