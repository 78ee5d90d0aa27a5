"""What a hex costs to enter, and which checks it calls for."""

from fractions import Fraction
from typing import NamedTuple

from hexdesk.numbers import precise_text
from hexdesk.rules.books.pf2e.records import KEY, HexNumbers, terrain_numbers
from hexdesk.rules.books.pf2e.settings import Settings
from hexdesk.rules.core.scale import Scale
from hexdesk.rules.core.steps import Barrier, Price, Step, is_ship
from hexdesk.rules.core.travel_map import HexKind

_NO_OVERRIDES = HexNumbers()


class HexCosts(NamedTuple):
    """A hex's cost and DCs: its own, or else its terrain's, or else the campaign's."""

    mp: int
    thick: bool  # Survival on each entry
    steep: bool  # Climb checks to enter
    soft: bool  # softens a fall
    survival_dc: int
    climb_dc: int
    swim_dc: int
    fall_feet: int


def hex_costs(kind: HexKind, settings: Settings) -> HexCosts:
    terrain = terrain_numbers(kind.terrain)
    own: HexNumbers = kind.detail.extra.get(KEY, _NO_OVERRIDES)
    usual_dc = settings.lost.easy_dc if terrain.mp == 1 else settings.lost.dc

    def own_or(override: int | None, usual: int) -> int:
        return usual if override is None else override

    return HexCosts(
        own.mp or terrain.mp or 1,
        bool(terrain.survival),
        bool(terrain.climb),
        bool(terrain.soft),
        own_or(own.survival_dc, usual_dc),
        own_or(own.climb_dc, settings.mountains.dc),
        own_or(own.swim_dc, settings.rapids.dc),
        own_or(own.fall_feet, settings.mountains.fall_feet),
    )


def needs_climb(step: Step, costs: HexCosts) -> bool:
    return costs.steep and step.side.path != "road" and not is_ship(step.using)


def at_scale(cost: int, why: str, scale: Scale) -> tuple[int | Fraction, str]:
    """The cost of one of the rulebook's hexes and its reason, for a hex of the map."""
    if scale.is_usual:
        return cost, why
    return cost * scale.ratio, f"{why}, ×{precise_text(scale.ratio)} for {scale.hex_text}"


def entry_price(
    step: Step, costs: HexCosts, settings: Settings, maximum: int, scale: Scale
) -> Price | Barrier:
    """The step's cost in MP, or a barrier. `maximum` is the most MP that the party can have.

    Ground that is too dear at the rulebook's scale is a barrier at any scale, and no other is.
    """
    side, rules = step.side, settings.pool
    cost, why = costs.mp, f"{step.there.terrain.name} {costs.mp}"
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
        why += f", {side.path}"
        if eased < cost:
            cost, why = eased, f"{why} −{cost - eased}"
    if side.crossing:
        why += f", {side.crossing}"
    scaled_cost, why = at_scale(cost, why, scale)
    if (feature := step.there.feature) and feature.cost:
        cost, scaled_cost = cost + feature.cost, scaled_cost + feature.cost
        why += f", {feature.name or 'feature'} +{feature.cost}"
    climb = needs_climb(step, costs)
    if climb and step.using and step.using.kind == "vehicle":
        return Barrier(
            f"{step.there.terrain.name.lower()}, where wheels need a road", "add one, or go on foot"
        )
    if cost > maximum:
        return Barrier(
            f"a cost of {cost} MP, over the party’s maximum of {maximum}", "travel faster, or add a road"
        )
    single_checks = (costs.thick and not side.path, side.rapids, side.cliff, feature and feature.skill)
    checks = sum(map(bool, single_checks))
    if climb:
        checks += settings.mountains.successes
    return Price(scaled_cost, why, checks)
