"""What a hex costs to enter, and which checks it brings on."""

from typing import NamedTuple

from hexdesk.rules.land import Ground
from hexdesk.rules.passage import Barrier, Price, Step, is_ship
from hexdesk.rules.pf2e.records import KEY, HexNumbers, terrain_numbers
from hexdesk.rules.pf2e.settings import Settings

_NO_OVERRIDES = HexNumbers()


class Going(NamedTuple):
    """A hex's numbers: its own, or else its terrain's, or else the campaign's."""

    mp: int
    thick: bool  # Survival on each entry
    steep: bool
    soft: bool
    survival_dc: int
    climb_dc: int
    swim_dc: int
    fall_feet: int


def going(ground: Ground, settings: Settings) -> Going:
    terrain = terrain_numbers(ground.terrain)
    own: HexNumbers = ground.detail.extra.get(KEY, _NO_OVERRIDES)
    usual_dc = settings.lost.easy_dc if terrain.mp == 1 else settings.lost.dc

    def either(override: int | None, usual: int) -> int:
        return usual if override is None else override

    return Going(
        own.mp or terrain.mp or 1,
        bool(terrain.survival),
        bool(terrain.climb),
        bool(terrain.soft),
        either(own.survival_dc, usual_dc),
        either(own.climb_dc, settings.mountains.dc),
        either(own.swim_dc, settings.rapids.dc),
        either(own.fall_feet, settings.mountains.fall_feet),
    )


def needs_climb(step: Step, ahead: Going) -> bool:
    return ahead.steep and step.side.path != "road" and not is_ship(step.using)


def entry_price(step: Step, ahead: Going, settings: Settings, maximum: int) -> Price | Barrier:
    side, rules = step.side, settings.pool
    cost, why = ahead.mp, f"{step.there.terrain.name} {ahead.mp}"
    if step.using and is_ship(step.using):
        on_river = not (step.there.terrain.water and step.here.terrain.water)
        if on_river and is_ship(step.leaving):
            cost = rules.upstream if side.upstream else rules.downstream
            why = f"{'Upstream' if side.upstream else 'By river'} {cost}"
        elif not step.there.terrain.water:
            cost, why = rules.downstream, f"Into the river {rules.downstream}"
    elif side.path:
        eased = max(
            cost - (rules.road_eases if side.path == "road" else rules.trail_eases), rules.least_on_path
        )
        cost, why = min(cost, eased), f"{why}, {side.path}" + (f" −{cost - eased}" if eased < cost else "")
    if side.crossing:
        why += f", {side.crossing}"
    if (feature := step.there.feature) and feature.cost:
        cost, why = cost + feature.cost, f"{why}, {feature.name or 'feature'} +{feature.cost}"
    climb = needs_climb(step, ahead)
    if climb and step.using and step.using.kind == "vehicle":
        return Barrier(
            f"{step.there.terrain.name.lower()}, where wheels need a road", "add one, or go on foot"
        )
    if cost > maximum:
        return Barrier(
            f"a cost of {cost} MP, over the party’s maximum of {maximum}", "travel faster, or add a road"
        )
    checks = (ahead.thick and not side.path) + climb * settings.mountains.successes
    return Price(cost, why, checks + side.rapids + bool(side.cliff) + bool(feature and feature.skill))
