"""The shape of a leg: where it runs within its hex, and at what pace."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.party import Transport
from hexdesk.model.sides import OPEN
from hexdesk.rules.gurps.records import Leg
from hexdesk.rules.gurps.settings import LegRules
from hexdesk.rules.trials import Each, Number, scaled_down

if TYPE_CHECKING:
    from hexdesk.rules.gurps.hikers import Hikers


def redirect_leg(
    leg: Leg | None, start: Hex | None, end: Hex | None, survey: bool, rules: LegRules
) -> Leg | None:
    """What is left of a leg under way once the party aims for `end`."""
    if leg is None or (survey and not leg.survey):
        return None
    if survey:
        return replace(leg, to=end)
    if end == start:
        back = min(leg.walked, Fraction(rules.turning_back))
        return leg if leg.back is not None else Leg(to=end, margin=leg.margin, astray=leg.astray, back=back)
    walked = leg.walked if leg.back is None else leg.back - leg.walked
    return replace(leg, to=end, survey=False, walked=walked, back=None)


class Track:
    """The shape of a leg, as three stretches that each have a length and a pace.

    They run along the path from the starting side, across country, and along the path to the end.
    """

    def __init__(
        self, march: Hikers, end: Hex | None, survey: bool, back: Fraction | None, transport: Transport | None
    ) -> None:
        rules, land, start = march.settings.legs, march.land, march.side
        kind = land.ground(march.at)
        way_in = march.pace(kind, land.side(start, march.at) if start else OPEN, transport)
        way_out = march.pace(kind, land.side(march.at, end) if end else OPEN, transport)
        across = march.pace(kind, OPEN, transport)
        self._added_per_point = Fraction(0) if back is not None else rules.half_added
        miles: tuple[Number, Number, Number]
        if back is not None:
            self.name, miles = "Turning back", (back, 0, 0)
        elif survey:
            self.name, miles, self._added_per_point = "Survey", (0, rules.survey, 0), rules.survey_added
        elif start and end:
            half = march.number(rules.across) / 2
            self.name, miles, self._added_per_point = "Side to side", (half, 0, half), rules.across_added
        elif start:
            self.name, miles = "Side to centre", (rules.half, 0, 0)
        else:
            self.name, miles = "Centre to side", (0, 0, rules.half)
        detour = kind.feature.cost if kind.feature and start and back is None else 0
        self._miles: list[Number] = [march.number(miles[0]), miles[1] + detour, miles[2]]
        self._paces = way_in[0], across[0], way_out[0]
        reasons = (
            why for length, (_, why) in zip(self._miles, (way_in, across, way_out), strict=True) if length
        )
        self.why = f"{self.name}: {', then '.join(dict.fromkeys(reasons))}"

    def added(self, margin: Each) -> Each:
        """The miles added by failing Navigation by this margin."""
        return scaled_down(margin, self._added_per_point)

    def stretches(self, margin: Each) -> list[tuple[Each, Number]]:
        """For each stretch, the mile at which it ends and its pace. Added miles are off the path."""
        first = self._miles[0]
        second = first + self._miles[1] + self.added(margin)
        return list(zip((first, second, second + self._miles[2]), self._paces, strict=True))
