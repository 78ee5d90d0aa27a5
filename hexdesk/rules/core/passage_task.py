"""Passing a link, or stepping into or out of a child map. It is the same under every rulebook."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.found_by import is_noticed
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import LinkProgress, Move, Party, Transport
from hexdesk.model.passages import Passage, children_at, links_at, map_hex, passage_label, way_in, way_out
from hexdesk.model.sides import OPEN_SIDE
from hexdesk.rules.core.changing_transport import change_transport, leave_transports
from hexdesk.rules.core.steps import Step, is_afloat, is_passable, is_ship
from hexdesk.rules.core.task import Task
from hexdesk.rules.core.travel_map import TravelMap
from hexdesk.rules.core.trial_arithmetic import SLACK, PerTrial, TrialMask, minimum, single, where
from hexdesk.wording import join_words

if TYPE_CHECKING:
    from hexdesk.rules.core.travel_state import TravelState

_NOBODY = Party()


class PassingStep(Step, frozen=True):
    """A "link" move looked up. Its `target` is the entrance, since a travel state stays on one map."""

    passage: Passage


def can_stand(campaign: Campaign, transport: Transport | None, hex_map: Map, at: Hex) -> bool:
    """Whether a party on this transport can be in a hex. A ship has to float there."""
    kind = TravelMap(hex_map, campaign.terrain_table, _NOBODY).kind_at(at)
    return is_afloat(transport, kind) if transport and is_ship(transport) else is_passable(kind)


def rides_through(campaign: Campaign, passage: Passage, transport: Transport | None) -> Transport | None:
    """The transport, if the party is still on it at the far end."""
    if transport is None or not passage.carries(transport.kind):
        return None
    far_map = campaign.map_by_id(passage.end.map)
    return transport if can_stand(campaign, transport, far_map, passage.end.at) else None


def is_open(campaign: Campaign, passage: Passage, transport: Transport | None) -> bool:
    """Whether the party can be at the far end, on this transport or else on foot."""
    riding = rides_through(campaign, passage, transport)
    return can_stand(campaign, riding, campaign.map_by_id(passage.end.map), passage.end.at)


def stops_at(passage: Passage, transport: Transport) -> bool:
    """Whether a transport that is with the party stays at the entrance. A ship stays only if it is afloat."""
    return not is_ship(transport) and not passage.carries(transport.kind)


def step_in(campaign: Campaign, place: MapHex, child: Map, transport: Transport | None) -> Passage | None:
    """The way into a child map: with the transport if there is a place for it, or else on foot."""
    ways = (way_in(campaign, place, child, partial(can_stand, campaign, each)) for each in (transport, None))
    return next(filter(None, ways), None)


def step_out(campaign: Campaign, place: MapHex, transport: Transport | None) -> Passage | None:
    """The way out of a child map: with the transport if there is a place for it, or else on foot."""
    ways = (way_out(campaign, place, partial(can_stand, campaign, each)) for each in (transport, None))
    return next(filter(None, ways), None)


def passages_from(campaign: Campaign, place: MapHex, transport: Transport | None) -> list[Passage]:
    """Every passage from a hex, whether or not the party has found it."""
    ways = [step_in(campaign, place, child, transport) for child in children_at(campaign, place)]
    ways.append(step_out(campaign, place, transport))
    return [*links_at(campaign, place), *filter(None, ways)]


def resolve_passing(state: TravelState, move: Move) -> PassingStep:
    """Looks up the passage that a "link" move means. Raises Refused if the party cannot take it."""
    campaign, at, hex_map = state.campaign, state.at, state.travel_map.hex_map
    transport = state.party.transport(move.using)
    if transport and (left_at := state.left_transports.get(transport.name, at)) != at:
        raise Refused(f"The party left {transport.name} at {hex_map.hex_number(left_at)}.")
    passage = _passage_meant(state, move, transport)
    if passage.link is None and state.lost:
        raise Refused("A lost party stays on its map. It has to find its way first.")
    if not is_open(campaign, passage, transport):
        far_map = campaign.map_by_id(passage.end.map)
        raise Refused(
            f"The party cannot come out at {far_map.hex_number(passage.end.at)}, as it travels now."
        )
    here, riding = state.travel_map.kind_at(at), rides_through(campaign, passage, transport)
    return PassingStep("link", at, at, here, here, OPEN_SIDE, riding, riding, state.default_options, passage)


def _passage_meant(state: TravelState, move: Move, transport: Transport | None) -> Passage:
    """Of several to the same hex: one that the party knows, that carries its transport, and is cheap."""
    campaign, hex_map = state.campaign, state.travel_map.hex_map
    end = None if move.to is None else map_hex(campaign, move.map, move.to)
    passages = [
        each for each in passages_from(campaign, MapHex(hex_map.id, state.at), transport) if each.end == end
    ]
    if not passages:
        if state.lost:
            raise Refused("The party is lost, and the way that it is looking for is not in this hex.")
        far_map = campaign.map_by_id(move.map)
        raise Refused(
            f"No link leads from {hex_map.hex_number(state.at)} to that hex of {far_map.display_name}."
        )

    def preference(passage: Passage) -> tuple[bool, bool, Fraction]:
        link = passage.link
        known = not link or state.knows_every_link or is_noticed(link, state.party.key)
        return not known, transport is not None and not passage.carries(transport.kind), passage.cost

    return min(passages, key=preference)


class _PaymentStage:
    """The stage that pays a link's cost, out of as many days as that takes."""

    def __init__(self, state: TravelState, passage: Passage) -> None:
        self._state, self._passage = state, passage
        progress = state.link_progress
        paid = progress.paid if progress and progress.cost == passage.cost else 0
        self.owed: PerTrial = state.number(max(passage.cost - paid, Fraction(0)))

    def pending(self) -> TrialMask:
        return self.owed > SLACK

    def advance(self, mask: TrialMask) -> None:
        state = self._state
        amount = where(mask, minimum(self.owed, state.budget_left()), 0)
        state.spend(amount)
        self.owed = self.owed - amount
        if state.live and self.pending():
            state.dice.note(
                f"On the way through {self._passage.title}.", f"{state.cost_text(single(self.owed))} to go."
            )


class PassingTask(Task):
    """The task of passing. The party counts as at the entrance until the whole cost is paid.

    Finishing it leaves the state at the entrance. Whoever runs it then takes the party to the far end.
    """

    always_gets_on = True

    def __init__(self, state: TravelState, step: PassingStep) -> None:
        self._state, self._passage = state, step.passage
        change_transport(state, step.using)
        self._payment = _PaymentStage(state, step.passage)
        self._left = [each for each in state.transports_with_party() if stops_at(step.passage, each)]
        why = passage_label(state.campaign, step.passage)
        if self._left:
            why += f", leaving {join_words([each.name for each in self._left])}"
        super().__init__(state.at, why, [self._payment])

    def must_rest(self) -> TrialMask:
        return self._payment.pending() & (self._state.budget_left() <= SLACK)

    def save(self) -> None:
        cost = self._passage.cost
        self._state.link_progress = LinkProgress(cost=cost, paid=cost - Fraction(single(self._payment.owed)))

    def finish(self) -> None:
        leave_transports(self._state, self._left)
        self._state.link_progress = None
        self._state.forget_progress()
