"""Turns the contents of a file from Azgaar's generator into a draft of a hex map."""

import numpy as np
from msgspec.structs import replace

from hexdesk.files.importers.common.map_draft import ImportOptions, MapDraft, Resampling
from hexdesk.files.importers.maps.azgaar.frame import Frame, miles_in, part_names
from hexdesk.files.importers.maps.azgaar.notes import Notes
from hexdesk.files.importers.maps.azgaar.places import add_burgs, add_labels, add_markers
from hexdesk.files.importers.maps.azgaar.records import SEA_LEVEL, AzgaarFile
from hexdesk.files.importers.maps.azgaar.regions import add_lakes, add_realms
from hexdesk.files.importers.maps.azgaar.rivers import add_rivers
from hexdesk.files.importers.maps.azgaar.roads import add_roads
from hexdesk.files.importers.maps.azgaar.terrain import HexCells
from hexdesk.files.progress import Progress, sub_progress
from hexdesk.numbers import count_text

FORMAT = "Azgaar’s generator"


def to_draft(source: AzgaarFile, options: ImportOptions, progress: Progress) -> MapDraft:
    frame = Frame(source, options)
    draft = _empty_draft(source, frame, options)
    hex_cells = HexCells(source, frame, options, sub_progress(progress, 0, 0.3))
    notes = Notes(source.notes, draft)
    add_burgs(source, frame, hex_cells, notes, draft)
    add_labels(source, frame, notes, draft)
    add_roads(source, frame, hex_cells, notes, draft, sub_progress(progress, 0.3, 0.6))
    add_markers(source, frame, hex_cells, notes, draft)
    add_rivers(source, frame, hex_cells, notes, draft, sub_progress(progress, 0.6, 1))
    add_realms(source, hex_cells, notes, draft)
    add_lakes(source, hex_cells, notes, draft)
    hex_cells.paint(draft)
    if hex_cells.raised:
        cause = "Water that is now land, under a place or a road on the shore"
        draft.report.add(cause, count_text(hex_cells.raised, "hex"))
    _report_the_rest(source, frame, notes, draft)
    return draft


def _empty_draft(source: AzgaarFile, frame: Frame, options: ImportOptions) -> MapDraft:
    rect = frame.hex_rect
    draft = MapDraft(FORMAT, rect.layout, rect.left, rect.top, rect.columns, rect.rows)
    draft.parts = part_names(source)
    draft.name = " ".join((draft.parts[options.part] if options.part else source.name).split())
    draft.numbering = "03.04" if max(rect.columns, rect.rows) > 99 else "0304"
    draft.blank_map = replace(draft.blank_map, hex_miles=frame.miles)
    heights = source.cells.height[source.cells.height >= SEA_LEVEL]
    shares = tuple(float(np.mean(heights >= height)) for height in range(102))
    draft.resampling = Resampling(frame.miles, frame.choices(), shares)
    for remark in source.remarks:
        draft.report.add(remark)
    if miles_in(source.units.distance) is None:
        draft.report.add("Its unit of distance is unknown, and is taken for a mile", source.units.distance)
    draft.report.add(
        f"No biome is hills or mountains, so hills start at height {options.hills_from} "
        f"and mountains at {options.mountains_from}, out of 100"
    )
    return draft


def _report_the_rest(source: AzgaarFile, frame: Frame, notes: Notes, draft: MapDraft) -> None:
    for province in source.provinces:
        has_centre = 0 <= province.center < len(source.cells.points)
        at = frame.hex_at(source.cells.points[province.center]) if has_centre else None
        note = notes.take(province, "provinceLabel", "province")
        if at is None:
            notes.leave_out(note)
        else:
            notes.put_in_hex(note, at)
    others = [feature for feature in source.features if feature.type != "lake"]
    for thing in (*source.cultures, *source.religions, *source.zones, *others):
        notes.leave_out(notes.take(thing))
    notes.report_unused()
    for zone in source.zones:
        draft.report.add("Zones", zone.name)
    draft.report.add(
        "The borders of provinces and cultures, which settlements’ notes name; "
        "religions, armies, diplomacy, emblems, trade, climate and sea ice"
    )
