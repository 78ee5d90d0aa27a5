"""Adds random tables to a campaign, so that they come up in play."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexdesk.model.campaign import Campaign
from hexdesk.model.encounters import EncounterChecks, RandomTable


def with_tables(campaign: Campaign, tables: Sequence[RandomTable]) -> Campaign:
    checks = checks_after_adding(campaign.encounter_checks, campaign.tables, tables)
    return replace(campaign, tables=(*campaign.tables, *tables), encounter_checks=checks)


def checks_after_adding(
    checks: EncounterChecks, existing: Sequence[RandomTable], added: Sequence[RandomTable]
) -> EncounterChecks:
    """The first encounter table turns checks on if none is set. Otherwise it would never be rolled on."""
    is_first = any(table.wandering for table in added) and not any(table.wandering for table in existing)
    return replace(checks, by_day=1, at_camp=1) if is_first and not makes_checks(checks) else checks


def checks_notice(
    checks: EncounterChecks, existing: Sequence[RandomTable], added: Sequence[RandomTable]
) -> str:
    """What the GM should know of the checks on adding these tables; empty if nothing."""
    if makes_checks(checks) or not any(table.wandering for table in added):
        return ""
    if makes_checks(checks_after_adding(checks, existing, added)):
        return f"Encounters will be checked for once a day and at camp, on a 1 on {checks.dice}."
    return "This campaign makes no encounter checks. Set them under Campaign > Encounter tables > Checks."


def makes_checks(checks: EncounterChecks) -> bool:
    return bool(checks.by_day or checks.by_hex or checks.at_camp)
