"""Atomic file writes (write a temporary file, sync it, rename it), which survive a power failure."""

import errno
import glob
import os
import secrets
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from hexdesk.errors import BadInput

_STALE_AFTER = 3600  # seconds; a younger one may belong to a save that is still under way
_WAITS_FOR_OTHERS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # seconds
_CANNOT_SYNC_FOLDERS = (errno.EINVAL, errno.ENOTSUP, errno.EACCES)  # as on some network drives


def real_path(file: Path) -> Path:
    """The path with every symlink resolved. Unlike `Path.resolve`, it does not raise on a loop of links."""
    return Path(os.path.realpath(file))


def write_atomically(file: Path, data: bytes, last_check: Callable[[], object] | None = None) -> None:
    """Replaces a file's content. `last_check` runs just before the rename, and may raise to prevent it."""
    target = real_path(file)  # so that a symlink stays one
    temp_file = target  # a root folder has no name to change, and is refused below
    if target.name:
        temp_file = target.with_name(f"{_temp_prefix(target)}{secrets.token_hex(4)}.tmp")
    try:
        old = _check_replaceable(target)
        try:
            with temp_file.open("xb") as stream:
                if old:
                    _copy_permissions(old, temp_file)
                stream.write(data)
                stream.flush()
                _sync_file(stream.fileno())
            _replace(temp_file, target, last_check)
        except BaseException:
            with suppress(OSError):
                temp_file.unlink()
            raise
        _sync_folder(target.parent)
    except OSError as error:
        raise BadInput(f"{file} could not be saved: {error.strerror}.") from error


def _sync_file(handle: int) -> None:
    if sys.platform == "darwin":  # its `fsync` leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # not every file system can do more
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _replace(temp_file: Path, target: Path, last_check: Callable[[], object] | None) -> None:
    """Windows refuses while a virus scanner or a sync tool has either file open, which soon passes."""
    waits = list(_WAITS_FOR_OTHERS)
    while True:
        if last_check:
            last_check()
        try:
            temp_file.replace(target)
            return
        except PermissionError:
            if sys.platform != "win32":
                raise
        if not waits:
            raise OSError(0, "Another program has it open")
        time.sleep(waits.pop(0))


def remove_stale_temp_files(file: Path) -> None:
    """Deletes the temporary files that interrupted saves left beside a file."""
    target = real_path(file)
    with suppress(OSError):
        pattern = f"{glob.escape(_temp_prefix(target))}{'[0-9a-f]' * 8}.tmp"
        for temp_file in target.parent.glob(pattern):
            if time.time() - temp_file.stat().st_mtime > _STALE_AFTER:
                temp_file.unlink()


def _temp_prefix(target: Path) -> str:
    return f".{target.name[:50]}."  # short enough for a name's 255 bytes in any script


def _check_replaceable(target: Path) -> os.stat_result | None:
    """The status of the file to be replaced, or None if there is none. Raises if it must not be replaced."""
    try:
        old = target.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(old.st_mode):
        raise OSError(0, "It is a folder or a device, not a file")
    if not old.st_mode & 0o222 or not os.access(target, os.W_OK):
        raise OSError(0, "The file is read-only")
    return old


def _copy_permissions(old: os.stat_result, temp_file: Path) -> None:
    if os.name == "posix":
        for owner in (old.st_uid, -1):  # anyone may keep a shared group, and only root another's ownership
            with suppress(OSError):
                os.chown(temp_file, owner, old.st_gid)
                break
    if temp_file.stat().st_mode != old.st_mode:  # memory sticks refuse even a change that changes nothing
        temp_file.chmod(stat.S_IMODE(old.st_mode))


def _sync_folder(folder: Path) -> None:
    if os.name != "posix":  # Windows cannot open a folder, and needs no such step
        return
    try:
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
    except OSError as error:
        if error.errno not in _CANNOT_SYNC_FOLDERS:
            raise
