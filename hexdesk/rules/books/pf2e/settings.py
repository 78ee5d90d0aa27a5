"""Every number of the movement-point rules, as a house rule that a campaign can change."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from hexdesk.model.record import Bonus, Count, Dc, Record, fraction_meta

Mp = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]


class PoolRules(Record, frozen=True, kw_only=True):
    """Settings for recovering movement points, and for what a step costs."""

    speed_per_mp: Annotated[Positive, Meta(title="Speed for each MP recovered")] = 10
    base_recovery: Annotated[Positive, Meta(title="MP recovered besides")] = 1
    spare: Annotated[Mp, Meta(title="Maximum above recovery")] = 2
    road_eases: Annotated[Mp, Meta(title="A road lowers the cost by")] = 1
    trail_eases: Annotated[Mp, Meta(title="A trail lowers the cost by")] = 0
    least_on_path: Annotated[Positive, Meta(title="To a minimum of")] = 1
    downstream: Annotated[Positive, Meta(title="A boat’s step downstream")] = 1
    upstream: Annotated[Positive, Meta(title="A boat’s step upstream")] = 2
    hp_per_level: Annotated[Mp, Meta(title="HP a night, for each level")] = 1


class MountainRules(Record, frozen=True, kw_only=True):
    """Settings for climbing into a mountain hex."""

    successes: Annotated[Positive, Meta(title="Successes (or rounds) needed")] = 6
    dc: Annotated[Dc, Meta(title="Climb DC")] = 15
    mp_lost: Annotated[Mp, Meta(title="MP lost in a round with a failure")] = 1
    ally_bonus: Annotated[Bonus, Meta(title="Allies’ bonus after a critical success")] = 2
    fall_feet: Annotated[Count, Meta(title="Fall, in feet")] = 20
    kit_dc: Annotated[Dc, Meta(title="Climbing kit’s flat check")] = 5
    expert: Annotated[Bonus, Meta(title="Following an expert")] = 2
    master: Annotated[Bonus, Meta(title="Following a master")] = 3
    legendary: Annotated[Bonus, Meta(title="Following a legend")] = 4


class RapidsRules(Record, frozen=True, kw_only=True):
    """Settings for swimming rapids."""

    dc: Annotated[Dc, Meta(title="Swim DC")] = 15
    heavy_armor: Annotated[Bonus, Meta(title="In heavy armour")] = -10
    damage_dice: Annotated[Mp, Meta(title="Damage dice for a failure")] = 1
    damage_die: Annotated[Positive, Meta(title="Sides of each die")] = 4
    washed: Annotated[Mp, Meta(title="Hexes washed downstream")] = 1


class CliffRules(Record, frozen=True, kw_only=True):
    """Settings for cliffs, falls and jumps."""

    dc: Annotated[Dc, Meta(title="Climb DC")] = 20
    gain: Annotated[Positive, Meta(title="Feet gained by a success")] = 5
    per_speed: Annotated[Positive, Meta(title="For each this much Speed")] = 20
    critical_gain: Annotated[Count, Meta(title="More for a critical success")] = 5
    safe_fall: Annotated[Count, Meta(title="Longest harmless fall")] = 5
    damage_per_foot: Annotated[Fraction, fraction_meta("Damage for each foot fallen", 0, 10)] = Fraction(1, 2)
    most_damage: Annotated[Count, Meta(title="Most damage from a fall")] = 750
    soft_landing: Annotated[Count, Meta(title="Feet taken off by water or snow")] = 20
    leap: Annotated[Count, Meta(title="A Leap carries")] = 10
    fast_leap: Annotated[Count, Meta(title="A fast runner’s Leap carries")] = 15
    fast_speed: Annotated[Count, Meta(title="From a Speed of")] = 30
    landing: Annotated[Count, Meta(title="Of a Leap or Long Jump, the landing takes")] = 5
    leap_up: Annotated[Count, Meta(title="A Leap upward clears")] = 3
    long_jump_dc: Annotated[Dc, Meta(title="Long Jump DC")] = 15
    high_jump_dc: Annotated[Dc, Meta(title="High Jump DC")] = 30
    high_jump: Annotated[Count, Meta(title="A High Jump clears")] = 5
    critical_high_jump: Annotated[Count, Meta(title="A critical High Jump clears")] = 8


class LostRules(Record, frozen=True, kw_only=True):
    """Settings for getting lost and finding the way again."""

    easy_dc: Annotated[Dc, Meta(title="Survival DC in 1 MP terrain")] = 10
    dc: Annotated[Dc, Meta(title="Survival DC elsewhere")] = 15
    aid_dc: Annotated[Dc, Meta(title="Aid DC")] = 15
    aid: Annotated[Bonus, Meta(title="Aid: success")] = 1
    critical_aid: Annotated[Bonus, Meta(title="Aid: critical success")] = 2
    master_aid: Annotated[Bonus, Meta(title="Aid: a master’s critical success")] = 3
    legendary_aid: Annotated[Bonus, Meta(title="Aid: a legend’s critical success")] = 4
    botched_aid: Annotated[Bonus, Meta(title="Aid: critical failure")] = -1
    way_back_dc: Annotated[Dc, Meta(title="DC to find the way again")] = 15
    no_compass: Annotated[Bonus, Meta(title="Sense Direction with no compass")] = -2


class Settings(Record, frozen=True, kw_only=True):
    """A campaign's settings for the movement-point rules."""

    climb: Annotated[Literal["six-successes", "six-rounds"], Meta(title="A mountain takes")] = "six-successes"
    mounting: Annotated[
        Literal["as-written", "proportional"],
        Meta(title="Mounting formula", description="Proportional: changing transport gains nothing."),
    ] = "as-written"
    hex_miles: Annotated[Fraction, fraction_meta("Miles across a hex", 0.1, 999)] = Fraction(6)
    critical_margin: Annotated[Positive, Meta(title="Margin for a critical result")] = 10
    pool: Annotated[PoolRules, Meta(title="The pool and entry costs")] = PoolRules()
    mountains: Annotated[MountainRules, Meta(title="Mountains")] = MountainRules()
    rapids: Annotated[RapidsRules, Meta(title="Rapids")] = RapidsRules()
    cliffs: Annotated[CliffRules, Meta(title="Cliffs, falls and jumps")] = CliffRules()
    lost: Annotated[LostRules, Meta(title="Getting lost")] = LostRules()
