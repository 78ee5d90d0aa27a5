"""The navigator's and the cartographer's rolls."""

from msgspec.structs import replace

from hexdesk.model.party import Known
from hexdesk.rules.checks import CRITICAL_FAILURE, SUCCESS, Check
from hexdesk.rules.gurps.hikers import Hikers
from hexdesk.rules.gurps.pace import overrides
from hexdesk.rules.land import Ground
from hexdesk.rules.trials import Each, Mask, pick


def navigation_check(
    march: Hikers, ground: Ground, known: Each, retries: Each = 0, aboard: bool = False
) -> Check:
    rules = march.settings.rolls
    role = "pilot" if aboard and "pilot" in march.party.roles else "navigator"
    check = march.check(
        "navigation",
        march.holder(role, lambda member: march.level(member, "navigation")),
        "Navigation",
        march.sky,
        ("unexplored", (known != Known.EXPLORED.value) * rules.unexplored),
        ("false map", (known == Known.MISCHARTED.value) * rules.mischarted),
        ("this hex", overrides(ground).navigation),
        ("surveying again", retries * rules.retry),
    )
    # Its numbers are always kept from the players: showing them only sometimes would give a false map away.
    return replace(check, secret="numbers", lost_at=CRITICAL_FAILURE)


def draw_the_map(march: Hikers, known: Each, margin: Each, go: Mask) -> None:
    """The end of a survey."""
    check = march.check(
        "cartography",
        march.holder("cartographer", lambda member: march.level(member, "cartography")),
        "Cartography",
        ("missed Navigation", -margin),
        ("surveying again", march.retries * march.settings.rolls.retry),
    )
    ((degree, _),) = march.table.roll((replace(check, secret="wholly"), go))
    mapped, false = go & (degree >= SUCCESS), go & (degree == CRITICAL_FAILURE)
    march.charts[march.at] = pick(mapped, Known.EXPLORED.value, pick(false, Known.MISCHARTED.value, known))
    march.retries = pick(mapped | false, 0, march.retries + go)
    if march.live:
        march.searched.append(march.at)
        place = march.land.world.number(march.at)
        if mapped or false:
            march.table.note(
                f"{place} is mapped.", "The map is false, and the party does not know it." * false
            )
        else:
            march.table.note(f"The survey of {place} gave no usable map. Another will be easier.")
