"""Puts Plan mode together."""

from collections.abc import Callable
from functools import partial

from hexdesk.model.route import Route
from hexdesk.ui.campaign.tokens import PartyPlacer
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.mode import Command, Mode
from hexdesk.ui.plan import saving
from hexdesk.ui.plan.desk import Desk
from hexdesk.ui.plan.dock import PlanDock
from hexdesk.ui.plan.overlay import paint_desk
from hexdesk.ui.plan.times import TravelTimes
from hexdesk.ui.plan.tools import AvoidTool, DrawTool, RouteTool


def plan_mode(desk: Desk, view: MapView, travel_route: Callable[[Route], None]) -> Mode:
    """`travel_route` hands a route to Play mode."""

    def travel() -> None:
        travel_route(desk.route)

    dock = PlanDock(desk, view, travel)
    overlay = view.add_overlay(partial(paint_desk, desk), z=70)
    desk.updated.connect(overlay.update)
    desk.previewed.connect(overlay.update)

    def has_route() -> bool:
        return len(desk.route.waypoints) > 1

    commands = [
        Command(
            "Route",
            "&New route",
            partial(saving.start_new, desk),
            "",
            "plus",
            lambda: bool(desk.route.waypoints),
        ),
        Command("Route", "T&ravel it", travel, "Ctrl+Return", "walk", has_route),
        Command(
            "Route",
            "&Save the route…",
            partial(saving.ask_to_save, dock, desk),
            "Ctrl+D",
            "bookmark-plus-outline",
            has_route,
        ),
        Command(
            "Route",
            "&Copy the itinerary",
            partial(saving.copy_itinerary, desk),
            "Ctrl+Shift+C",
            "content-copy",
            has_route,
        ),
        Command(
            "Route",
            "&Delete the route",
            partial(saving.delete, desk),
            "",
            "trash-can-outline",
            lambda: bool(desk.route.waypoints),
        ),
        Command(
            "Route",
            "&Travel times between sites…",
            lambda: TravelTimes(dock, desk).open(),
            icon="table-clock",
            group=1,
        ),
    ]
    tools = [RouteTool(desk), DrawTool(desk), AvoidTool(desk), PartyPlacer(desk.session)]
    return Mode("Plan", "map-marker-distance", tools, dock, commands)
