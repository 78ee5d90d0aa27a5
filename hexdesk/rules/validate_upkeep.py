"""Validation of a campaign's calendar, weather, encounters and foraging, on entry and on loading."""

from hexdesk.errors import BadInput
from hexdesk.model.campaign import Campaign
from hexdesk.model.weather import weather_text
from hexdesk.rules.dice.notation import check_formula
from hexdesk.rules.dice.random_tables import check_tables
from hexdesk.rules.validate_calendar import check_unique, validate_calendar


def validate_upkeep(campaign: Campaign) -> None:
    """Raises `BadInput` for the first fault found."""
    validate_calendar(campaign)
    seasons = [table.season or "any season" for table in campaign.weather_tables]
    check_unique(seasons, "There are two weather tables for {}.")
    for season, table in zip(seasons, campaign.weather_tables, strict=True):
        if not any(spell.weight for spell in table.spells):
            raise BadInput(f"The weather for {season} needs a weight above 0.")
        for spell in table.spells:
            check_formula(spell.days, f"The weather for {season}, {weather_text(spell.weather)}")
    check_formula(campaign.encounter_checks.dice, "Encounter checks")
    forage = campaign.provisioning
    for formula in (forage.forage_rations, forage.forage_water, forage.forage_feed):
        check_formula(formula, "Foraging")
    check_tables(campaign.tables)
