"""Progress callbacks for long work, such as an import or an export."""

from collections.abc import Callable

# Called with the share of the work that is done, from 0 to 1. It raises CancelledError to stop the work.
Progress = Callable[[float], object]


def ignore_progress(share: float) -> None:
    """A progress callback that does nothing."""


def sub_progress(progress: Progress, start: float, end: float) -> Progress:
    """The callback for one step, which covers the whole work's progress from `start` to `end`."""
    return lambda share: progress(start + (end - start) * share)
