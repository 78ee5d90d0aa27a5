"""The hex key as CSV. A spreadsheet opens it without changing a cell, and `hexdesk import` reads it."""

import csv
import io
import re
from collections.abc import Iterator

from hexdesk.export.facts import terrain_name
from hexdesk.export.keyed_hexes import keyed_hexes
from hexdesk.export.source import ExportSource
from hexdesk.files.progress import Progress
from hexdesk.grid import Hex, HexRect
from hexdesk.model.features import HexDetail
from hexdesk.model.note_links import without_links

HEADER = ["Hex", "Terrain", "Name", "Kind", "Visibility", "Tags", "Players' notes", "GM's notes"]
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def key_rows(source: ExportSource, hex_rect: HexRect, progress: Progress) -> Iterator[list[str]]:
    """A row for each site and for each hex's own notes, then one for each hex that has only terrain."""
    hex_map, terrains = source.hex_map, source.campaign.terrain_table

    def hex_and_terrain(at: Hex) -> list[str]:
        # Without the word "Hex", a spreadsheet makes 0304 a number and 03.04 a date.
        return [f"Hex {hex_map.hex_number(at)}", terrain_name(terrains[hex_map.terrain_at(at)])]

    def notes(text: str) -> str:
        # A link's target may be the name of a secret place.
        return text if source.has_secrets else without_links(text)

    keyed = keyed_hexes(hex_map, hex_rect)
    for at in keyed:
        detail, sites = hex_map.hexes.get(at, HexDetail()), hex_map.sites_at(at)
        if detail.notes or detail.gm_notes or not sites:
            yield [*hex_and_terrain(at), "", "", "", "", notes(detail.notes), detail.gm_notes]
        for site in sites:
            about = site.name, site.kind, site.visibility, ", ".join(site.tags)
            yield [*hex_and_terrain(at), *about, notes(site.notes), site.gm_notes]
    listed = set(keyed)
    for x in range(hex_rect.columns):
        progress(x / hex_rect.columns)
        for at in (hex_rect.hex(y, x) for y in range(hex_rect.rows)):
            if at in listed:
                continue
            number, terrain = hex_and_terrain(at)
            if terrain:
                yield [number, terrain, "", "", "", "", "", ""]


def csv_bytes(source: ExportSource, hex_rect: HexRect, progress: Progress) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    for row in key_rows(source, hex_rect, progress):
        # An apostrophe stops a spreadsheet from running the cell as a formula.
        writer.writerow([f"'{cell}" if cell and _FORMULA.match(cell) else cell for cell in row])
    # Without a byte order mark, Excel reads the file in the system's code page.
    return text.getvalue().encode("utf-8-sig", "replace")
