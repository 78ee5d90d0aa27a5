"""The hex key as CSV, which a spreadsheet leaves alone and `hexdesk import` reads again."""

import csv
import io
import re
from collections.abc import Iterator

from hexdesk.export.order import Progress
from hexdesk.export.subject import Subject
from hexdesk.grid import Frame
from hexdesk.model.terrain import BLANK

HEADER = ["Hex", "Terrain", "Name", "Kind", "Visibility", "Tags", "Players' notes", "GM's notes"]
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def key_rows(subject: Subject, frame: Frame, progress: Progress) -> Iterator[list[str]]:
    """A row for each site, and one with no name for a hex's own notes or its bare terrain."""
    world, terrains = subject.world, subject.campaign.terrain_table
    for x in range(frame.columns):
        progress(x / frame.columns)
        for at in (frame.hex(y, x) for y in range(frame.rows)):
            id, detail, sites = world.terrain_at(at), world.hexes.get(at), world.sites_at(at)
            # Without the word, a spreadsheet makes 0304 a number and 03.04 a date.
            start = [f"Hex {world.number(at)}", (terrains[id].name or id) * (id != BLANK)]
            notes = [detail.notes, detail.gm_notes] if detail else ["", ""]
            if any(notes) or (id != BLANK and not sites):
                yield [*start, "", "", "", "", *notes]
            for site in sites:
                yield [
                    *start,
                    site.name,
                    site.kind,
                    site.visibility,
                    ", ".join(site.tags),
                    site.notes,
                    site.gm_notes,
                ]


def csv_bytes(subject: Subject, frame: Frame, progress: Progress) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    for row in key_rows(subject, frame, progress):
        writer.writerow([f"'{cell}" if cell and _FORMULA.match(cell) else cell for cell in row])
    return text.getvalue().encode("utf-8-sig")  # Excel takes a file without the mark for its own code page
