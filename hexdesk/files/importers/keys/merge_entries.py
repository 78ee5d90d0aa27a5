"""Merges a hex key's entries into a map. Nothing on the map is lost, and merging twice changes nothing."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexdesk.files.importers.common.map_draft import ImportedEntry, ImportReport
from hexdesk.files.importers.common.note_text import join_notes
from hexdesk.files.importers.common.vocabulary import site_kind
from hexdesk.grid import Hex
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.map import Map
from hexdesk.model.record import Visibility


def with_entries(
    hex_map: Map, entries: Iterable[ImportedEntry], visibility: Visibility, report: ImportReport
) -> Map:
    """`visibility` is for new sites whose entries give none."""
    sites, details = list(hex_map.sites), dict(hex_map.hexes)
    unmatched: dict[tuple[Hex, str], list[int]] = {}
    for index, site in enumerate(sites):
        unmatched.setdefault((site.at, site.name.strip().casefold()), []).append(index)
    for entry in entries:
        if entry.at not in hex_map.hex_rect:
            report.add_off_map(hex_map.hex_rect, f"{hex_map.hex_number(entry.at)} {entry.name}")
        elif not entry.name and not entry.kind:
            old = details.get(entry.at, HexDetail())
            tags = f"Tags: {', '.join(entry.tags)}" if entry.tags else ""
            gm_notes = join_notes(old.gm_notes, join_notes(entry.gm_notes, tags))
            new = replace(old, notes=join_notes(old.notes, entry.notes), gm_notes=gm_notes)
            if new != old:
                details[entry.at] = new
        elif same_name := unmatched.get((entry.at, entry.name.casefold())):
            index = same_name.pop(0)
            sites[index] = _merge_site(sites[index], entry)
        else:
            kind = site_kind(entry.name) or "landmark"
            sites.append(
                _merge_site(Site(at=entry.at, name=entry.name, kind=kind, visibility=visibility), entry)
            )
    if tuple(sites) != hex_map.sites:
        hex_map = replace(hex_map, sites=tuple(sites))
    return hex_map if details == hex_map.hexes else replace(hex_map, hexes=details)


def _merge_site(site: Site, entry: ImportedEntry) -> Site:
    new = replace(
        site,
        kind=entry.kind or site.kind,
        visibility=entry.visibility or site.visibility,
        tags=tuple(dict.fromkeys((*site.tags, *entry.tags))),
        notes=join_notes(site.notes, entry.notes),
        gm_notes=join_notes(site.gm_notes, entry.gm_notes),
    )
    return site if new == site else new
