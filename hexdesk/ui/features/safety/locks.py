"""Lock files, by which running copies of Hexdesk detect each other. A dead process's lock is ignored."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from hexdesk.errors import BadInput
from hexdesk.files.storage.app_dirs import data_folder, folder_name_for, make_private_folder


class Lock:
    """A lock on a file or folder. It is kept in the data folder, so that no cloud service syncs it."""

    def __init__(self, subject: Path) -> None:
        self.subject = subject
        self._folder = data_folder() / "locks"
        self._file = QLockFile(str(self._folder / f"{folder_name_for(subject)}.lock"))
        self._file.setStaleLockTime(0)

    def take(self) -> bool:
        """Returns False only if the lock is held elsewhere: one that cannot be written must not stop work."""
        if self._file.isLocked():
            return True
        with suppress(BadInput):
            make_private_folder(self._folder)
        return self._file.tryLock(0) or self._file.error() != QLockFile.LockError.LockFailedError

    def release(self) -> None:
        self._file.unlock()


def in_use(subject: Path) -> bool:
    """Whether any `Lock`, in this process or another, is held on the path."""
    lock = Lock(subject)
    free = lock.take()
    lock.release()
    return not free
