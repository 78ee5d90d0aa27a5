"""Saves a folder of notes. A file that Hexdesk did not write, or that was edited since, is the GM's own."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from hexdesk.errors import BadInput
from hexdesk.files.progress import Progress
from hexdesk.files.size_limits import read_limited
from hexdesk.files.storage.atomic import real_path, write_atomically

_MANIFEST = ".hexdesk-export.json"
_NAMES_LISTED = 3


class _Manifest(msgspec.Struct):
    """What earlier exports wrote."""

    has_secrets: bool = False
    files: dict[str, list[str]] = {}  # the hashes that each path may have


def is_exported_folder(folder: Path) -> bool:
    return os.path.isfile(folder / _MANIFEST)  # noqa: PTH113 (`is_file` may raise)


def save_folder(
    folder: Path, files: dict[str, bytes], has_secrets: bool, force: bool, progress: Progress
) -> None:
    """Updates an earlier export, and removes its notes that are no longer wanted. `force` replaces edits."""
    try:
        if folder.exists() and not folder.is_dir():
            raise BadInput(f"{folder} is a file. A folder of notes needs another name.")
        folder = real_path(folder)
        old, new = _read_manifest(folder), {path: _hash(content) for path, content in files.items()}
        if old.has_secrets and not has_secrets:
            raise BadInput(f"{folder.name} holds the GM’s edition. Export the players’ to another folder.")
        present = {path: found for path in {*old.files, *new} if (found := _hash_of(folder, path))}
        own = {
            path for path, found in present.items() if found not in (*old.files.get(path, ()), new.get(path))
        }
        if not force:
            _refuse_to_replace(folder, sorted(own.intersection(new)))
        if has_secrets and old.files and not old.has_secrets:
            raise BadInput(f"{folder.name} holds the players’ edition. Export the GM’s to another folder.")
        folder.mkdir(exist_ok=True)
        # Until the end both versions count as ours, so that an interrupted export can be run again.
        both = {path: [found] for path, found in present.items() if path not in own}
        _write_manifest(
            folder, has_secrets, both | {path: [*both.get(path, ()), each] for path, each in new.items()}
        )
        # Removing comes first, as a renamed note may differ only in case, which some systems ignore.
        for path in present.keys() - new.keys() - own:
            (folder / path).unlink(missing_ok=True)
        for done, (path, content) in enumerate(files.items()):
            progress(done / len(files))
            file = folder / path
            if not file.exists():
                file.parent.mkdir(exist_ok=True)
                file.write_bytes(content)
            elif present.get(path) != new[path]:
                write_atomically(file, content)
        _write_manifest(folder, has_secrets, {path: [each] for path, each in new.items()})
    except OSError as error:
        raise BadInput(f"The notes could not be written to {folder}: {error.strerror}.") from error


def _refuse_to_replace(folder: Path, paths: list[str]) -> None:
    if paths:
        more = f" and {len(paths) - _NAMES_LISTED} more" if len(paths) > _NAMES_LISTED else ""
        raise BadInput(
            f"{folder.name} has notes that you wrote or edited: {', '.join(paths[:_NAMES_LISTED])}{more}. "
            "Nothing was changed. Export to another folder, or move those notes away first."
        )


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _hash_of(folder: Path, path: str) -> str:
    """Empty if there is no such file. A path in the manifest may have been tampered with."""
    file = folder / path
    if "\0" in path or folder not in file.parents or real_path(file) != file:
        raise BadInput(f"{path!r} leads out of {folder.name}, so nothing was written.")
    return _hash(read_limited(file)) if file.is_file() else ""


def _read_manifest(folder: Path) -> _Manifest:
    if _hash_of(folder, _MANIFEST):
        with suppress(msgspec.DecodeError, UnicodeError):
            return msgspec.json.decode(read_limited(folder / _MANIFEST), type=_Manifest)
    return _Manifest()


def _write_manifest(folder: Path, has_secrets: bool, files: dict[str, list[str]]) -> None:
    write_atomically(folder / _MANIFEST, msgspec.json.encode(_Manifest(has_secrets, files), order="sorted"))
