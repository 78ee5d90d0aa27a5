"""Puts the records of a folder of notes into a campaign.

Nothing in the campaign is lost or becomes less secret, and merging twice changes nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from hexdesk.files.importers.common.map_draft import ImportReport
from hexdesk.files.importers.common.note_text import join_notes
from hexdesk.files.importers.notes.draft import Item, NotesDraft
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.entries import Entry
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.note_links import folded_name, rewrite_links, split_hex_address
from hexdesk.model.passages import map_hex
from hexdesk.model.pins import Pin

R = TypeVar("R", Site, Region, Pin, MapLink, Entry)
PlaceKey = Callable[[Place], Hashable]
_MAP_AND_HEX = attrgetter("map", "at")
_BY_SECRECY = ("obvious", "hidden", "secret")
# The fields that the folder fills in or updates. The rest stay as the campaign has them.
_UPDATED = ("kind", "status", "faction", "deadline", "true_place", "image", "picture", "players_picture")
_VAGUE_KINDS = ("landmark", "note")


def with_notes(campaign: Campaign, hex_map: Map, draft: NotesDraft, report: ImportReport) -> Campaign:
    """`hex_map` gets what the folder has on its one map. Of several maps, each goes by its id."""
    sources = [each.id for each in draft.exported.maps] if draft.exported else [""]
    maps = {each.id: each for each in campaign.maps if each.id and each.id in sources}
    if not maps or sources[0] == "":
        maps[sources[0]] = hex_map if len(sources) == 1 else campaign.maps[0]
    maps[""] = maps.get(sources[0], hex_map)
    by_map: dict[str, list[Item]] = defaultdict(list)
    for item in draft.items:
        by_map[item.map].append(item)
    for source in sources:
        if source in maps:
            campaign = campaign.with_map(maps[source], _with_key(maps[source], by_map[source], report))
        else:
            report.add("Maps that the campaign does not have, with their hexes and sites", source)
    map_ids = {source: each.id for source, each in maps.items()}
    links = []
    for link in (item.record for item in draft.items if isinstance(item.record, MapLink)):
        start, end = (_moved(place, campaign, map_ids, link.name, report) for place in (link.start, link.end))
        if start and end:
            links.append(replace(link, start=start, end=end))
    key = _place_key(campaign)
    merged = _merged(campaign.links, links, lambda link: (key(link.start), key(link.end), link.name), report)
    entries = (item.record for item in draft.items if isinstance(item.record, Entry))
    return with_entries_merged(_changed(campaign, links=merged), entries, map_ids, report)


def with_entries_merged(
    campaign: Campaign, entries: Iterable[Entry], map_ids: Mapping[str, str], report: ImportReport
) -> Campaign:
    """`map_ids` gives the campaign's id for each map that the entries name, and for the empty id."""

    def with_map(target: str, shown: str) -> tuple[str, str]:
        address = split_hex_address(target)
        return (f"{map_ids['']}/{address[1]}" if address and not address[0] else target), shown

    moved = []
    for entry in entries:
        places = tuple(
            filter(None, (_moved(at, campaign, map_ids, entry.name, report) for at in entry.places))
        )
        true_place = entry.true_place and _moved(entry.true_place, campaign, map_ids, entry.name, report)
        entry = replace(entry, places=places, true_place=true_place)
        # In an entry with no place, a bare hex number means the campaign's first map.
        if not places and not campaign.same_map(map_ids[""], ""):
            entry = replace(
                entry,
                notes=rewrite_links(entry.notes, with_map),
                gm_notes=rewrite_links(entry.gm_notes, with_map),
            )
        moved.append(entry)
    merged = _merged(
        campaign.entries, moved, lambda entry: folded_name(entry.name), report, _place_key(campaign)
    )
    return _changed(campaign, entries=merged)


def _with_key(hex_map: Map, items: list[Item], report: ImportReport) -> Map:
    def is_on_map(at: Hex, item: Item) -> bool:
        if at not in hex_map.hex_rect:
            report.add_off_map(hex_map.hex_rect, f"{hex_map.hex_number(at)} {item.note.path}")
        return at in hex_map.hex_rect

    pins: dict[Item | None, list[Pin]] = defaultdict(list)
    for item in items:
        if isinstance(item.record, Pin):
            pins[item.site].append(item.record)
    sites, regions, details = [], [], dict(hex_map.hexes)
    for item in items:
        record = item.record
        if isinstance(record, Site) and is_on_map(record.at, item):
            sites.append(replace(record, pins=tuple(pins[item])))
        elif isinstance(record, Region):
            regions.append(replace(record, hexes=tuple(at for at in record.hexes if is_on_map(at, item))))
        elif isinstance(record, HexDetail) and item.at is not None and is_on_map(item.at, item):
            old = details.get(item.at, HexDetail())
            notes, gm_notes = join_notes(old.notes, record.notes), join_notes(old.gm_notes, record.gm_notes)
            if (new := _changed(old, notes=notes, gm_notes=gm_notes)) is not old:
                details[item.at] = new
    return _changed(
        hex_map,
        sites=_merged(hex_map.sites, sites, _site_key, report),
        regions=_merged(
            hex_map.regions, regions, lambda region: folded_name(region.name) or region.hexes, report
        ),
        hexes=details,
    )


def _place_key(campaign: Campaign) -> PlaceKey:
    """Equal for one hex of one map, whether or not the first map's id is given."""
    return lambda place: map_hex(campaign, place.map, place.at)


def _site_key(site: Site) -> Hashable:
    return site.at, folded_name(site.name) or (site.kind, site.visibility)


def _moved(
    place: Place, campaign: Campaign, map_ids: Mapping[str, str], owner: str, report: ImportReport
) -> Place | None:
    if place.map in map_ids and place.at in campaign.map_by_id(map_ids[place.map]).hex_rect:
        return replace(place, map=map_ids[place.map])
    report.add("Places that are on none of the campaign’s maps", f"{place.at!r}, of {owner}")
    return None


def _merged(
    old: tuple[R, ...],
    new: Iterable[R],
    key: Callable[[R], Hashable],
    report: ImportReport,
    place_key: PlaceKey = _MAP_AND_HEX,
) -> tuple[R, ...]:
    """Each new record joins an old one that has its key, or else comes after them all."""
    records = list(old)
    unmatched: dict[Hashable, list[int]] = defaultdict(list)
    for index, record in enumerate(old):
        unmatched[key(record)].append(index)
    for record in new:
        if same := unmatched[key(record)]:
            index = same.pop(0)
            records[index] = _joined(records[index], record, report, place_key)
        else:
            records.append(record)
    return tuple(records)


def _joined(old: R, new: R, report: ImportReport, place_key: PlaceKey) -> R:
    secrecy = _BY_SECRECY.index(new.visibility) - _BY_SECRECY.index(old.visibility)
    if secrecy > 0:
        report.add("More secret in the folder, so that only the GM’s notes are added to", old.name)
        # The players may know the record already, and must not get the folder's text with it.
        unknown = new.notes if join_notes(old.notes, new.notes) != old.notes else ""
        return _changed(old, gm_notes=join_notes(join_notes(old.gm_notes, new.gm_notes), unknown))
    if secrecy < 0:
        report.add("Less secret in the folder, and left as secret as they were", old.name)
    changes: dict[str, Any] = {}
    for field in _UPDATED:
        value, old_value = getattr(new, field, None), getattr(old, field, None)
        if value and value != old_value and not (field == "kind" and value in _VAGUE_KINDS):
            changes[field] = value
            if old_value:
                report.add("Values that the folder changes", f"{old.name}: {field.replace('_', ' ')}")
    for field in ("notes", "gm_notes"):
        changes[field] = join_notes(getattr(old, field), getattr(new, field))
        if changes[field] not in (getattr(old, field), getattr(new, field)):
            report.add("Notes that differ from the campaign’s, so that both texts are kept", old.name)
    if isinstance(old, Site) and isinstance(new, Site):
        changes["tags"] = tuple(dict.fromkeys((*old.tags, *new.tags)))
        changes["pins"] = _merged(old.pins, new.pins, lambda pin: folded_name(pin.name), report)
    if isinstance(old, Entry) and isinstance(new, Entry):
        placed: set[Hashable] = {place_key(place) for place in old.places}
        changes["places"] = (*old.places, *(place for place in new.places if place_key(place) not in placed))
    return _changed(old, **changes)


Changed = TypeVar("Changed", Campaign, Map, HexDetail, Site, Region, Pin, MapLink, Entry)


def _changed(record: Changed, **fields: Any) -> Changed:
    """The same object if no field differs, since caches go by identity."""
    changes = {name: value for name, value in fields.items() if value != getattr(record, name, None)}
    return replace(record, **changes) if changes else record
