"""The best ways over one ground, for travellers of one means and Speed."""

import math
import re
from itertools import pairwise
from typing import get_args

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.movers import Means
from hexdesk.model.party import Member, Party, Transport, Water
from hexdesk.planning.movers.ground import Ground
from hexdesk.planning.movers.timetable import Leg
from hexdesk.routing.cancellation import Checkpoint
from hexdesk.routing.planner import Planner
from hexdesk.routing.search_cache import SearchCache
from hexdesk.routing.step_weights import SearchOptions
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.registry import rulebook_of
from hexdesk.rules.sheets import with_values

WALKING_SPEED = 30
_REMEDY = re.compile(r" \(to open it, [^)]*\)")  # most are options of a route, which a mover does not have


def _speed_field(rulebook: Rulebook) -> str:
    """The member's number that a Speed becomes; empty if the rulebook has none."""
    fields = rulebook.sections[Member].__struct_fields__ if Member in rulebook.sections else ()
    return next((name for name in (rulebook.transport_speed, "speed") if name in fields), "")


def lone_planner(
    campaign: Campaign, at: Hex, by: Means, speed: int, cache: SearchCache | None = None
) -> Planner:
    """The planner of one traveller, who knows every path."""
    rulebook, member = rulebook_of(campaign), Member(name="It")
    if field := _speed_field(rulebook):
        stats = replace(rulebook.section(member), **{field: rulebook.from_speed(speed)})
        member = replace(member, extra={rulebook.id: stats})
    elif rulebook.walking_rate:
        field, usual = rulebook.walking_rate
        member = with_values(rulebook, member, {field: usual * speed // WALKING_SPEED})
    party = Party(at=at, members=(member,))
    if by == "wheels":
        party = replace(party, transports=(Transport(name="a wagon", kind="vehicle", speed=speed),))
    elif by == "ship":
        ship = Transport(name="a ship", kind="ship", speed=speed, waters=get_args(Water))
        party = replace(party, transports=(ship,))
    party = replace(party, using=next((each.name for each in party.transports), None))
    return Planner(campaign, campaign.maps[0], party, "secrets", cache)


class WayFinder:
    """Finds legs for one traveller. It shares them, and the prices of steps, with others like it."""

    def __init__(self, ground: Ground, by: Means, speed: int, at: Hex, checkpoint: Checkpoint) -> None:
        self._ground, self._kind, self._checkpoint = ground, (by, speed), checkpoint
        self.planner = lone_planner(ground.campaign, at, by, speed, SearchCache(ground.weights[by, speed]))
        self.options = SearchOptions(self.planner.party.using)

    def leg(self, start: Hex, goal: Hex) -> Leg:
        """Raises Refused if the way is barred."""
        key = *self._kind, start, goal
        if (leg := self._ground.legs.get(key)) is None:
            origin = self.planner.search_start(start, self.options.using, None)
            try:
                hexes = self.planner.path(self.options, origin, goal, self._checkpoint)
            except Refused as refusal:
                raise Refused(_REMEDY.sub("", str(refusal)).replace("the party’s", "its")) from None
            leg = self._ground.legs[key] = Leg(tuple(hexes), self._reach_of(hexes))
        return leg

    def _reach_of(self, hexes: list[Hex]) -> float:
        """A way that goes further than this from both ends would cost more, even on the best of roads."""
        least_costs = self._ground.least_step_costs
        if self._kind not in least_costs:
            least_costs[self._kind] = self.planner.least_step_cost(self.options)
        if (least := least_costs[self._kind]) <= 0:
            return math.inf
        weights = self.planner.step_weights(self.options)
        cost = weights.cost_of([weights.weight_between(*step)[0] for step in pairwise(hexes)])
        return float(cost) / least / 2 + 1
