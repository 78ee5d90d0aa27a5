"""What the parts of the upkeep share: the campaign's dice, the journal, and where the party is."""

from random import Random

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Entry, Party
from hexdesk.model.terrain import Terrain
from hexdesk.travel.course import true_place
from hexdesk.travel.knowledge import knows_settlement
from hexdesk.travel.live_table import Hands, LiveTable


class Chores:
    """A campaign and one of its parties, as the upkeep changes them."""

    def __init__(self, campaign: Campaign, party: Party) -> None:
        self.campaign, self.party = campaign, party
        self._table = LiveTable(party, campaign.dice, Hands())
        self._stops: list[str] = []

    def random(self) -> Random:
        return random_from(self._table)

    def note(self, day: int, text: str = "", gm: str = "") -> None:
        self._table.entries.append(Entry(day=day, text=text, gm=gm))

    def stop(self, message: str, wanted: bool) -> None:
        if wanted:
            self._stops.append(message)

    def close(self) -> tuple[Campaign, Party, str]:
        campaign, party, table = self.campaign, self.party, self._table
        if table.entries:
            party = replace(party, journal=(*party.journal, *table.entries))
        return replace(campaign, dice=table.dice).with_party(party), party, " ".join(self._stops)


def random_from(table: LiveTable) -> Random:
    """Dice that follow from the campaign's, so that undo and reloading repeat them."""
    return Random(table.choose(2**63))


def in_settlement(campaign: Campaign, party: Party) -> bool:
    return knows_settlement(campaign.map_called(party.map), true_place(party), party)


def terrain_under(campaign: Campaign, party: Party) -> Terrain:
    return campaign.terrain_table[campaign.map_called(party.map).terrain_at(true_place(party))]


def sentence(text: str) -> str:
    text = text.strip()
    return text if text.endswith((".", "!", "?", "…", "”", '"')) else f"{text}."
