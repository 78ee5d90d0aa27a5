"""One round of play: records become a travel state, the rules change it, and it becomes records again."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.knowledge import discoveries
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import concealed_hexes
from hexdesk.model.features import Findable, Site
from hexdesk.model.journal import with_lines
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapHex, MapLink
from hexdesk.model.party import FogState, LineKind, Party, RollAnswer
from hexdesk.model.passages import links_at
from hexdesk.play.party_plan import true_position
from hexdesk.rules.core.live_dice import LiveDice, RollPolicy
from hexdesk.rules.core.travel_map import TravelMap
from hexdesk.rules.core.trial_arithmetic import single_int
from hexdesk.rules.registry import rulebook_of

_UNATTENDED = RollPolicy()


def title_of(thing: Findable | MapLink) -> str:
    return thing.name or f"a {thing.kind}"


class Round:
    """A party's travel state with live dice. Change the state, then call `close` for the new records."""

    def __init__(
        self,
        campaign: Campaign,
        party: Party,
        roll_policy: RollPolicy = _UNATTENDED,
        answers: Sequence[RollAnswer] = (),
        auto: bool = False,
        has_looked: bool = True,
    ) -> None:
        """Unless the party `has_looked`, what it sees from its hex counts as sighted in this round."""
        true_position(party)  # refuses a party that is not on the map
        self._campaign = campaign
        self.hex_map = campaign.map_by_id(party.map)
        if has_looked:
            party = discoveries.with_fog_states(
                party, self.hex_map, discoveries.newly_in_sight(campaign, party)
            )
        self._party = party
        self.dice = LiveDice(party, campaign.dice, roll_policy, answers, auto)
        travel_map = TravelMap(
            discoveries.with_known_ways(self.hex_map, party), campaign.terrain_table, party
        )
        self.state = rulebook_of(campaign).state_type(campaign, party, travel_map, self.dice)
        self.sighted: list[Site | MapLink] = []
        self.came_by: MapLink | None = None  # the link that the party is in, or has just come out of

    def close(self, **changes: object) -> tuple[Campaign, Party]:
        """The campaign and the party after this round, with these further changes to the party."""
        state, hex_map = self.state, self.hex_map
        party = replace(state.to_party(), **changes)
        if state.believed_at is not None:
            lost = party.lost or discoveries.new_lost_state(self._campaign, self._party, state.believed_at)
            party = replace(party, lost=replace(lost, believed=state.believed_at))
        elif party.lost:
            party = discoveries.with_lost_ended(party, hex_map)
        if party.link_progress and party.at != self._party.at:
            party = replace(party, link_progress=None)
        surveyed = {at: single_int(known) for at, known in state.surveyed.items() if known}
        party = discoveries.with_fog_states(party, hex_map, surveyed)
        party = self._with_sightings(party)
        party = self._with_trail(party)
        changed = self._with_discoveries(hex_map, party)
        campaign = self._with_links_found(party)
        party = self._with_journal(party)
        campaign = replace(campaign, dice=self.dice.dice_state).with_map(hex_map, changed)
        return campaign.with_party(party), party

    def _with_trail(self, party: Party) -> Party:
        before = self._party
        if party.lost or party.at == before.at:
            return party
        if before.lost or party.trail[-1:] == (before.at,):
            return replace(party, trail=(*party.trail, party.at))
        return replace(party, trail=(*party.trail, before.at, party.at))

    def _with_journal(self, party: Party) -> Party:
        before, entries = self._party, self.dice.journal_lines
        if not entries:
            return party
        if (before.lost and party.lost) or {before.at, party.at} & concealed_hexes(self.hex_map.regions):
            # Nearly any line would tell the players where they really are, or what a region hides.
            entries = [replace(entry, text="", gm=f"{entry.text} {entry.gm}".strip()) for entry in entries]
        return with_lines(self._campaign, party, entries)

    def _with_sightings(self, party: Party) -> Party:
        hex_map, newly_seen = self.hex_map, discoveries.newly_in_sight(self._campaign, party)
        for at in newly_seen:
            if party.fog_state(at, hex_map.hex_rect.cell(at)) < FogState.SEEN:
                things: list[Site | MapLink] = [*hex_map.sites_at(at), *self._links_at(at)]
                for thing in things:
                    if thing.visibility == "obvious" and thing is not self.came_by:
                        self.sighted.append(thing)
                        self._note_discovery(party, "sighting", thing, at)
        return discoveries.with_fog_states(party, hex_map, newly_seen)

    def _links_at(self, at: Hex) -> list[MapLink]:
        return [each.link for each in links_at(self._campaign, MapHex(self.hex_map.id, at)) if each.link]

    def _with_links_found(self, party: Party) -> Campaign:
        """Searching a hex finds its hidden links, and going into a link finds it."""
        found = [self.came_by] if self.came_by else []
        for at in self.state.searched:
            for link in self._links_at(at):
                if link.visibility == "hidden" and not discoveries.is_known(link, party):
                    self._note_discovery(party, "discovery", link, at)
                    self.sighted.append(link)
                    found.append(link)
        return discoveries.with_links_found(self._campaign, party, found)

    def _with_discoveries(self, hex_map: Map, party: Party) -> Map:
        for at in self.state.searched:
            things = discoveries.things_at(hex_map, at)
            hidden = [
                thing
                for thing in things
                if thing.visibility == "hidden" and not discoveries.is_known(thing, party)
            ]
            for thing in hidden:
                self._note_discovery(party, "discovery", thing, at)
            self.sighted += [thing for thing in hidden if isinstance(thing, Site)]
            hex_map = discoveries.with_found(hex_map, party, hidden)
        for at in self.state.understood:
            hex_map = _with_feature_understood(hex_map, at, party)
        return hex_map

    def _note_discovery(self, party: Party, kind: LineKind, thing: Findable | MapLink, at: Hex) -> None:
        title = title_of(thing)
        text = (
            f"Sighted {title} at {self.hex_map.hex_number(at)}." if kind == "sighting" else f"Found {title}."
        )
        if party.lost or at in concealed_hexes(self.hex_map.regions):
            self.dice.note(gm=text, kind=kind, about=title, at=at)
        else:
            self.dice.note(text, kind=kind, about=title, at=at)


def _with_feature_understood(hex_map: Map, at: Hex, party: Party) -> Map:
    detail = hex_map.hexes[at]
    assert detail.feature
    return replace(
        hex_map,
        hexes=hex_map.hexes | {at: replace(detail, feature=discoveries.mark_found(detail.feature, party))},
    )
