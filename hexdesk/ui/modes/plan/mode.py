"""Builds Plan mode from its dock, overlay, tools and commands."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtWidgets import QWidget

from hexdesk.model.route import Route
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.mode import Mode
from hexdesk.ui.features.campaign.party_tokens import PlacePartyTool
from hexdesk.ui.modes.plan import route_actions
from hexdesk.ui.modes.plan.controller import PlanController
from hexdesk.ui.modes.plan.overlay import paint_plan
from hexdesk.ui.modes.plan.tools import AvoidTool, DrawTool, RouteTool


def plan_mode(controller: PlanController, view: MapView, travel_route: Callable[[Route], None]) -> Mode:
    """`travel_route` hands a route to Play mode."""

    def travel() -> None:
        party = controller.session.party
        if controller.places:  # Play starts from the party, or puts it at the route's start
            controller.session.view_map(party.map if party and party.at else controller.places[0].map)
        travel_route(controller.route)

    @cache
    def dock() -> QWidget:
        from hexdesk.ui.modes.plan.dock import PlanDock

        return PlanDock(controller, travel)

    def open_travel_times() -> None:
        from hexdesk.ui.modes.plan.travel_times_dialog import TravelTimesDialog

        TravelTimesDialog(dock(), controller).open()

    overlay = view.add_overlay(
        partial(paint_plan, controller), 70, lambda: controller.active or controller.result.journey
    )
    controller.updated.connect(overlay.refresh)
    controller.previewed.connect(overlay.refresh)

    def has_route() -> bool:
        return len(controller.route.waypoints) > 1

    commands = [
        Command(
            "Route",
            "&New route",
            partial(route_actions.start_new, controller),
            "",
            "plus",
            lambda: bool(controller.route.waypoints),
        ),
        Command("Route", "T&ravel it", travel, "Ctrl+Return", "walk", has_route),
        Command(
            "Route",
            "&Save the route…",
            lambda: route_actions.ask_to_save(dock(), controller),
            "Ctrl+D",
            "bookmark-plus-outline",
            has_route,
        ),
        Command(
            "Route",
            "&Copy the itinerary",
            partial(route_actions.copy_itinerary, controller),
            "Ctrl+Shift+C",
            "content-copy",
            has_route,
        ),
        Command(
            "Route",
            "&Delete the route",
            partial(route_actions.delete, controller),
            "",
            "trash-can-outline",
            lambda: bool(controller.route.waypoints),
        ),
        Command(
            "Route",
            "&Travel times between sites…",
            open_travel_times,
            icon="table-clock",
            group=1,
        ),
    ]
    tools = [
        RouteTool(controller),
        DrawTool(controller),
        AvoidTool(controller),
        PlacePartyTool(controller.session),
    ]
    return Mode("Plan", "map-marker-distance", tools, dock, commands)
