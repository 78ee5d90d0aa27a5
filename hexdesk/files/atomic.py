"""Writing that is all or nothing, even if the power fails."""

import os
import secrets
import shutil
from pathlib import Path

from hexdesk.errors import BadInput


def write_atomically(file: Path, data: bytes) -> None:
    target = file.resolve()  # so that a symlink stays one
    draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(0, "The file is read-only")
        try:
            with draft.open("xb") as stream:
                if target.exists():
                    shutil.copymode(target, draft)
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        _sync_folder(target.parent)
    except OSError as error:
        raise BadInput(f"{file} could not be saved: {error.strerror}.") from error


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":  # Windows cannot open a folder, and needs no such step
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
