"""The hex key as CSV. A spreadsheet opens it without changing a cell, and `hexdesk import` reads it."""

import csv
import io
import re
from collections.abc import Iterator

from hexdesk.export.subject import Subject
from hexdesk.files.progress import Progress
from hexdesk.grid import Frame, Hex
from hexdesk.model.features import HexDetail
from hexdesk.model.map import Map
from hexdesk.model.terrain import BLANK
from hexdesk.travel.notes import without_links

HEADER = ["Hex", "Terrain", "Name", "Kind", "Visibility", "Tags", "Players' notes", "GM's notes"]
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def keyed_hexes(world: Map, frame: Frame) -> list[Hex]:
    """The hexes that have a site, notes or a feature, in the order of their numbers."""
    noted = (at for at, detail in world.hexes.items() if detail.notes or detail.gm_notes or detail.feature)
    keyed = {at for at in (*noted, *(site.at for site in world.sites)) if at in frame}
    return sorted(keyed, key=lambda at: (at.column, at.row))


def key_rows(source: Subject, frame: Frame, progress: Progress) -> Iterator[list[str]]:
    """A row for each site and for each hex's own notes, then one for each hex that has only terrain."""
    world, terrains = source.world, source.campaign.terrain_table

    def hex_and_terrain(at: Hex) -> list[str]:
        # Without the word "Hex", a spreadsheet makes 0304 a number and 03.04 a date.
        id = world.terrain_at(at)
        return [f"Hex {world.number(at)}", "" if id == BLANK else (terrains[id].name or id)]

    def notes(text: str) -> str:
        # A link's target may be the name of a secret place.
        return text if source.has_secrets else without_links(text)

    keyed = keyed_hexes(world, frame)
    for at in keyed:
        detail, sites = world.hexes.get(at, HexDetail()), world.sites_at(at)
        if detail.notes or detail.gm_notes or not sites:
            yield [*hex_and_terrain(at), "", "", "", "", notes(detail.notes), detail.gm_notes]
        for site in sites:
            about = site.name, site.kind, site.visibility, ", ".join(site.tags)
            yield [*hex_and_terrain(at), *about, notes(site.notes), site.gm_notes]
    listed = set(keyed)
    for x in range(frame.columns):
        progress(x / frame.columns)
        for at in (frame.hex(y, x) for y in range(frame.rows)):
            if at in listed:
                continue
            number, terrain = hex_and_terrain(at)
            if terrain:
                yield [number, terrain, "", "", "", "", "", ""]


def csv_bytes(source: Subject, frame: Frame, progress: Progress) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    for row in key_rows(source, frame, progress):
        # An apostrophe stops a spreadsheet from running the cell as a formula.
        writer.writerow([f"'{cell}" if cell and _FORMULA.match(cell) else cell for cell in row])
    # Without a byte order mark, Excel reads the file in the system's code page.
    return text.getvalue().encode("utf-8-sig", "replace")
