"""How long work, such as an import or an export, says how far it has come."""

from collections.abc import Callable

# Told the share of the work that is done. It raises CancelledError to stop it.
Progress = Callable[[float], object]


def unwatched(share: float) -> None:
    """The progress of work that nobody follows."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """For a step that takes the whole from the share `start` to `end`."""
    return lambda share: progress(start + (end - start) * share)
