"""The hex key as CSV, which a spreadsheet leaves alone and `hexdesk import` reads again."""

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
    """Those with something to say, in the order of their numbers."""
    noted = (at for at, detail in world.hexes.items() if detail.notes or detail.gm_notes or detail.feature)
    keyed = {at for at in (*noted, *(site.at for site in world.sites)) if at in frame}
    return sorted(keyed, key=lambda at: (at.column, at.row))


def key_rows(subject: Subject, frame: Frame, progress: Progress) -> Iterator[list[str]]:
    """A row for each site, and one with no name for a hex's own notes; then those of bare terrain."""
    world, terrains = subject.world, subject.campaign.terrain_table

    def start(at: Hex) -> list[str]:
        # Without the word, a spreadsheet makes 0304 a number and 03.04 a date.
        id = world.terrain_at(at)
        return [f"Hex {world.number(at)}", (terrains[id].name or id) * (id != BLANK)]

    def notes(text: str) -> str:
        # Behind its words, a link may name a secret place.
        return text if subject.has_secrets else without_links(text)

    keyed = keyed_hexes(world, frame)
    for at in keyed:
        detail, sites = world.hexes.get(at, HexDetail()), world.sites_at(at)
        if detail.notes or detail.gm_notes or not sites:
            yield [*start(at), "", "", "", "", notes(detail.notes), detail.gm_notes]
        for site in sites:
            about = site.name, site.kind, site.visibility, ", ".join(site.tags)
            yield [*start(at), *about, notes(site.notes), site.gm_notes]
    listed = set(keyed)
    for x in range(frame.columns):
        progress(x / frame.columns)
        for at in (frame.hex(y, x) for y in range(frame.rows)):
            if at not in listed and (row := start(at))[1]:
                yield [*row, *[""] * 6]


def csv_bytes(subject: Subject, frame: Frame, progress: Progress) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    for row in key_rows(subject, frame, progress):
        writer.writerow([f"'{cell}" if cell and _FORMULA.match(cell) else cell for cell in row])
    # Excel takes a file without the mark for its own code page.
    return text.getvalue().encode("utf-8-sig", "replace")
