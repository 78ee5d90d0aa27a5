"""The part of the summary that says how the party is."""

from collections.abc import Iterator

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Member, Party
from hexdesk.model.supply_levels import supply_levels
from hexdesk.numbers import count_text
from hexdesk.play.party_edits import exhausted_vitals
from hexdesk.play.standing.items import Item
from hexdesk.play.standing.world import place_text
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.registry import rulebook_of

_LOW_SUPPLY_DAYS = 2


def party_items(campaign: Campaign, party: Party) -> list[Item]:
    """Where it is, its supplies, and each member who is not well and active."""
    items = [Item(party, party.name, ", ".join(_whereabouts(campaign, party)), is_urgent=bool(party.lost))]
    days = {level.kind: level.days for level in supply_levels(campaign, party) if level.days is not None}
    if days:
        detail = ", ".join(
            f"{kind} for {count_text(left, 'day')}" if left else f"not enough {kind}"
            for kind, left in days.items()
        )
        items.append(Item(party, "Supplies", detail, is_urgent=min(days.values()) <= _LOW_SUPPLY_DAYS))
    for member in party.current_members:
        if ailments := ", ".join(_ailments(campaign, member)):
            items.append(
                Item(party, member.name, ailments, is_urgent=bool(exhausted_vitals(campaign, member)))
            )
    return items


def _whereabouts(campaign: Campaign, party: Party) -> Iterator[str]:
    hex_map = campaign.map_by_id(party.map)
    if not party.at:
        yield "not on the map yet"
        return
    on_map = f" on {hex_map.display_name}" if len(campaign.maps) > 1 else ""
    yield f"{'lost ' if party.lost else ''}at {place_text(hex_map, party.at)}{on_map}"
    yield from _track_texts(rulebook_of(campaign), party)
    steps = [(map_id, move.to) for map_id, move in party.moves_by_map() if move.to]
    if steps:
        map_id, goal = steps[-1]
        yield f"bound for {place_text(campaign.map_by_id(map_id), goal)}"


def _ailments(campaign: Campaign, member: Member) -> Iterator[str]:
    rulebook = rulebook_of(campaign)
    if member.status != "active":
        yield member.status
    for name, record in ({"hp": member} | dict.fromkeys(rulebook.vitals, rulebook.section(member))).items():
        current, maximum = getattr(record, name), getattr(record, f"max_{name}")
        if None not in (current, maximum) and current < maximum:
            yield f"{current} of {maximum} {name.upper()}"
    yield from _track_texts(rulebook, member)


def _track_texts(rulebook: Rulebook, holder: Member | Party) -> Iterator[str]:
    """Each of the rulebook's counters, such as exhaustion, that is not where it starts."""
    for track in rulebook.tracks:
        if track.title and (track.of == "party") == isinstance(holder, Party):
            value = getattr(rulebook.section(holder), track.id)
            if value != track.start:
                yield f"{track.title.lower()} {value}"
