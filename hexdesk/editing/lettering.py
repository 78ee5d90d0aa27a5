"""Changes how a thing's name is lettered."""

from msgspec.structs import replace

from hexdesk.editing.add_change_remove import change_thing, check_editable
from hexdesk.model.campaign import Campaign
from hexdesk.model.lettering import Lettering
from hexdesk.model.link_ends import LinkEnd, ends_on
from hexdesk.model.map import Map
from hexdesk.model.pinned_names import NamedThing
from hexdesk.model.record import with_item_replaced

Lettered = NamedThing | LinkEnd

_FIELDS = ("regions", "sites", "rivers", "paths", "crossings")


def with_lettering(
    campaign: Campaign, hex_map: Map, thing: Lettered, lettering: Lettering | None
) -> Campaign:
    """The campaign with this name hidden or pinned; or automatic, for None."""
    check_editable(hex_map, "labels")
    if isinstance(thing, LinkEnd):
        link = replace(thing.link, **{"start_lettering" if thing.is_start else "end_lettering": lettering})
        return replace(campaign, links=with_item_replaced(campaign.links, thing.link, link))
    return campaign.with_map(
        hex_map, change_thing(hex_map, thing, replace(thing, lettering=lettering)).hex_map
    )


def with_automatic_names(hex_map: Map) -> Map:
    def automatic(things: tuple[NamedThing, ...]) -> tuple[NamedThing, ...]:
        return tuple(replace(thing, lettering=None) if thing.lettering else thing for thing in things)

    return replace(hex_map, **{field: automatic(getattr(hex_map, field)) for field in _FIELDS})


def things_with_hidden_names(campaign: Campaign, hex_map: Map) -> list[Lettered]:
    groups = (getattr(hex_map, field) for field in _FIELDS)
    things: list[Lettered] = [thing for group in groups for thing in group if thing.lettering]
    things += ends_on(campaign, hex_map)
    return [thing for thing in things if thing.lettering and thing.lettering.hidden]
