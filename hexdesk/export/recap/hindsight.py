"""Takes from a players' view what the party found only later, which an old recap must not name."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.party import JournalLine


def without_later_finds(view: Campaign, lines: Sequence[JournalLine]) -> Campaign:
    """`lines` are a part of the view's journal. A party that passed a hidden camp did not visit it."""
    if not lines:
        return view
    journal = view.parties[0].journal
    end = next(index for index in range(len(journal), 0, -1) if journal[index - 1] is lines[-1])
    earlier, later = journal[:end], journal[end:]
    found = _discovered(later) - _discovered(earlier)
    # A sighting goes by its hex, which outlasts a new name.
    unseen = _sighted(view, later) - _sighted(view, earlier)
    if not (found or unseen):
        return view

    def as_it_was(hex_map: Map) -> Map:
        sites = (site for site in hex_map.sites if (hex_map.id, site.at) not in unseen)
        return replace(
            hex_map,
            sites=tuple(site for site in sites if site.name not in found),
            paths=tuple(path for path in hex_map.paths if path.name not in found),
            rivers=tuple(river for river in hex_map.rivers if river.name not in found),
            crossings=tuple(crossing for crossing in hex_map.crossings if crossing.name not in found),
        )

    return replace(view, maps=tuple(map(as_it_was, view.maps)))


def _discovered(lines: Sequence[JournalLine]) -> set[str]:
    return {line.about for line in lines if line.kind == "discovery" and line.about}


def _sighted(view: Campaign, lines: Sequence[JournalLine]) -> set[tuple[str, Hex]]:
    """Not those of a party that has since merged into this one, which may have known the place for years."""
    places = (line.place for line in lines if line.kind == "sighting" and line.place and not line.by)
    return {(view.map_by_id(place.map).id, place.at) for place in places}
