"""The day's Hiking rolls, and forced marches."""

from __future__ import annotations

from itertools import cycle
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.numbers import counted
from hexdesk.rules.checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, Check
from hexdesk.rules.gurps.records import options_of
from hexdesk.rules.passage import Step, is_ship
from hexdesk.rules.task import Once, Task
from hexdesk.rules.trials import Mask, pick, some

if TYPE_CHECKING:
    from hexdesk.rules.gurps.hikers import Hikers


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


def roll_hiking(march: Hikers, mask: Mask) -> None:
    results = march.table.roll(*((check, mask) for check in hiking_checks(march)))
    for member, result in zip(march.active, cycle(results)):  # a leader's one roll counts for all
        march.hiked[member] = march.hiked[member] | (mask & (result.degree >= SUCCESS))
    march.hiking_rolled = march.hiking_rolled | mask
    march.clear_day_cache()


def roll_forced_march(march: Hikers, percent: int, mask: Mask) -> None:
    rules = march.settings.forced_march
    checks = []
    for member in march.active:
        stats = march.stats[member]
        will = ("Will for HT", 0 if stats.will is None or stats.ht is None else stats.will - stats.ht)
        further = (f"{percent}% further", -percent // rules.percent_per_penalty)
        checks.append((march.check("effort", member, "Hiking (forced march)", will, further), mask))
    for member, (degree, _) in zip(march.active, march.table.roll(*checks), strict=True):
        march.forced[member] = march.forced[member] | (mask & (degree >= SUCCESS))
        if some(injured := mask & (degree == CRITICAL_FAILURE)):
            march.hurt(member, rules.hp, injured, "is hurt by the forced march")
        tired = mask & (degree != CRITICAL_FAILURE) & (degree != CRITICAL_SUCCESS)
        march.spend_fp(member, pick(tired, rules.fp, 0))
        if march.live and tired:
            march.table.note(f"{march.members[member].name} pays {rules.fp} FP.")
    march.force_rolled = march.force_rolled | mask
    march.percent = pick(mask, percent, march.percent)
    march.clear_day_cache()
    if march.live:
        march.table.note(f"Today’s march can last about {counted(march.gauge().full, 'hour')}.")


def forced_march_task(march: Hikers, step: Step) -> Task:
    if is_ship(march.using):
        raise Refused("Nobody forces a march aboard a ship.")
    if march.force_rolled:
        raise Refused("The party has already tried a forced march today.")
    percent = options_of(step).percent
    if not percent:
        raise Refused("Say how many percent further the party means to go.")
    return Task(march.at, "Forced march", [Once(lambda mask: roll_forced_march(march, percent, mask))])
