"""Turns burgs and markers into sites, and free labels into labels."""

import math
from collections import defaultdict

import numpy as np

from hexdesk.files.importers.common.map_draft import MapDraft
from hexdesk.files.importers.common.note_text import join_notes
from hexdesk.files.importers.common.unit_conversion import label_size
from hexdesk.files.importers.common.vocabulary import label_kind, site_kind
from hexdesk.files.importers.maps.azgaar.frame import Frame
from hexdesk.files.importers.maps.azgaar.notes import Notes
from hexdesk.files.importers.maps.azgaar.records import SEA_LEVEL, AzgaarFile, Burg, Marker
from hexdesk.files.importers.maps.azgaar.terrain import HexCells
from hexdesk.grid import ACROSS, Hex, Point
from hexdesk.model.cartography import Label
from hexdesk.model.features import Site

OUTSIDE = "Beyond the edge of this map"
SECRET = "Hidden in the generator, and so secret"
_KIND_FROM = (("city", 20_000), ("town", 2000), ("village", 200), ("hamlet", 0))  # people
_BURG_GROUPS = {"caravanserai": "inn", "trading_post": "camp"}
_BURG_TAGS = ("port", "citadel", "walls", "temple")
# The types whose names do not say their kind.
_MARKER_KINDS = {
    "ruines": "ruin",
    "sacred-forests": "tree",
    "sacred-pineries": "tree",
    "sacred-palm-groves": "oasis",
    "lake-monsters": "lair",
    "sea-monsters": "lair",
    "hill-monsters": "lair",
    "brigands": "camp",
    "circuses": "camp",
    "fairs": "camp",
    "jousts": "camp",
    "statues": "stones",
    "rifts": "portal",
    "necropolises": "tomb",
    "disturbed-burials": "tomb",
}


def add_burgs(source: AzgaarFile, frame: Frame, hex_cells: HexCells, notes: Notes, draft: MapDraft) -> None:
    provinces = {each.i: each.full_name or each.name for each in source.provinces}
    cultures = {each.i: each.name for each in source.cultures}
    names_at: dict[Hex, list[str]] = defaultdict(list)
    # The greatest first: it gives a shared hex its terrain and its realm.
    for burg in sorted(source.burgs, key=lambda burg: (not burg.capital, -burg.population)):
        note = notes.take(burg, "burg")
        if not (place := _place(burg, note.name, frame, draft)):
            continue
        pixel, at = place
        cell = _cell_of(burg, pixel, source, hex_cells)
        if at not in names_at:
            hex_cells.settle(at, cell)
        names_at[at].append(note.name)
        people = round(burg.population * source.units.people_per_point)
        facts = {
            "Population": f"{people:,}",
            "Province": provinces.get(int(source.cells.province[cell])),
            "Culture": cultures.get(burg.culture),
        }
        summary = " ".join(f"{title}: {value}." for title, value in facts.items() if value)
        if burg.hidden:
            draft.report.add(SECRET, note.name)
        site = Site(
            at=at,
            name=note.name,
            kind=_burg_kind(burg, people),
            tags=tuple(tag for tag in _BURG_TAGS if getattr(burg, tag)),
            visibility="secret" if burg.hidden else "obvious",
            gm_notes=join_notes(summary, notes.markdown(note)),
        )
        draft.sites.append(site)
    for at, names in names_at.items():
        if len(names) > 1:
            draft.report.add(
                "Settlements that share a hex at this scale", f"{', '.join(names)} ({draft.number(at)})"
            )


def add_markers(source: AzgaarFile, frame: Frame, hex_cells: HexCells, notes: Notes, draft: MapDraft) -> None:
    # Once any marker is pinned, the generator shows no others.
    only_pinned = any(marker.pinned for marker in source.markers)
    for marker in source.markers:
        note = notes.take(marker, "marker")
        if not (place := _place(marker, note.name or marker.type, frame, draft)):
            continue
        pixel, at = place
        if not hex_cells.is_on_land(pixel):
            at = _nearest_water(at, pixel, frame, hex_cells)
        elif hex_cells.is_water(at):
            hex_cells.settle(at, hex_cells.land_cell(pixel))
        secret = marker.hidden or (only_pinned and not marker.pinned)
        if secret:
            draft.report.add(SECRET, note.name or marker.type)
        else:
            draft.report.add("Markers are hidden sites, which a party finds by exploring")
        site = Site(
            at=at,
            name=note.name,
            kind=_MARKER_KINDS.get(marker.type) or site_kind(marker.type) or "landmark",
            tags=(marker.type,) if marker.type.strip() else (),
            visibility="secret" if secret else "hidden",
            gm_notes=notes.markdown(note),
        )
        draft.sites.append(site)


def add_labels(source: AzgaarFile, frame: Frame, notes: Notes, draft: MapDraft) -> None:
    for free in source.labels:
        text = free.label.text.replace("|", "\n").strip()
        pixel = (free.x + free.label.dx, free.y + free.label.dy)
        note, at = notes.take(free, "label"), frame.hex_at(pixel)
        notes.put_in_hex(note, at)
        if at is None:
            draft.report.add(OUTSIDE, text)
        elif text:
            if free.hidden:
                draft.report.add(SECRET, text)
            pixels_high = free.pixels_high * free.label.font_size / 100
            label = Label(
                at=at,
                text=text,
                kind=label_kind(text),
                size=label_size(pixels_high / frame.hex_pixels * ACROSS),
                visibility="secret" if free.hidden else "obvious",
            )
            x, y = frame.to_scene(np.array(pixel)).tolist()
            draft.add_label(label, (x, y))


def _place(thing: Burg | Marker, name: str, frame: Frame, draft: MapDraft) -> tuple[Point, Hex] | None:
    if thing.x is None or thing.y is None:
        draft.report.add("Places with no position", name)
        return None
    at = frame.hex_at((thing.x, thing.y))
    if at is None:
        draft.report.add(OUTSIDE, name)
        return None
    return (thing.x, thing.y), at


def _nearest_water(at: Hex, pixel: Point, frame: Frame, hex_cells: HexCells) -> Hex:
    """The hex or a neighbour, for a marker just off the shore."""
    layout, point = frame.hex_rect.layout, frame.to_scene(np.array(pixel))
    waters = filter(hex_cells.is_water, layout.disc(at, 1))
    return min(waters, key=lambda water: math.dist(layout.centre(water), point), default=at)


def _cell_of(burg: Burg, pixel: Point, source: AzgaarFile, hex_cells: HexCells) -> int:
    """The burg's own cell, unless that is water or far away."""
    cells = source.cells
    if 0 <= burg.cell < len(cells.points) and cells.height[burg.cell] >= SEA_LEVEL:
        is_near = math.dist(cells.points[burg.cell], pixel) < 1.5 * source.spacing
        if is_near:
            return burg.cell
    return hex_cells.land_cell(pixel)


def _burg_kind(burg: Burg, people: int) -> str:
    if burg.capital:
        return "capital"
    by_size = next(kind for kind, fewest in _KIND_FROM if people >= fewest)
    return _BURG_GROUPS.get(burg.group) or site_kind(burg.group) or by_size
