"""The day's upkeep: supplies, encounters, weather and dated events. Each does nothing until it is set up."""

from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Party
from hexdesk.play.upkeep import clocks, deadlines, encounters, supplies, weather
from hexdesk.play.upkeep.context import UpkeepContext, in_settlement
from hexdesk.play.upkeep.dates import date_text, events_on
from hexdesk.play.upkeep.requests import meet_requests
from hexdesk.play.upkeep.supplies import lacking_tonight, merged_supplies, split_supplies
from hexdesk.wording import sentence

__all__ = [
    "after_camp",
    "after_step",
    "before_camp",
    "date_text",
    "in_settlement",
    "lacking_tonight",
    "meet_requests",
    "merged_supplies",
    "split_supplies",
]


def before_camp(campaign: Campaign, party: Party) -> tuple[Campaign, Party, str]:
    """The encounter checks still due before the night's rest. Also returns what travel must stop for."""
    context = UpkeepContext(campaign, party)
    encounters.check_at_nightfall(context)
    return context.close()


def after_camp(campaign: Campaign, party: Party) -> tuple[Campaign, Party, str]:
    """Supplies, weather and events, once `party.day` is the new day. Also returns why travel must stop."""
    context = UpkeepContext(campaign, party)
    supplies.consume(context)
    weather.roll_weather(context)
    for event in events_on(campaign, party.day):
        name = sentence(event.name)
        full_text = f"{name} {event.gm_notes}".strip()
        if event.secret:
            context.note(party.day, gm=full_text, kind="event", about=event.name)
        else:
            context.note(party.day, name, event.gm_notes, kind="event", about=event.name)
        context.stop(f"Today: {sentence(full_text)}", campaign.rules.stop_at_event)
    deadlines.announce_deadlines(context)
    clocks.announce_full_clocks(context)
    return context.close()


def after_step(campaign: Campaign, party: Party) -> tuple[Campaign, Party, str]:
    """The encounter checks on entering a hex. Also returns what travel must stop for."""
    context = UpkeepContext(campaign, party)
    encounters.check_on_entering(context)
    return context.close()
