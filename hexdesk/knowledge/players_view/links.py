"""The links that a party knows."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from hexdesk.knowledge.discoveries import DiscoveryFilter
from hexdesk.knowledge.players_view.copying import copy_fields
from hexdesk.knowledge.players_view.lettering import known_lettering
from hexdesk.knowledge.players_view.maps import KnownMap
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.party import Party


def known_links(campaign: Campaign, party: Party, maps: Mapping[str, KnownMap]) -> tuple[MapLink, ...]:
    """The links that the party has noticed, and seen an end of.

    One whose other end it has not seen starts and ends at the same place, and tells nothing of the passage.
    """
    return tuple(sorted(_known_links(campaign, party, maps), key=_sort_key))


def _known_links(campaign: Campaign, party: Party, maps: Mapping[str, KnownMap]) -> Iterator[MapLink]:
    discoveries, own_id = DiscoveryFilter.of(party), campaign.map_by_id(party.map).id
    for link in campaign.links:
        ends = [(campaign.map_by_id(end.map).id, end.at) for end in (link.start, link.end)]
        seen = [
            (Place(map=id, at=at), known_lettering(lettering))
            for (id, at), lettering in zip(ends, (link.start_lettering, link.end_lettering), strict=True)
            if id in maps and maps[id].is_seen(at)
        ]
        if seen and discoveries.notices_link(link, [at for id, at in ends if id == own_id]):
            passage = ("cost", "one_way") if len(seen) == 2 else ()
            (start, first), (end, last) = seen[0], seen[-1]
            known = copy_fields(link, "name", "kind", "notes", *passage, start=start, end=end)
            yield replace(known, start_lettering=first, end_lettering=last)


def _sort_key(link: MapLink) -> tuple[object, ...]:
    """By place, as the GM's order might tell which ends belong together."""
    return link.start.map, link.start.at, link.end.map, link.end.at, link.name, link.kind
