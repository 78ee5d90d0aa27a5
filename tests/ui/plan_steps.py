"""Steps that the tests of Plan and Play modes share."""

from msgspec.structs import replace
from PySide6.QtWidgets import QTreeWidget

from hexdesk.files.campaign.load import load
from hexdesk.ui.features.files.file_menu import samples


def sample_with_record(index):
    return load(samples()[index]).campaign


def sample(index=0):
    """A sample's maps, party and upkeep on a first day of play, with no record and nothing that moves."""
    game = sample_with_record(index)
    (party,), calendar = game.parties, game.calendar
    return replace(
        game,
        parties=(replace(party, day=1, journal=(), trail=(), encounter_day=0, encounter_night=0, extra={}),),
        calendar=replace(calendar, day=calendar.date(party.day).day),
        weather_from_day={},
        weather_rolled_to=0,
        entries=(),
        movers=(),
        clocks=(),
        sessions=(),
    )


def one_map_sample():
    """Harrowmark without its other maps."""
    campaign = sample()
    return replace(campaign, maps=campaign.maps[:1], links=())


def wait_for_route(gm):
    """Waits for all of Plan mode's background work, and returns the dock's summary."""
    gm.settle()
    gm.wait_for(lambda: not gm.window.plan_controller.busy)
    gm.settle()
    parts = ("best case", "headline") if gm.window.plan_controller.active else ()
    return ", ".join(filter(None, (gm.find(part).text() for part in parts)))


def plan(gm, *places):
    """Clicks out a route, and returns the dock's summary."""
    gm.key("F2")
    for place in places:
        gm.click(place)
        wait_for_route(gm)
    gm.key("Esc")
    return wait_for_route(gm)


def journey_hexes(gm):
    """The journey's hexes, as text."""
    wait_for_route(gm)
    return " ".join(map(str, gm.window.plan_controller.result.journey.hexes))


def itinerary_rows(gm):
    tree = gm.find("Itinerary", QTreeWidget)
    days = map(tree.topLevelItem, range(tree.topLevelItemCount()))
    return [item for day in days for item in (day, *map(day.child, range(day.childCount())))]
