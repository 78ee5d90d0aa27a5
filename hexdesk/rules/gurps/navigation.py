"""The navigator's and the cartographer's rolls."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.model.party import Known
from hexdesk.rules.checks import CRITICAL_FAILURE, SUCCESS, Check
from hexdesk.rules.gurps.pace import hex_overrides
from hexdesk.rules.land import Ground
from hexdesk.rules.trials import Each, Mask, count, pick

if TYPE_CHECKING:
    from hexdesk.rules.gurps.hikers import Hikers


def navigation_check(
    march: Hikers, kind: Ground, known: Each, retries: Each = 0, aboard: bool = False
) -> Check:
    rules = march.settings.rolls
    role = "pilot" if aboard and "pilot" in march.party.roles else "navigator"
    check = march.check(
        "navigation",
        march.holder(role, lambda member: march.level(member, "navigation")),
        "Navigation",
        march.weather_modifier,
        ("unexplored", pick(known != Known.EXPLORED.value, rules.unexplored, 0)),
        ("false map", pick(known == Known.MISCHARTED.value, rules.mischarted, 0)),
        ("this hex", hex_overrides(kind).navigation),
        ("surveying again", retries * rules.retry),
    )
    # Its numbers are always kept from the players: showing them only sometimes would give a false map away.
    return replace(check, secret="numbers", lost_at=CRITICAL_FAILURE)


def roll_cartography(march: Hikers, known: Each, margin: Each, mask: Mask) -> None:
    """Ends a survey with the Cartography roll, which maps the hex truly, falsely or not at all."""
    check = march.check(
        "cartography",
        march.holder("cartographer", lambda member: march.level(member, "cartography")),
        "Cartography",
        ("missed Navigation", -margin),
        ("surveying again", march.retries * march.settings.rolls.retry),
    )
    ((degree, _),) = march.table.roll((replace(check, secret="wholly"), mask))
    mapped, mischarted = mask & (degree >= SUCCESS), mask & (degree == CRITICAL_FAILURE)
    march.charts[march.at] = pick(
        mapped, Known.EXPLORED.value, pick(mischarted, Known.MISCHARTED.value, known)
    )
    march.retries = pick(mapped | mischarted, 0, march.retries + count(mask))
    if march.live:
        march.searched.append(march.at)
        place = march.land.world.number(march.at)
        if mischarted:
            march.table.note(f"{place} is mapped.", "The map is false, and the party does not know it.")
        elif mapped:
            march.table.note(f"{place} is mapped.")
        else:
            march.table.note(f"The survey of {place} gave no usable map. Another will be easier.")
