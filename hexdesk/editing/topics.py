"""Adds, changes and deletes entries, movers and clocks. What names one follows when it is renamed."""

from msgspec.structs import replace

from hexdesk.editing.all_notes import rewrite_campaign_notes
from hexdesk.errors import Refused
from hexdesk.model.campaign import Campaign
from hexdesk.model.entries import Entry, EntryKind
from hexdesk.model.map import Map
from hexdesk.model.movers import Mover
from hexdesk.model.note_links import can_be_linked, folded_name
from hexdesk.model.note_targets import resolve_link
from hexdesk.model.record import with_item_replaced
from hexdesk.model.topics import TOPIC_FIELDS, Topic, faction_named, kind_of, topic_named
from hexdesk.model.unique_names import numbered


def free_topic_name(campaign: Campaign, name: str) -> str:
    """A name that is taken gets a number."""
    return next(each for each in numbered(" ".join(name.split())) if not topic_named(campaign, each))


def with_entry_added(campaign: Campaign, kind: EntryKind, name: str = "") -> Campaign:
    free = free_topic_name(campaign, name.strip() or f"New {kind}")
    entry = Entry(name=free, kind=kind, status="open" if kind == "quest" else "")
    return replace(campaign, entries=(*campaign.entries, entry))


def with_topic_changed(campaign: Campaign, old: Topic, new: Topic | None) -> Campaign:
    """Replaces a topic, or with None deletes it. Refuses a new name that links could not follow."""
    field = TOPIC_FIELDS[type(old)]
    after = replace(campaign, **{field: with_item_replaced(getattr(campaign, field), old, new)})
    if new and new.name != old.name:
        _check_name(campaign, old, new.name)
        after = _with_links_renamed(campaign, after, old, new)
        if isinstance(old, Mover):
            after = _with_mover_renamed(after, old.name, new.name)
    if faction_named(campaign, old.name) is old:
        name = new.name if isinstance(new, Entry) and new.kind == "faction" else ""
        if name != old.name:
            after = _with_faction_renamed(after, old.name, name)
    return after


def _check_name(campaign: Campaign, old: Topic, name: str) -> None:
    if not name.strip():
        raise Refused("It needs a name.")
    if not can_be_linked(name):
        raise Refused("A name cannot hold [, ] or |, which links use.")
    other = topic_named(campaign, name)
    if other and other is not old:
        raise Refused(f"There is a {kind_of(other)} called {other.name} already.")


def _with_links_renamed(before: Campaign, after: Campaign, old: Topic, new: Topic) -> Campaign:
    """The players' notes go on showing the old name, unless every party knows of the topic."""
    old_name, name = folded_name(old.name), new.name.strip()
    found_by = getattr(new, "found_by", ())
    is_public = new.visibility == "obvious" or (
        bool(found_by) and all(party.key in found_by for party in after.parties)
    )

    def rewrite(own_map: Map, for_players: bool, target: str, shown: str) -> tuple[str, str]:
        if folded_name(target) != old_name:
            return target, shown
        found = resolve_link(target, before, before.map_by_id(own_map.id))
        if not found or found.thing is not old:
            return target, shown
        now = resolve_link(name, after, own_map)
        if not now or now.thing is not new:
            raise Refused(f"The links to it would lead to the place called {name}.")
        if for_players and not is_public:
            shown = shown or target.strip()
        return name, "" if shown == name else shown

    return rewrite_campaign_notes(after, rewrite, old_name)


def _with_mover_renamed(campaign: Campaign, old: str, new: str) -> Campaign:
    """So that a party that is travelling beside it does not meet it afresh."""
    for party in campaign.parties:
        if party.met and old in party.met.alongside:
            alongside = tuple(new if name == old else name for name in party.met.alongside)
            campaign = campaign.with_party(replace(party, met=replace(party.met, alongside=alongside)))
    return campaign


def _with_faction_renamed(campaign: Campaign, old: str, new: str) -> Campaign:
    """Changes its members and its regions. With an empty name, they are left with no faction."""
    old = folded_name(old)
    entries = tuple(
        replace(entry, faction=new) if entry.faction and folded_name(entry.faction) == old else entry
        for entry in campaign.entries
    )
    for hex_map in campaign.maps:
        if any(folded_name(region.held_by) == old for region in hex_map.regions):
            regions = tuple(
                replace(region, held_by=new) if folded_name(region.held_by) == old else region
                for region in hex_map.regions
            )
            campaign = campaign.with_map(hex_map, replace(hex_map, regions=regions))
    return replace(campaign, entries=entries)
