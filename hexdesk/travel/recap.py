"""A game night retold from the journal, as Markdown. The players' edition is the recap of their view."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Entry, Member, Party
from hexdesk.model.terrain import BLANK
from hexdesk.rules.listing import listed
from hexdesk.travel.upkeep import date_text
from hexdesk.travel.wording import escaped

# The journal writes a roll as "Who: terms; rolled 12: success.", or as "Who rolls Skill." if it is secret.
_ROLL = re.compile(r"; (rolled \d|total -?\d|by the GM’s word|not on the sheet)| rolls \w+\.$|^No encounter ")
# And a step as "Entered 0304 (hills) for…", "Entered 0304." or "Side to side in 0304 (hills).".
_STEP = re.compile(r"(?:Entered|(?:Side|Centre) to \w+ in) (\S*\d)(?: \((.+?)\)(?: for |: |\.$)|\.$)")


def recap(campaign: Campaign, party: Party, first_day: int, last_day: int, rolls: bool = True) -> str:
    days = " to ".join(dict.fromkeys(date_text(campaign, day) for day in (first_day, last_day)))
    lines = [f"# {escaped(': '.join(filter(None, (campaign.name, party.name))))}", "", escaped(days)]
    entries = [
        entry
        for entry in party.journal
        if first_day <= entry.day <= last_day and (entry.text or entry.gm) and (rolls or not is_roll(entry))
    ]
    for day, of_the_day in groupby(sorted(entries, key=lambda entry: entry.day), lambda entry: entry.day):
        weather = campaign.weather_on(day).replace("-", " ")
        lines += ["", f"## {escaped(date_text(campaign, day))} ({weather})", ""]
        told = list(of_the_day)
        for line, alike in groupby(map(_line, told if rolls else _condensed(told))):
            lines.append(_times(line, len(list(alike))))
    if not entries:
        lines += ["", "The journal has nothing for these days."]
    if first_day <= party.day <= last_day and party.at:
        lines += ["", "## As things stand", "", f"- {_whereabouts(campaign, party)}"]
        lines += [f"- {_condition(member)}" for member in party.members]
    return "\n".join(lines) + "\n"


def is_roll(entry: Entry) -> bool:
    return bool(_ROLL.search(entry.text or entry.gm))


def _condensed(entries: Iterable[Entry]) -> Iterator[Entry]:
    """A run of steps becomes one line, which names each hex once."""
    for walking, group in groupby(entries, lambda entry: bool(_STEP.match(entry.text))):
        run = list(group)
        terrains: dict[str, str] = {}
        for found in filter(None, (_STEP.match(entry.text) for entry in run)):
            terrains[found[1]] = found[2] or terrains.get(found[1], "")
        stretches = [
            ", ".join(hexes) + f" ({terrain})" * bool(terrain)
            for terrain, hexes in groupby(terrains, terrains.__getitem__)
        ]
        yield from [Entry(day=run[0].day, text=f"Travelled through {listed(stretches)}.")] if walking else run


def _times(line: str, count: int) -> str:
    return f"{line} (×{count})" if count > 1 else line


def _line(entry: Entry) -> str:
    return " ".join(
        filter(None, ("-", escaped(entry.text), entry.gm.strip() and f"*GM: {escaped(entry.gm)}*"))
    )


def _whereabouts(campaign: Campaign, party: Party) -> str:
    assert party.at is not None
    world = campaign.map_called(party.map)
    place = world.number(party.at)
    if party.lost:
        truth = f" *GM: it is really in {place}.*" * (party.at != party.lost.believed)
        return f"The party is lost, and believes that it is in {world.number(party.lost.believed)}.{truth}"
    sites = [site.name for site in world.sites_at(party.at) if site.name and site.visibility == "obvious"]
    terrain = campaign.terrain_table[world.terrain_at(party.at)]
    facts = ", ".join([terrain.name.lower()] * (terrain.id != BLANK) + sites)
    return escaped(f"The party is in {place}{f' ({facts})' * bool(facts)}.")


def _condition(member: Member) -> str:
    facts = [f"{member.hp} of {member.full_hp} HP"] * (member.hp is not None)
    facts += [member.status] * (member.status != "active")
    return escaped(f"{member.name}: {', '.join(facts)}" if facts else member.name)
