"""A Markdown summary of some days of a party's journal. For the players' edition, pass their view."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import JournalLine, Member, Party
from hexdesk.model.terrain import BLANK
from hexdesk.planning.itinerary_text import escape_markdown
from hexdesk.play.upkeep import date_text
from hexdesk.wording import join_words

# And a step as "Entered 0304 (hills) for…", "Entered 0304." or "Side to side in 0304 (hills).".
_STEP = re.compile(r"(?:Entered|(?:Side|Centre) to \w+ in) (\S*\d)(?: \((.+?)\)(?: for |: |\.$)|\.$)")
# And a change of map as "Went through The cave from The Vale to 0202 on The Underroad.".
_MAP_LEFT = re.compile(r"(?:Went through .+|Stepped \w+|The GM moved the party) from (.+) to \S*\d on .+\.$")


def recap_markdown(
    campaign: Campaign, party: Party, first_day: int, last_day: int, rolls: bool = True
) -> str:
    days = " to ".join(dict.fromkeys(date_text(campaign, day) for day in (first_day, last_day)))
    lines = [
        f"# {escape_markdown(': '.join(filter(None, (campaign.name, party.name))))}",
        "",
        escape_markdown(days),
    ]
    if len(campaign.maps) > 1:
        lines += ["", escape_markdown(f"Starting on {_map_on_morning_of(campaign, party, first_day)}.")]
    entries = [
        entry
        for entry in party.journal
        if first_day <= entry.day <= last_day and (entry.text or entry.gm) and (rolls or not is_roll(entry))
    ]
    for day, group in groupby(sorted(entries, key=lambda entry: entry.day), lambda entry: entry.day):
        weather = campaign.weather_on(day).replace("-", " ")
        lines += ["", f"## {escape_markdown(date_text(campaign, day))} ({weather})", ""]
        day_entries = list(group)
        for line, repeats in groupby(map(_bullet, day_entries if rolls else _condensed(day_entries))):
            lines.append(_with_count(line, len(list(repeats))))
    if not entries:
        lines += ["", "The journal has nothing for these days."]
    if first_day <= party.day <= last_day and party.at:
        lines += ["", "## As things stand", "", f"- {_whereabouts(campaign, party)}"]
        lines += [f"- {_condition(member)}" for member in party.members]
    return "\n".join(lines) + "\n"


def _map_on_morning_of(campaign: Campaign, party: Party, day: int) -> str:
    """The name of the next map that the party left, or else of the one that it is on."""
    changes = (_MAP_LEFT.match(entry.text) for entry in party.journal if entry.day >= day)
    return next((change[1] for change in changes if change), campaign.map_by_id(party.map).display_name)


def is_roll(entry: JournalLine) -> bool:
    return entry.kind in ("roll", "check")


def _condensed(entries: Iterable[JournalLine]) -> Iterator[JournalLine]:
    """The entries, with each run of steps replaced by one line that names its hexes in order."""
    for is_step, group in groupby(entries, lambda entry: bool(_STEP.match(entry.text))):
        if is_step:
            yield _travel_summary(list(group))
        else:
            yield from group


def _travel_summary(steps: list[JournalLine]) -> JournalLine:
    matches = [match for entry in steps if (match := _STEP.match(entry.text))]
    terrains = {match[1]: match[2] for match in matches if match[2]}  # by hex number
    visits = [number for number, _ in groupby(match[1] for match in matches)]  # a hex may take several legs
    stretches = [
        _with_brackets(", ".join(hexes), terrain)
        for terrain, hexes in groupby(visits, lambda number: terrains.get(number, ""))
    ]
    return JournalLine(day=steps[0].day, text=f"Travelled through {join_words(stretches)}.")


def _with_brackets(text: str, detail: str) -> str:
    return f"{text} ({detail})" if detail else text


def _with_count(line: str, count: int) -> str:
    return f"{line} (×{count})" if count > 1 else line


def _bullet(entry: JournalLine) -> str:
    gm_text = f"*GM: {escape_markdown(entry.gm)}*" if entry.gm.strip() else ""
    return " ".join(filter(None, ("-", escape_markdown(entry.text), gm_text)))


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
    facts = sites if terrain.id == BLANK else [terrain.name.lower(), *sites]
    return escape_markdown(f"The party is in {_with_brackets(place, ', '.join(facts))}{on_map}.")


def _condition(member: Member) -> str:
    facts = []
    if member.hp is not None:
        facts.append(f"{member.hp} of {member.full_hp} HP")
    if member.status != "active":
        facts.append(member.status)
    return escape_markdown(f"{member.name}: {', '.join(facts)}" if facts else member.name)
