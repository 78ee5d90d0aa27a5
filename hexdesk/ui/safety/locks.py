"""Locks that tell copies of Hexdesk of each other. One whose process has died clears itself."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from hexdesk.errors import BadInput
from hexdesk.files.home import data_folder, label_of, make_private


class Lock:
    """It lives in the data folder, so that no cloud service carries it to another computer."""

    def __init__(self, subject: Path) -> None:
        self.subject = subject
        self._folder = data_folder() / "locks"
        self._file = QLockFile(str(self._folder / f"{label_of(subject)}.lock"))
        self._file.setStaleLockTime(0)

    def take(self) -> bool:
        """False only if someone else has it: a lock that cannot be written stops no work."""
        if self._file.isLocked():
            return True
        with suppress(BadInput):
            make_private(self._folder)
        return self._file.tryLock(0) or self._file.error() != QLockFile.LockError.LockFailedError

    def release(self) -> None:
        self._file.unlock()


def in_use(subject: Path) -> bool:
    lock = Lock(subject)
    free = lock.take()
    lock.release()
    return not free
