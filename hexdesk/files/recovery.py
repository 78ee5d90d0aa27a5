"""Unsaved work, kept away from the campaign's own file: one folder for each spell of editing."""

import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple, Self
from urllib.parse import quote, unquote

import msgspec

from hexdesk.errors import BadInput
from hexdesk.files.assets import assets_folder, copy_assets
from hexdesk.files.atomic import write_atomically
from hexdesk.files.backups import Backup, backups_in, keep
from hexdesk.files.format import SUFFIX
from hexdesk.files.home import data_folder, make_private
from hexdesk.files.text import dumps
from hexdesk.model.campaign import Campaign

# Only the "unsaved" is offered at the next start, and only the last three are ever cleared away.
Fate = Literal["unsaved", "declined", "given up", "recovered", "cancelled"]
MOST_SPENT = 10
_SNAPSHOT_EVERY = timedelta(minutes=5)


class Work(NamedTuple):
    campaign: Campaign
    file: Path | None
    seen: str  # the fingerprint of the file that the work began from
    images: Path
    typed: str = ""  # text from an open editor that the campaign could not take


class About(msgspec.Struct, frozen=True):
    name: str = ""
    path: str = ""  # quoted, since a path need not be valid text
    seen: str = ""
    fate: Fate = "unsaved"

    @property
    def file(self) -> Path | None:
        return Path(unquote(self.path, errors="surrogateescape")) if self.path else None


@dataclass(frozen=True)
class Recovery:
    folder: Path

    @classmethod
    def new(cls) -> Self:
        return cls(data_folder() / "recovery" / f"{datetime.now():%Y-%m-%d_%H.%M.%S}-{secrets.token_hex(3)}")

    @property
    def file(self) -> Path:
        return self.folder / f"campaign{SUFFIX}"

    @property
    def images(self) -> Path:
        return assets_folder(self.file)

    @property
    def about(self) -> About:
        """Without its note, the work is still offered, as an untitled campaign."""
        try:
            return msgspec.json.decode((self.folder / "about.json").read_bytes(), type=About)
        except (OSError, ValueError):
            return About()

    @property
    def typed(self) -> str:
        try:
            return (self.folder / "typed.txt").read_text("utf-8", "replace")
        except OSError:
            return ""

    @property
    def earlier(self) -> list[Backup]:
        """In case the latest state holds the damage."""
        return backups_in(self.folder / "earlier")

    def write(self, work: Work, fate: Fate = "unsaved") -> None:
        make_private(self.folder)
        if not work.file:
            copy_assets(work.images, self.images)
        with suppress(OSError, BadInput):
            self._keep_snapshot()
        name = work.campaign.name.encode(errors="replace").decode()
        self._note(About(name, quote(str(work.file or ""), errors="surrogateescape"), work.seen, fate))
        if work.typed != self.typed:
            write_atomically(self.folder / "typed.txt", work.typed.encode(errors="replace"))
        write_atomically(self.file, dumps(work.campaign))

    def mark(self, fate: Fate) -> None:
        self._note(msgspec.structs.replace(self.about, fate=fate))
        self._clear_old(("given up", "recovered"))

    def write_cancelled(self, work: Work) -> None:
        """These are counted apart, so that cancelling a few editors pushes out no larger work."""
        self.write(work, "cancelled")
        self._clear_old(("cancelled",))

    def delete(self) -> None:
        with suppress(OSError):
            self.file.unlink()  # first, so that a folder that is half gone is not offered
        shutil.rmtree(self.folder, ignore_errors=True)

    def _clear_old(self, fates: tuple[Fate, ...]) -> None:
        spent = [each for _, each in recoveries(self.folder.parent) if each.about.fate in fates]
        for old in spent[MOST_SPENT:]:
            if old != self:
                old.delete()

    def _keep_snapshot(self) -> None:
        earlier, written = self.earlier, _modified(self.file)
        last = earlier[0].time if earlier else _modified(self.folder / "about.json")
        if datetime.now() - last >= _SNAPSHOT_EVERY:
            keep(self.folder / "earlier", self.file.read_bytes(), written)

    def _note(self, about: About) -> None:
        note = self.folder / "about.json"
        if about != self.about or not note.exists():
            write_atomically(note, msgspec.json.encode(about))


def recoveries(folder: Path | None = None) -> list[tuple[datetime, Recovery]]:
    """Each with the time of its latest state, newest first."""
    found = []
    with suppress(OSError):
        for recovery in map(Recovery, (folder or data_folder() / "recovery").iterdir()):
            with suppress(OSError):
                found.append((_modified(recovery.file), recovery))
    return sorted(found, key=lambda each: each[0], reverse=True)


def _modified(file: Path) -> datetime:
    return datetime.fromtimestamp(file.stat().st_mtime)
