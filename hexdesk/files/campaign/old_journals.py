"""Gives a kind and a place to the journal lines of earlier releases, which saved only their words.

Nothing else reads a line's wording. These patterns are of those releases, so they never change.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from hexdesk.grid.numbering import parse_hex_number
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.map_links import Place
from hexdesk.model.party import JournalLine, LineKind, Party

_HEX = r"(?P<hex>\S*\d)"
_MAPS = rf"(?:from (?P<old_map>.+) to|to) {_HEX}(?: on (?P<new_map>.+?))?\."
_WORDINGS: tuple[tuple[LineKind, str], ...] = (
    ("step", rf"(?:Entered|(?:\w+ to \w+|Survey|Turning back) in) {_HEX}(?: \(.+?\)(?: for |: |\.)|\.)"),
    ("camp", rf"Camped at {_HEX}\."),
    (
        "roll",
        r"(?P<about>.+?)(?:: .*; (?:rolled \d|total -?\d|by the GM’s word|not on the sheet)| rolls \w+\.$)",
    ),
    ("check", r"(?:No|An) encounter .*\(.+, against -?\d+\)|Check .+: roll .+ or less, roll on "),
    ("encounter", r"Encounter(?: in the night)?: (?P<about>.+?)(?: \(Check .*|\s\([^()]*\))?$"),
    ("sighting", rf"Sighted (?P<about>.+) at {_HEX}\."),
    ("discovery", r"Found (?P<about>.+)\.$"),
    (
        "exploring",
        rf"(?:Explored |The GM marked |The survey of )?{_HEX} (?:for \S+ MP|as explored|is mapped|gave no)",
    ),
    ("passage", rf"(?:Went through (?P<about>.+?)|Stepped (?:in|out)) {_MAPS}(?:$| It cost)"),
    ("placing", rf"The GM moved the party {_MAPS}$"),
    ("lost", r"The party (?:is lost|strays again)\.$"),
    ("found", rf".+: the party knows that it is in {_HEX}\.$|The party knows where it is again\.$"),
    (
        "harm",
        r"(?P<about>.+?) (?:falls \d+ ft|is washed \w+|is hurt by the forced march), and takes \d+ damage",
    ),
    ("transport", r"Went on (?:afoot|with .+)\.$|Left .+ at \S*\d\.$|Took .+ (?:along|across)\.$"),
    ("weather", r"The weather turns to [a-z ]+\.$"),
    ("foraging", r"Foraged for .+, and found "),
    ("action", r"Spent [\d/. ]+\w+: "),
    ("shortage", r"The party went (?P<about>hungry|thirsty), |.+ went unfed\.$"),
    ("split", r".+ went off as (?P<about>.+)\.$"),
    ("parting", r".+ parted from (?P<about>.+)\.$"),
    (
        "upkeep",
        r"The GM (?:set|declared) |The rules are now: |Supplies are now |Used \d|Refilled the water, "
        r"|Spent [\d/. ]+\w+\.$|Waited \d|On the way through |Today’s march can last "
        r"|It is really at the edge |The party loses \d+ MP |.+ (?:pays \d+ FP|spent so far|went untended)\.",
    ),
)
_PATTERNS = tuple((kind, re.compile(wording)) for kind, wording in _WORDINGS)
_MAP_LEFT = re.compile(rf"(?:Went through .+?|Stepped \w+|The GM moved the party) {_MAPS}")


def with_journals_classified(campaign: Campaign) -> Campaign:
    if not any(_is_only_words(line) for party in campaign.parties for line in party.journal):
        return campaign
    parties = (replace(party, journal=tuple(_classified(campaign, party))) for party in campaign.parties)
    return replace(campaign, parties=tuple(parties))


def _is_only_words(line: JournalLine) -> bool:
    """A note typed since those releases has a place, and any other line has its kind."""
    return line.kind == "note" and line.place is None


def _classified(campaign: Campaign, party: Party) -> Iterator[JournalLine]:
    maps = {hex_map.display_name: hex_map for hex_map in campaign.maps}
    events = {event.name.strip().rstrip(".") for event in campaign.events}
    keys = {other.name.casefold(): other.key for other in campaign.parties}
    hex_map = _first_map(campaign, party, maps)
    for line in party.journal:
        if not _is_only_words(line):
            yield line
            continue
        words = line.text or line.gm
        kind, parts, by = _read(words)
        if kind == "note" and words.partition(". ")[0].rstrip(".") in events:
            kind = "event"
        if kind == "note":
            yield line
            continue
        if parts.get("new_map") and not by:
            hex_map = maps.get(parts["new_map"])
        about = parts.get("about") or ""
        if kind in ("split", "parting"):
            about = keys.get(about.casefold(), about)
        elif kind == "shortage":
            about = {"hungry": "rations", "thirsty": "water"}.get(about, "feed")
        at = parse_hex_number(parts["hex"]) if parts.get("hex") and hex_map and not by else None
        place = Place(map=hex_map.id, at=at) if hex_map and at and at in hex_map.hex_rect else None
        # Only a lost party's lines, and those in a concealed region, were wholly secret and had a place.
        yield replace(line, kind=kind, about=about, by=by, place=place, lost=bool(place and not line.text))


def _read(words: str) -> tuple[LineKind, dict[str, str], str]:
    """The kind, the named parts, and the party that signed the line when two merged."""
    signature, _, rest = words.partition(": ")
    for by, text in (("", words), (signature, rest)):
        for kind, pattern in _PATTERNS:
            if match := pattern.match(text):
                return kind, match.groupdict(), by
    return "note", {}, ""


def _first_map(campaign: Campaign, party: Party, maps: dict[str, Map]) -> Map | None:
    """The first map that the party left, or else the one that it is on. None if that has been renamed."""
    if len(campaign.maps) > 1:
        for line in party.journal:
            if (match := _MAP_LEFT.match(line.text or line.gm)) and match["old_map"]:
                return maps.get(match["old_map"])
    return campaign.map_by_id(party.map)
