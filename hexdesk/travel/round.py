"""One round of play: the records become a march, the rules change it, and it becomes records again."""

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
from hexdesk.travel import knowledge
from hexdesk.travel.course import true_place
from hexdesk.travel.live_table import Hands, LiveTable

_NOBODY_THERE = Hands()


def title_of(thing: Findable) -> str:
    return thing.name or f"a {thing.kind}"


class Round:
    def __init__(
        self,
        campaign: Campaign,
        party: Party,
        hands: Hands = _NOBODY_THERE,
        answers: Sequence[Answer] = (),
        auto: bool = False,
    ) -> None:
        true_place(party)
        self._campaign = campaign
        self.world = campaign.map_called(party.map)
        self._party = party = knowledge.taught(party, self.world, knowledge.in_sight(campaign, party))
        self.table = LiveTable(party, campaign.dice, hands, answers, auto)
        land = Land(knowledge.with_known_ways(self.world, party), campaign.terrain_table, party)
        self.march = rulebook(campaign).march(campaign, party, land, self.table)
        self.sighted: list[Site] = []

    def close(self, **changes: object) -> tuple[Campaign, Party]:
        """The campaign after this round, with these further changes to the party."""
        march, world = self.march, self.world
        party = replace(march.record(), **changes)
        if march.believed is None:
            party = knowledge.found_again(party, world) if party.lost else party
        else:
            lost = party.lost or knowledge.newly_lost(world, self._party, march.believed)
            party = replace(party, lost=replace(lost, believed=march.believed))
        party = knowledge.taught(party, world, {at: state for at, state in march.charts.items() if state})
        party = self._look_round(party)
        if not party.lost and party.at != self._party.at:
            start = () if self._party.lost or party.trail[-1:] == (self._party.at,) else (self._party.at,)
            party = replace(party, trail=(*party.trail, *start, party.at))
        changed = self._with_discoveries(world, party)
        entries = self.table.entries
        if (self._party.lost and party.lost) or {self._party.at, party.at} & concealed_hexes(world.regions):
            # Nearly any line would tell the players where they really are, or what a region hides.
            entries = [Entry(day=entry.day, gm=f"{entry.text} {entry.gm}".strip()) for entry in entries]
        party = replace(party, journal=(*party.journal, *entries)) if entries else party
        campaign = replace(self._campaign, dice=self.table.dice).with_map(world, changed)
        return campaign.with_party(party), party

    def _look_round(self, party: Party) -> Party:
        world, news = self.world, knowledge.in_sight(self._campaign, party)
        for at in news:
            if party.knows(at, world.frame.cell(at)) < Known.SEEN:
                self.sighted += [site for site in world.sites_at(at) if site.visibility == "obvious"]
        for site in self.sighted:
            self._discover(party, f"Sighted {title_of(site)} at {world.number(site.at)}.", site.at)
        return knowledge.taught(party, world, news)

    def _with_discoveries(self, world: Map, party: Party) -> Map:
        for at in self.march.searched:
            things = knowledge.things_at(world, at)
            hidden = [
                thing
                for thing in things
                if thing.visibility == "hidden" and not knowledge.is_known(thing, party)
            ]
            for thing in hidden:
                self._discover(party, f"Found {title_of(thing)}.", at)
            self.sighted += [thing for thing in hidden if isinstance(thing, Site)]
            world = knowledge.with_found(world, party, hidden)
        for at in self.march.understood:
            world = _understood(world, at, party)
        return world

    def _discover(self, party: Party, text: str, at: Hex) -> None:
        if party.lost or at in concealed_hexes(self.world.regions):
            self.table.note(gm=text)
        else:
            self.table.note(text)


def _understood(world: Map, at: Hex, party: Party) -> Map:
    detail = world.hexes[at]
    assert detail.feature
    return replace(
        world, hexes=world.hexes | {at: replace(detail, feature=knowledge.found(detail.feature, party))}
    )
