"""The day's Hiking rolls, and forced marches."""

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.numbers import counted
from hexdesk.rules.checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, Check
from hexdesk.rules.gurps.hikers import Hikers
from hexdesk.rules.passage import Step, is_ship
from hexdesk.rules.task import Once, Task
from hexdesk.rules.trials import Mask, pick, some


def hiking_checks(march: Hikers) -> list[Check]:
    """One for each active member, or a single one where a good leader sets the pace."""
    checks = [replace(march.check("hiking", member, "Hiking"), on_paper=FAILURE) for member in march.active]
    leader = march.holder("leader", lambda member: march.level(member, "leadership"))
    levels = [check.base for check in checks if check.base is not None]
    if (
        len(levels) == len(checks) > 1
        and (march.level(leader, "leadership") or 0) >= march.settings.pace.leadership
    ):
        average = sum(levels) // len(levels)
        return [
            replace(checks[0], who=march.members[leader].name, skill="Hiking (party’s average)", base=average)
        ]
    return checks


def roll_hiking(march: Hikers, go: Mask) -> None:
    results = march.table.roll(*((check, go) for check in hiking_checks(march)))
    for place, member in enumerate(march.active):
        march.hiked[member] = march.hiked[member] | (go & (results[place % len(results)].degree >= SUCCESS))
    march.hiking_rolled = march.hiking_rolled | go
    march.rolls_changed()


def roll_forced_march(march: Hikers, percent: int, go: Mask) -> None:
    rules = march.settings.forced_march
    checks = []
    for member in march.active:
        sheet = march.sheets[member]
        will = ("Will for HT", 0 if sheet.will is None or sheet.ht is None else sheet.will - sheet.ht)
        further = (f"{percent}% further", -percent // rules.percent_per_penalty)
        checks.append((march.check("effort", member, "Hiking (forced march)", will, further), go))
    for member, (degree, _) in zip(march.active, march.table.roll(*checks), strict=True):
        march.forced[member] = march.forced[member] | (go & (degree >= SUCCESS))
        if some(injured := go & (degree == CRITICAL_FAILURE)):
            march.hurt(member, rules.hp, injured, "is hurt by the forced march")
        tired = go & (degree != CRITICAL_FAILURE) & (degree != CRITICAL_SUCCESS)
        march.tire(member, tired * rules.fp)
        if march.live and tired:
            march.table.note(f"{march.members[member].name} pays {rules.fp} FP.")
    march.force_rolled = march.force_rolled | go
    march.percent = pick(go, percent, march.percent)
    march.rolls_changed()
    if march.live:
        march.table.note(f"Today’s march can last about {counted(march.gauge().full, 'hour')}.")


def force_the_march(march: Hikers, step: Step) -> Task:
    if is_ship(march.using):
        raise Refused("Nobody forces a march aboard a ship.")
    if march.force_rolled:
        raise Refused("The party has already tried a forced march today.")
    if not step.choices.percent:
        raise Refused("Say how many percent further the party means to go.")
    return Task(
        march.at, "Forced march", [Once(lambda go: roll_forced_march(march, step.choices.percent, go))]
    )
