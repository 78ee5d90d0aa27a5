"""Reads the map of the plugin obsidian-hexcrawl: a `hexcrawl` block, and a note for each path."""

import re

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.vocabulary import line_kind
from hexdesk.files.importers.common.yaml_text import load_yaml
from hexdesk.files.importers.notes.draft import MapPlan, whole_number
from hexdesk.files.importers.notes.note import Note, texts_of
from hexdesk.files.importers.notes.vault import Vault
from hexdesk.grid import Hex

_BLOCK = re.compile(r"^```hexcrawl[ \t]*\n([^`]*)```", re.MULTILINE)


def read_hexcrawl(vault: Vault, notes: list[Note], plan: MapPlan, part: int) -> list[Note]:
    """Fills in the plan, if the folder is this plugin's. Returns the notes that are still to be read."""
    maps: dict[str, dict[str, str]] = {}  # by the folder of their hexes
    for note in notes:
        for block in _BLOCK.findall(note.body):
            try:
                found = load_yaml(block, "its hexcrawl block")
            except BadInput as error:
                raise BadInput(f"{note.path}: {error}") from None
            settings = {key: ", ".join(texts_of(value)) for key, value in found.items()}
            maps.setdefault(settings.get("folder", "").strip("/"), settings)
    if not maps and not any("hex-q" in note.properties for note in notes):
        return notes
    plan.parts = list(maps) if len(maps) > 1 else []
    folder = list(maps)[min(part, len(maps) - 1)] if maps else ""
    settings = maps.pop(folder, {})
    plan.format = "Obsidian Hexcrawl"
    plan.orientation = "flat" if settings.get("orientation", "").startswith("flat") else "pointy"
    plan.shifted = "even" if settings.get("stagger") == "even" else "odd"
    columns, rows = whole_number(settings.get("cols")), whole_number(settings.get("rows"))
    if columns and rows:
        plan.extent = (0, 0, columns, rows)
    if not settings:
        vault.report.add("No note has a hexcrawl block, so the hexes are pointy-topped, as is usual there")
    others = {each.get(key, "").strip("/") for each in maps.values() for key in ("folder", "paths")}
    others -= {"", folder, settings.get("paths", "").strip("/")}
    rest = []
    for note in notes:
        if any(f"/{note.path.parent}".endswith(f"/{other}") for other in others):
            vault.report.add("Notes of the other maps", str(note.path))
        elif "path-hexes" not in note.properties or not _read_path(note, plan, vault) or note.body.strip():
            rest.append(note)
    return rest


def _read_path(note: Note, plan: MapPlan, vault: Vault) -> bool:
    numbers = list(map(int, re.findall(r"-?[0-9]{1,4}", note.value("path-hexes"))))
    if not (kind := line_kind(note.value("path-type"))) or kind in ("other", "border") or len(numbers) % 2:
        vault.report.add("Paths that are no road or river, or whose hexes are not pairs", str(note.path))
        return False
    plan.lines.append((kind, note.name, list(map(Hex, numbers[::2], numbers[1::2]))))
    del note.properties["path-hexes"]
    return True
