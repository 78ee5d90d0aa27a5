"""What the parts of the upkeep share: the campaign's dice, the journal, and where the party is."""

from random import Random

from msgspec.structs import replace

from hexdesk.knowledge.discoveries import knows_settlement
from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import HandCheck
from hexdesk.model.journal import with_lines
from hexdesk.model.party import JournalLine, LineKind, Party
from hexdesk.model.terrain import Terrain
from hexdesk.play.party_plan import true_position
from hexdesk.rules.core.live_dice import LiveDice, RollPolicy
from hexdesk.rules.registry import rulebook_of


class UpkeepContext:
    """The working state of the upkeep: a campaign and a party, new journal lines and reasons to stop."""

    def __init__(self, campaign: Campaign, party: Party) -> None:
        self.campaign, self.party = campaign, party
        self._dice = LiveDice(party, campaign.dice, RollPolicy())
        self._stops: list[str] = []

    def random(self) -> Random:
        return random_from(self._dice)

    def note(
        self,
        day: int,
        text: str = "",
        gm: str = "",
        *,
        kind: LineKind = "upkeep",
        about: str = "",
        asks: HandCheck | None = None,
    ) -> None:
        self._dice.journal_lines.append(
            JournalLine(day=day, text=text, gm=gm, kind=kind, about=about, asks=asks)
        )

    def stop(self, message: str, enabled: bool) -> None:
        """Adds a reason for travel to stop, if the campaign's rules want that stop."""
        if enabled:
            self._stops.append(message)

    def close(self) -> tuple[Campaign, Party, str]:
        """The changed campaign and party, and the reasons to stop as one text."""
        campaign, party, live_dice = self.campaign, self.party, self._dice
        if live_dice.journal_lines:
            party = with_lines(campaign, party, live_dice.journal_lines)
        return replace(campaign, dice=live_dice.dice_state).with_party(party), party, " ".join(self._stops)


def random_from(live_dice: LiveDice) -> Random:
    """A generator seeded from the campaign's dice, so that undo and reloading repeat its rolls."""
    return Random(live_dice.choose(2**63))


def in_settlement(campaign: Campaign, party: Party) -> bool:
    """On a coarse map the party must be at the hex's centre, since leaving the hex can take days."""
    hex_map, rulebook = campaign.map_by_id(party.map), rulebook_of(campaign)
    if not knows_settlement(hex_map, true_position(party), party):
        return False
    return not (
        rulebook.scale(campaign, hex_map).is_coarse and rulebook.is_under_way(rulebook.section(party))
    )


def terrain_under(campaign: Campaign, party: Party) -> Terrain:
    return campaign.terrain_table[campaign.map_by_id(party.map).terrain_at(true_position(party))]
