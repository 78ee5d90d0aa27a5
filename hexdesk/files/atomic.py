"""Writing that is all or nothing, even if the power fails."""

import errno
import glob
import os
import secrets
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from hexdesk.errors import BadInput

_DRAFT_LIFE = 3600  # seconds; a younger one may belong to a save that is still under way
_CANNOT_SYNC_FOLDERS = (errno.EINVAL, errno.ENOTSUP, errno.EACCES)  # as on some network drives


def real(file: Path) -> Path:
    """Where a path leads. Unlike `resolve`, it does not raise on links that go round."""
    return Path(os.path.realpath(file))


def write_atomically(file: Path, data: bytes, last_check: Callable[[], object] | None = None) -> None:
    """`last_check` runs just before the old file is replaced, and may raise to keep it."""
    target = real(file)  # so that a symlink stays one
    draft = target.with_name(f"{_draft_prefix(target)}{secrets.token_hex(4)}.tmp") if target.name else target
    try:
        old = _replaceable(target)
        try:
            with draft.open("xb") as stream:
                if old:
                    _copy_permissions(old, draft)
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if last_check:
                last_check()
            draft.replace(target)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise
        _sync_folder(target.parent)
    except OSError as error:
        raise BadInput(f"{file} could not be saved: {error.strerror}.") from error


def remove_old_drafts(file: Path) -> None:
    """Clears away what killed saves left beside a file."""
    target = real(file)
    with suppress(OSError):
        for draft in target.parent.glob(f"{glob.escape(_draft_prefix(target))}{'[0-9a-f]' * 8}.tmp"):
            if time.time() - draft.stat().st_mtime > _DRAFT_LIFE:
                draft.unlink()


def _draft_prefix(target: Path) -> str:
    return f".{target.name[:50]}."  # short enough for a name's 255 bytes in any script


def _replaceable(target: Path) -> os.stat_result | None:
    try:
        old = target.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(old.st_mode):
        raise OSError(0, "It is a folder or a device, not a file")
    if not old.st_mode & 0o222 or not os.access(target, os.W_OK):
        raise OSError(0, "The file is read-only")
    return old


def _copy_permissions(old: os.stat_result, draft: Path) -> None:
    if os.name == "posix":
        for owner in (old.st_uid, -1):  # anyone may keep a shared group, and only root another's ownership
            with suppress(OSError):
                os.chown(draft, owner, old.st_gid)
                break
    if draft.stat().st_mode != old.st_mode:  # memory sticks refuse even a change that changes nothing
        draft.chmod(stat.S_IMODE(old.st_mode))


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
