"""The short facts under a thing's name in a gazetteer or an atlas, as plain text."""

from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.clocks import VISIBILITY_WORDS, Clock
from hexdesk.model.entries import Entry
from hexdesk.model.features import CustomFeature, Site
from hexdesk.model.map_links import MapLink
from hexdesk.model.movers import Mover
from hexdesk.model.pins import Pin
from hexdesk.model.terrain import BLANK, Terrain
from hexdesk.planning.itinerary_text import cost_text
from hexdesk.planning.movers.whereabouts import timetable_of
from hexdesk.planning.time_of_day import present_moment
from hexdesk.play.mover_text import MEANS, REPEATS, hex_text
from hexdesk.play.upkeep.clocks import fullness_text, outlook_text
from hexdesk.play.upkeep.dates import date_text
from hexdesk.rules.registry import rulebook_of
from hexdesk.wording import capitalised, join_facts


def terrain_name(terrain: Terrain) -> str:
    """Empty for a blank hex."""
    return "" if terrain.id == BLANK else terrain.name or terrain.id


def visibility_text(thing: Site | Region | Pin | MapLink) -> str:
    return "" if thing.visibility == "obvious" else thing.visibility.capitalize()


def site_facts(site: Site) -> str:
    return join_facts(capitalised(site.kind), visibility_text(site), ", ".join(site.tags))


def feature_facts(feature: CustomFeature) -> str:
    facts = []
    if feature.barrier:
        facts.append("Cannot be entered")
    if feature.cost:
        facts.append(f"Extra cost {feature.cost}")
    if feature.skill:
        facts.append(f"{feature.skill.title()} DC {feature.dc} to enter")
    if feature.understand_skill:
        facts.append(f"{feature.understand_skill.title()} DC {feature.understand_dc} to understand")
    return join_facts(*facts)


def clock_facts(campaign: Campaign, clock: Clock) -> list[str]:
    """With dates, since paper does not know what day it is."""
    day = present_moment(campaign).day
    full_day = None if clock.is_full_on(day) else clock.full_day(day)
    return [
        f"{fullness_text(clock, day)} on {date_text(campaign, day, weekday=False)}",
        f"Full on {date_text(campaign, full_day, weekday=False)}"
        if full_day
        else outlook_text(clock, day).capitalize(),
        VISIBILITY_WORDS[clock.visibility].capitalize(),
    ]


def mover_facts(campaign: Campaign, mover: Mover) -> list[str]:
    hex_map = campaign.map_by_id(mover.map)
    now = present_moment(campaign)
    timetable = timetable_of(campaign, mover)
    orders, at = timetable.stint_at(now).orders, timetable.at(now)
    if not orders.waypoints:
        return ["No longer on the map"]
    day = date_text(campaign, now.day if at else mover.from_day, weekday=False)
    return [
        hex_map.display_name if len(campaign.maps) > 1 else "",
        f"At {hex_text(hex_map, at)} on {day}" if at else f"Sets out on {day}",
        f"{REPEATS[orders.repeat]}: {', '.join(hex_text(hex_map, each) for each in orders.waypoints)}"
        if len(orders.waypoints) > 1 and not orders.after
        else "",
        MEANS[orders.by],
        mover.visibility.capitalize(),
    ]


def entry_facts(campaign: Campaign, entry: Entry, has_secrets: bool) -> list[str]:
    facts = [capitalised(entry.status)]
    if entry.kind == "quest" and entry.deadline:
        facts.append(f"Due {date_text(campaign, entry.deadline, weekday=False)}")
    if has_secrets:
        if entry.kind == "rumour":
            facts.append(entry.truth.capitalize())
        if entry.visibility != "obvious":
            names = ", ".join(party.name for party in campaign.parties if party.key in entry.found_by)
            facts.append(f"Known to {names}" if names else "Secret")
    return facts


def passage_text(link: MapLink) -> str:
    return f"One-way {link.kind}" if link.one_way else link.kind.capitalize()


def link_facts(campaign: Campaign, link: MapLink) -> str:
    cost = cost_text(float(link.cost), rulebook_of(campaign).state_type.unit) if link.cost else ""
    return join_facts(cost, visibility_text(link))
