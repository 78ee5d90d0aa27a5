"""The day's upkeep: supplies, encounters, weather and dated events. Each does nothing until it is set up."""

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party
from hexdesk.travel.upkeep import encounters, supplies, weather
from hexdesk.travel.upkeep.chores import Chores, in_settlement, sentence
from hexdesk.travel.upkeep.dates import date_text, events_on
from hexdesk.travel.upkeep.supplies import merged_supplies, shortfall, split_supplies

__all__ = [
    "after_camp",
    "after_step",
    "before_camp",
    "date_text",
    "in_settlement",
    "merged_supplies",
    "shortfall",
    "split_supplies",
]


def before_camp(campaign: Campaign, party: Party) -> tuple[Campaign, Party, str]:
    """The encounter checks still due before the night's rest. Also returns what travel must stop for."""
    chores = Chores(campaign, party)
    encounters.at_nightfall(chores)
    return chores.close()


def after_camp(campaign: Campaign, party: Party) -> tuple[Campaign, Party, str]:
    """The night has passed, and `party.day` is the new day. Also returns what travel must stop for."""
    chores = Chores(campaign, party)
    supplies.eat(chores)
    weather.greet_the_day(chores)
    for event in events_on(campaign, party.day):
        name = sentence(event.name)
        whole = f"{name} {event.gm_notes}".strip()
        chores.note(party.day, *(("", whole) if event.secret else (name, event.gm_notes)))
        chores.stop(f"Today: {sentence(whole)}", campaign.rules.stop_at_event)
    return chores.close()


def after_step(campaign: Campaign, party: Party) -> tuple[Campaign, Party, str]:
    chores = Chores(campaign, party)
    encounters.on_entering(chores)
    return chores.close()
