"""The files of a folder of notes. Nothing outside the folder is ever opened."""

import json
import os
import posixpath
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from hexdesk.errors import BadInput
from hexdesk.files.importers.common import markdown
from hexdesk.files.importers.common.limits import check_json_parts, reporting_damage
from hexdesk.files.importers.common.map_draft import ImportReport
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.common.text_decoding import (
    detect_encoding,
    is_unicode,
    read_text,
    without_surrogates,
)
from hexdesk.files.importers.notes.note import Note, parse_note, split_front_matter
from hexdesk.files.notes_folder import MAPS_FILE, RECORD
from hexdesk.files.progress import Progress
from hexdesk.files.size_limits import read_bytes
from hexdesk.model.assets import hashed_name, is_damaged, links_to_files

MAX_FILES, MAX_NOTES = 100_000, 30_000
LARGEST_NOTE, MAX_TEXT, MAX_PICTURE_BYTES = 5 * 2**20, 50 * 2**20, 2 * 2**30
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".svg")
_TEMPLATE_FOLDER = re.compile(r"[\W\d_]*(templates?|templater|vorlagen|modèles|modelos|plantillas)", re.I)
_TEMPLATE_FIELD = re.compile(
    r"<%[^\n]{0,200}%>|<%\*|\{\{(?:title|date|time|name|value|x|y)(?::[^{}\n]{0,40})?\}\}", re.I
)


class Vault:
    """A folder of notes, or one note on its own."""

    def __init__(self, source: SourceFile, encoding: str, report: ImportReport, progress: Progress) -> None:
        self.report, self._encoding = report, encoding
        self.root = source.path if source.is_folder else None
        self.pictures: dict[str, Path] = {}  # those in use, by the name that each has as an asset
        self.notes: dict[PurePosixPath, Note] = {}
        self._sizes = dict(self._walk(source.path)) if self.root else {}
        self._assets: dict[PurePosixPath, str] = {}
        self._picture_bytes = 0
        if not self.root:
            self._add_note(PurePosixPath(source.path.name), source.text)
        else:
            self._read_notes(self.root, progress)
        self._by_ending: dict[str, PurePosixPath] = {}
        # Of the files whose paths end alike, a link means the one nearest the top.
        for path in sorted({*self._sizes, *self.notes}, key=lambda path: (len(path.parts), path)):
            for start in range(len(path.parts)):
                self._by_ending.setdefault(_folded("/".join(path.parts[start:])), path)

    def find(self, address: str, beside: PurePosixPath) -> PurePosixPath | None:
        """The file that a link in the note `beside` means: one relative to it, or one whose path ends so."""
        relative = posixpath.normpath(f"{beside.parent}/{address}")
        for candidate in (relative, address.lstrip("/")):
            for suffix in (".md", ""):
                if found := self._by_ending.get(_folded(candidate + suffix)):
                    return found
        return None

    def note_at(self, address: str, beside: PurePosixPath) -> Note | None:
        path = self.find(address, beside)
        return self.notes.get(path) if path else None

    def asset(self, address: str, beside: PurePosixPath) -> str:
        """The name that a picture will have in the campaign. Empty, and reported, if it cannot be used."""
        path = self.find(address, beside)
        if not path or not self.root or path.suffix.lower() not in PICTURE_SUFFIXES:
            self.report.add("Pictures that are not in the folder", f"{address}, in {beside}")
            return ""
        if path not in self._assets:
            self._assets[path] = self._check_picture(self.root / path, path)
        return self._assets[path]

    def file(self, path: str) -> Path | None:
        """A file by its exact path, which may be in a hidden folder."""
        if not self.root:
            return None
        file = self.root / path
        is_inside = os.path.realpath(file) == str(Path(os.path.realpath(self.root)) / path)
        return file if is_inside and os.path.isfile(file) else None  # noqa: PTH113 (`is_file` may raise)

    def settings(self, path: str) -> dict[str, Any]:
        """A JSON file of Obsidian's or a plugin's. Empty if there is none."""
        if not (file := self.file(path)):
            return {}
        with reporting_damage(path, ValueError):
            text = read_bytes(file).decode("utf-8-sig")
            check_json_parts(text)
            found = json.loads(text, parse_int=str, parse_float=str)
        return found if isinstance(found, dict) else {}

    def report_unused_files(self) -> None:
        maps_file = PurePosixPath(MAPS_FILE)
        for path in self._sizes:
            is_exported_map = path.parent == maps_file.parent and maps_file in self._sizes
            if not (_is_note(path) or is_exported_map or path in self._assets):
                self.report.add("Other files, and pictures that no note shows", str(path))

    def _walk(self, root: Path) -> Iterator[tuple[PurePosixPath, int]]:
        """Each ordinary file and its size. Hidden folders hold settings and deleted notes."""
        folders, seen, real_root = [PurePosixPath()], 0, Path(os.path.realpath(root))
        while folders:
            folder = folders.pop()
            try:
                with os.scandir(root / folder) as items:
                    for item in items:
                        if (seen := seen + 1) > MAX_FILES:
                            raise BadInput(f"the folder holds more than {MAX_FILES:,} files.")
                        path = folder / item.name
                        if item.name.startswith(".") or item.name == "__MACOSX":
                            continue
                        if item.name != (printable := without_surrogates(item.name)):
                            self.report.add("Files that could not be read", f"{folder / printable}: its name")
                        elif item.is_file(follow_symlinks=False):
                            yield path, item.stat().st_size
                        # A junction, on Windows, is a link that passes for a folder.
                        elif item.is_dir() and Path(os.path.realpath(item)) == real_root / path:
                            folders.append(path)
                        else:
                            self.report.add(
                                "Links to other files or folders, which are not followed", str(path)
                            )
            except OSError as error:
                self.report.add("Files that could not be read", f"{folder}: {error.strerror}")

    def _read_notes(self, root: Path, progress: Progress) -> None:
        sizes = {path: size for path, size in sorted(self._sizes.items()) if _is_note(path)}
        if not sizes:
            raise BadInput("the folder holds no notes (.md files).")
        if len(sizes) > MAX_NOTES:
            raise BadInput(f"the folder holds more than {MAX_NOTES:,} notes. Import a folder inside it.")
        if sum(sizes.values()) > MAX_TEXT:
            raise BadInput(f"its notes are larger than {MAX_TEXT // 2**20} MB. Import a folder inside it.")
        for index, (path, size) in enumerate(sizes.items()):
            progress(index / len(sizes))
            if size > LARGEST_NOTE:
                raise BadInput(f"{path} is larger than {LARGEST_NOTE // 2**20} MB.")
            try:
                data = read_bytes(root / path)
                encoding = detect_encoding(data) if data else "utf-8"
                if not is_unicode(encoding):
                    encoding = self._encoding or encoding
                    self.report.add("Notes that are not Unicode", f"{path}, read as {encoding}")
                self._add_note(path, read_text(data, encoding))
            except BadInput as error:
                self.report.add("Files that could not be read", f"{path}: {error}")

    def _add_note(self, path: PurePosixPath, text: str) -> None:
        front_matter, body = split_front_matter(text)
        is_exported = re.search(f"^{RECORD}:", front_matter, re.MULTILINE)
        in_templates = any(map(_TEMPLATE_FOLDER.fullmatch, path.parent.parts))
        if self.root and not is_exported and (in_templates or _TEMPLATE_FIELD.search(text)):
            self.report.add("Templates", str(path))
        elif path.name.endswith(".excalidraw.md"):
            self.report.add("Drawings", str(path))
        else:
            self.notes[path] = parse_note(path, front_matter, body, self.report)

    def _check_picture(self, file: Path, path: PurePosixPath) -> str:
        self._picture_bytes += self._sizes[path]
        if self._picture_bytes > MAX_PICTURE_BYTES:
            raise BadInput(f"its pictures are larger than {MAX_PICTURE_BYTES // 2**30} GB.")
        try:
            content = read_bytes(file)
            if is_damaged(file):
                raise BadInput("it is damaged.")
            if links_to_files(file):
                raise BadInput("it holds or links to other pictures.")
        except (BadInput, OSError) as error:
            self.report.add("Pictures that cannot be used", f"{path}: {error}")
            return ""
        name = hashed_name(file, content)
        self.pictures[name] = file
        return name


def _is_note(path: PurePosixPath) -> bool:
    return path.suffix.lower() in markdown.SUFFIXES


def _folded(path: str) -> str:
    """A Mac stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", path).casefold()
