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


def makes_checks(checks: EncounterChecks) -> bool:
    return bool(checks.by_day or checks.by_hex or checks.at_camp)
