"""Imports Hexfriend's maps."""

from typing import Any

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.evidence import Evidence, certain_if
from hexdesk.files.importers.common.json_records import to_record
from hexdesk.files.importers.common.map_draft import ImportOptions, MapDraft
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.maps.hexfriend.hexes import Coordinates, read_hexes
from hexdesk.files.importers.maps.hexfriend.lines import read_lines
from hexdesk.files.importers.maps.hexfriend.places import read_places
from hexdesk.files.importers.maps.hexfriend.records import Save
from hexdesk.files.progress import Progress, sub_progress

_NEWEST_VERSION = 14
_MAX_THINGS = 50_000  # of each kind


def evidence(source: SourceFile) -> Evidence:
    return certain_if("TerrainField" in source.json or "hexarray" in source.json)


def read(source: SourceFile, options: ImportOptions, progress: Progress) -> MapDraft:
    document = source.json
    version = document.get("saveVersion")
    if not isinstance(version, int) or _lacks_tiles(document.get("TerrainField")):
        raise BadInput(
            "it is from an early version of Hexfriend, which Hexdesk cannot read. "
            "If Hexfriend still opens it, export it from there again."
        )
    for key in ("icons", "texts", "paths"):
        if isinstance(document.get(key), list) and len(document[key]) > _MAX_THINGS:
            raise BadInput(f"it has more than {_MAX_THINGS:,} {key}.")
    is_newer = version > _NEWEST_VERSION
    newer = "a newer version of Hexfriend than any that Hexdesk knows"
    progress(0)
    try:
        save: Save = to_record(document, Save, "the map")
    except BadInput as error:
        if is_newer:
            raise BadInput(f"it is from {newer}, and could not be read: {error}") from error
        raise
    grid = Coordinates(save)
    draft = read_hexes(save, grid)
    draft.name = " ".join(save.title.split())
    read_places(save, grid, draft)
    read_lines(save, grid, draft, sub_progress(progress, 0.5, 1))
    if is_newer:
        draft.report.add(f"It is from {newer}, so compare the map with the original")
    if save.overlay.base64 or save.overlay_base64:
        draft.report.add("The overlay picture")
    draft.report.add("The pictures of tiles and icons, and the fonts and colours of texts")
    return draft


def _lacks_tiles(terrain: Any) -> bool:
    """Whether no hex has a `tile`. In the versions that can be read, even a blank hex has a null one."""
    hexes = terrain.get("hexes") if isinstance(terrain, dict) else None
    if not isinstance(hexes, dict):
        return False
    return bool(hexes) and not any(isinstance(cell, dict) and "tile" in cell for cell in hexes.values())
