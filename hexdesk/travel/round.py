"""One round of play: records become a travel state, the rules change it, and it becomes records again."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import concealed_hexes
from hexdesk.model.features import Findable, Site
from hexdesk.model.map import Map
from hexdesk.model.party import Answer, Entry, Known, Party
from hexdesk.rules.land import Land
from hexdesk.rules.registry import rulebook
from hexdesk.rules.trials import single_int
from hexdesk.travel import knowledge
from hexdesk.travel.course import true_place
from hexdesk.travel.live_table import Hands, LiveTable

_UNATTENDED = Hands()


def title_of(thing: Findable) -> str:
    return thing.name or f"a {thing.kind}"


class Round:
    """A party's travel state with live dice. Change the state, then call `close` for the new records."""

    def __init__(
        self,
        campaign: Campaign,
        party: Party,
        hands: Hands = _UNATTENDED,
        answers: Sequence[Answer] = (),
        auto: bool = False,
    ) -> None:
        true_place(party)  # refuses a party that is not on the map
        self._campaign = campaign
        self.world = campaign.map_called(party.map)
        self._party = party = knowledge.taught(party, self.world, knowledge.in_sight(campaign, party))
        self.table = LiveTable(party, campaign.dice, hands, answers, auto)
        land = Land(knowledge.with_known_ways(self.world, party), campaign.terrain_table, party)
        self.march = rulebook(campaign).march(campaign, party, land, self.table)
        self.sighted: list[Site] = []

    def close(self, **changes: object) -> tuple[Campaign, Party]:
        """The campaign and the party after this round, with these further changes to the party."""
        march, world = self.march, self.world
        party = replace(march.record(), **changes)
        if march.believed is not None:
            lost = party.lost or knowledge.newly_lost(world, self._party, march.believed)
            party = replace(party, lost=replace(lost, believed=march.believed))
        elif party.lost:
            party = knowledge.found_again(party, world)
        surveyed = {at: single_int(known) for at, known in march.charts.items() if known}
        party = knowledge.taught(party, world, surveyed)
        party = self._with_sightings(party)
        party = self._with_trail(party)
        changed = self._with_discoveries(world, party)
        party = self._with_journal(party)
        campaign = replace(self._campaign, dice=self.table.dice).with_map(world, changed)
        return campaign.with_party(party), party

    def _with_trail(self, party: Party) -> Party:
        before = self._party
        if party.lost or party.at == before.at:
            return party
        if before.lost or party.trail[-1:] == (before.at,):
            return replace(party, trail=(*party.trail, party.at))
        return replace(party, trail=(*party.trail, before.at, party.at))

    def _with_journal(self, party: Party) -> Party:
        before, entries = self._party, self.table.entries
        if not entries:
            return party
        if (before.lost and party.lost) or {before.at, party.at} & concealed_hexes(self.world.regions):
            # Nearly any line would tell the players where they really are, or what a region hides.
            entries = [Entry(day=entry.day, gm=f"{entry.text} {entry.gm}".strip()) for entry in entries]
        return replace(party, journal=(*party.journal, *entries))

    def _with_sightings(self, party: Party) -> Party:
        world, newly_seen = self.world, knowledge.in_sight(self._campaign, party)
        for at in newly_seen:
            if party.knows(at, world.frame.cell(at)) < Known.SEEN:
                self.sighted += [site for site in world.sites_at(at) if site.visibility == "obvious"]
        for site in self.sighted:
            self._note_discovery(party, f"Sighted {title_of(site)} at {world.number(site.at)}.", site.at)
        return knowledge.taught(party, world, newly_seen)

    def _with_discoveries(self, world: Map, party: Party) -> Map:
        for at in self.march.searched:
            things = knowledge.things_at(world, at)
            hidden = [
                thing
                for thing in things
                if thing.visibility == "hidden" and not knowledge.is_known(thing, party)
            ]
            for thing in hidden:
                self._note_discovery(party, f"Found {title_of(thing)}.", at)
            self.sighted += [thing for thing in hidden if isinstance(thing, Site)]
            world = knowledge.with_found(world, party, hidden)
        for at in self.march.understood:
            world = _with_feature_understood(world, at, party)
        return world

    def _note_discovery(self, party: Party, text: str, at: Hex) -> None:
        if party.lost or at in concealed_hexes(self.world.regions):
            self.table.note(gm=text)
        else:
            self.table.note(text)


def _with_feature_understood(world: Map, at: Hex, party: Party) -> Map:
    detail = world.hexes[at]
    assert detail.feature
    return replace(
        world, hexes=world.hexes | {at: replace(detail, feature=knowledge.found(detail.feature, party))}
    )
