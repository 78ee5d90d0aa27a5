"""Adding lines to a party's journal."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.map_links import Place
from hexdesk.model.party import JournalLine, LineKind, Party

BOOKKEEPING: frozenset[LineKind] = frozenset({"roll", "check", "upkeep"})
# The recap tells these from their kind and place, and not in their own words.
OF_THE_WAY: tuple[LineKind, ...] = (
    *("step", "camp", "passage", "placing", "exploring", "foraging"),
    *("transport", "lost", "found", "sighting", "weather"),
)


def with_lines(campaign: Campaign, party: Party, lines: Iterable[JournalLine]) -> Party:
    """The party with these lines added. Each gets the latest session and, if it fits, the party's place."""
    number = campaign.sessions[-1].number if campaign.sessions else 0

    def completed(line: JournalLine) -> JournalLine:
        if line.kind in BOOKKEEPING or party.at is None:
            return replace(line, session=number)
        about = (party.using or "") if line.kind == "step" else line.about
        place = line.place or Place(map=party.map, at=party.at)
        return replace(line, session=number, about=about, place=place, lost=bool(party.lost))

    return replace(party, journal=(*party.journal, *map(completed, lines)))
