"""The journal day by day, with every roll, as Markdown."""

from collections.abc import Sequence
from itertools import groupby

from hexdesk.export.facts import terrain_name
from hexdesk.knowledge.players_view import players_view
from hexdesk.model.campaign import Campaign
from hexdesk.model.map_weather import weather_over
from hexdesk.model.note_links import without_links
from hexdesk.model.party import JournalLine, Member, Party
from hexdesk.model.terrain import BLANK
from hexdesk.model.weather import weather_text
from hexdesk.planning.itinerary_text import escape_markdown
from hexdesk.play.journal_span import JournalSpan
from hexdesk.play.upkeep import date_text


def day_log(campaign: Campaign, party: Party, span: JournalSpan, for_gm: bool = False) -> str:
    """The players' edition is made from their view alone."""
    if not for_gm:
        campaign = players_view(campaign, party)
        (party,) = campaign.parties
    told = sorted((line for line in span.lines_of(party) if line.text or line.gm), key=lambda line: line.day)
    first_day, last_day = span.days_of(party, told)
    days = " to ".join(dict.fromkeys(date_text(campaign, day) for day in (first_day, last_day)))
    title = ": ".join(filter(None, (campaign.name, party.name)))
    lines = [f"# {escape_markdown(title)}", "", escape_markdown(days)]
    map_id = _map_on_morning_of(campaign, party, first_day)
    if len(campaign.maps) > 1 and map_id is not None:
        lines += ["", escape_markdown(f"Starting on {campaign.map_by_id(map_id).display_name}.")]
    for day, group in groupby(told, lambda line: line.day):
        of_day = list(group)
        morning = [] if map_id is None else [map_id]
        maps = morning + _maps_of(campaign, of_day) or [party.map]
        map_id = maps[-1]
        lines += ["", f"## {escape_markdown(_day_heading(campaign, day, maps))}", ""]
        for bullet, repeats in groupby(map(_bullet, of_day)):
            lines.append(f"{bullet} (×{count})" if (count := len(list(repeats))) > 1 else bullet)
    if not told:
        lines += ["", "The journal has nothing for these days."]
    if span.reaches_the_present(campaign, party) and party.at:
        lines += ["", "## As things stand", "", f"- {_whereabouts(campaign, party)}"]
        lines += [f"- {_condition(member)}" for member in party.members]
    return "\n".join(lines) + "\n"


def _maps_of(campaign: Campaign, lines: Sequence[JournalLine]) -> list[str]:
    return [
        line.place.map for line in lines if line.place and not line.by and campaign.has_map(line.place.map)
    ]


def _map_on_morning_of(campaign: Campaign, party: Party, day: int) -> str | None:
    """None if the journal begins with a change of map, and so has no place before it."""
    before = _maps_of(campaign, [line for line in party.journal if line.day < day])
    first = next((line for line in party.journal if line.place), None)
    if not before and first and first.kind in ("passage", "placing"):
        return None
    return before[-1] if before else next(iter(_maps_of(campaign, party.journal)), party.map)


def _day_heading(campaign: Campaign, day: int, map_ids: Sequence[str]) -> str:
    """The date, with the weather unless the whole day was spent underground."""
    weathers = (weather_over(campaign, campaign.map_by_id(map_id), day) for map_id in map_ids)
    return _with_brackets(date_text(campaign, day), weather_text(next(filter(None, weathers), None)))


def _with_brackets(text: str, detail: str) -> str:
    return f"{text} ({detail})" if detail else text


def _bullet(line: JournalLine) -> str:
    gm_text = f"*GM: {escape_markdown(without_links(line.gm))}*" if line.gm.strip() else ""
    return " ".join(filter(None, ("-", escape_markdown(without_links(line.text)), gm_text)))


def _whereabouts(campaign: Campaign, party: Party) -> str:
    assert party.at is not None
    hex_map = campaign.map_by_id(party.map)
    place = hex_map.hex_number(party.at)
    on_map = f" on {hex_map.display_name}" if len(campaign.maps) > 1 else ""
    if party.lost:
        believed = escape_markdown(hex_map.hex_number(party.lost.believed) + on_map)
        belief = f"The party is lost, and believes that it is in {believed}."
        return belief if party.at == party.lost.believed else f"{belief} *GM: it is really in {place}.*"
    sites = [site.name for site in hex_map.sites_at(party.at) if site.name and site.visibility == "obvious"]
    terrain = campaign.terrain_table[hex_map.terrain_at(party.at)]
    facts = sites if terrain.id == BLANK else [terrain_name(terrain).lower(), *sites]
    return escape_markdown(f"The party is in {_with_brackets(place, ', '.join(facts))}{on_map}.")


def _condition(member: Member) -> str:
    facts = []
    if member.hp is not None:
        facts.append(f"{member.hp} of {member.full_hp} HP")
    if member.status != "active":
        facts.append(member.status)
    return escape_markdown(f"{member.name}: {', '.join(facts)}" if facts else member.name)
