"""The shape of a leg: where it runs within its hex, and at what pace."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.party import Transport
from hexdesk.model.sides import OPEN_SIDE
from hexdesk.numbers import precise_text
from hexdesk.rules.books.gurps.records import LegProgress
from hexdesk.rules.core.scale import Scale
from hexdesk.rules.core.trial_arithmetic import Number, PerTrial, scaled_down

if TYPE_CHECKING:
    from hexdesk.rules.books.gurps.state import GurpsState


def miles_text(miles: Number, scale: Scale) -> str:
    """The end of a leg's reason, which gives its length if the map's scale has changed that."""
    if scale.is_usual:
        return ""
    length = precise_text(miles)
    return f"; {length} {'mile' if length == '1' else 'miles'} in {scale.hex_text}"


def redirect_leg(state: GurpsState, end: Hex | None, survey: bool) -> LegProgress | None:
    """What is left of the leg under way once the party aims for `end`."""
    leg = state.leg
    if leg is None or (survey and not leg.survey):
        return None
    if survey:
        return replace(leg, to=end)
    if end == state.side:
        back = min(leg.walked, state.settings.legs.turning_back * state.scale.ratio)
        return (
            leg
            if leg.back is not None
            else LegProgress(to=end, margin=leg.margin, astray=leg.astray, back=back)
        )
    walked = leg.walked if leg.back is None else leg.back - leg.walked
    return replace(leg, to=end, survey=False, walked=walked, back=None)


class LegShape:
    """The shape of a leg, as three stretches that each have a length and a pace.

    They run along the path from the starting side, across country, and along the path to the end.
    """

    def __init__(
        self,
        state: GurpsState,
        end: Hex | None,
        survey: bool,
        back: Fraction | None,
        transport: Transport | None,
    ) -> None:
        rules, travel_map, start = state.settings.legs, state.travel_map, state.side
        kind = travel_map.kind_at(state.at)
        self._state, self._kind, self._transport = state, kind, transport
        way_in = travel_map.side(start, state.at) if start else OPEN_SIDE
        self._sides = way_in, OPEN_SIDE, travel_map.side(state.at, end) if end else OPEN_SIDE
        self._added_per_point = Fraction(0) if back is not None else rules.half_added
        miles: tuple[Number, Number, Number]
        if back is not None:
            self.name, miles = "Turning back", (back, 0, 0)
        elif survey:
            self.name, miles, self._added_per_point = "Survey", (0, rules.survey, 0), rules.survey_added
        elif start and end:
            half = state.number(rules.across) / 2
            self.name, miles, self._added_per_point = "Side to side", (half, 0, half), rules.across_added
        elif start:
            self.name, miles = "Side to centre", (rules.half, 0, 0)
        else:
            self.name, miles = "Centre to side", (0, 0, rules.half)
        self._scale, self._number = state.scale, state.number
        self._ratio = 1 if state.scale.is_usual or back is not None else state.number(state.scale.ratio)
        first, middle, last = miles if state.scale.is_usual else (length * self._ratio for length in miles)
        detour = kind.feature.cost if kind.feature and start and back is None else 0
        self._miles: list[Number] = [state.number(first), middle + detour, last]
        self._length = first + middle + last

    @property
    def why(self) -> str:
        """The reason for its pace, in today's weather."""
        state = self._state
        reasons = (
            state.pace(self._kind, side, self._transport, state.weather)[1]
            for length, side in zip(self._miles, self._sides, strict=True)
            if length
        )
        return f"{self.name}: {', then '.join(dict.fromkeys(reasons))}{miles_text(self._length, self._scale)}"

    def pace(self, stretch: int) -> PerTrial:
        """The speed multiplier on one of the three stretches, in today's weather."""
        state, side = self._state, self._sides[stretch]
        return state.by_weather(lambda weather: state.pace(self._kind, side, self._transport, weather)[0])

    def added(self, margin: PerTrial) -> PerTrial:
        """The miles added by failing Navigation by this margin."""
        if self._scale.is_usual:
            return scaled_down(margin, self._added_per_point)
        return margin * (self._number(self._added_per_point) * self._ratio)

    def ends(self, margin: PerTrial) -> tuple[PerTrial, PerTrial, PerTrial]:
        """The mile at which each stretch ends. Added miles are off the path."""
        first = self._miles[0]
        second = first + self._miles[1] + self.added(margin)
        return first, second, second + self._miles[2]
