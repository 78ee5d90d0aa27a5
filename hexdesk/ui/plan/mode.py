"""Builds Plan mode from its dock, overlay, tools and commands."""

from collections.abc import Callable
from functools import partial

from hexdesk.model.route import Route
from hexdesk.ui.campaign.tokens import PartyPlacer
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.mode import Command, Mode
from hexdesk.ui.plan import saving
from hexdesk.ui.plan.desk import Desk
from hexdesk.ui.plan.dock import PlanDock
from hexdesk.ui.plan.overlay import paint_plan
from hexdesk.ui.plan.times import TravelTimes
from hexdesk.ui.plan.tools import AvoidTool, DrawTool, RouteTool


def plan_mode(controller: Desk, view: MapView, travel_route: Callable[[Route], None]) -> Mode:
    """`travel_route` hands a route to Play mode."""

    def travel() -> None:
        travel_route(controller.route)

    dock = PlanDock(controller, view, travel)
    overlay = view.add_overlay(partial(paint_plan, controller), z=70)
    controller.updated.connect(overlay.update)
    controller.previewed.connect(overlay.update)

    def has_route() -> bool:
        return len(controller.route.waypoints) > 1

    commands = [
        Command(
            "Route",
            "&New route",
            partial(saving.start_new, controller),
            "",
            "plus",
            lambda: bool(controller.route.waypoints),
        ),
        Command("Route", "T&ravel it", travel, "Ctrl+Return", "walk", has_route),
        Command(
            "Route",
            "&Save the route…",
            partial(saving.ask_to_save, dock, controller),
            "Ctrl+D",
            "bookmark-plus-outline",
            has_route,
        ),
        Command(
            "Route",
            "&Copy the itinerary",
            partial(saving.copy_itinerary, controller),
            "Ctrl+Shift+C",
            "content-copy",
            has_route,
        ),
        Command(
            "Route",
            "&Delete the route",
            partial(saving.delete, controller),
            "",
            "trash-can-outline",
            lambda: bool(controller.route.waypoints),
        ),
        Command(
            "Route",
            "&Travel times between sites…",
            lambda: TravelTimes(dock, controller).open(),
            icon="table-clock",
            group=1,
        ),
    ]
    tools = [
        RouteTool(controller),
        DrawTool(controller),
        AvoidTool(controller),
        PartyPlacer(controller.session),
    ]
    return Mode("Plan", "map-marker-distance", tools, dock, commands)
