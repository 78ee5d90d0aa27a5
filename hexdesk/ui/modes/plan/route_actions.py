"""What can be done with a route: starting, saving, deleting and copying it."""

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QWidget

from hexdesk.errors import Refused
from hexdesk.model.route import Route
from hexdesk.planning import itinerary_text
from hexdesk.planning.route_edits import with_route
from hexdesk.ui.forms import FormDialog
from hexdesk.ui.modes.plan.controller import PlanController

_COLOURS = ("#1f5fbf", "#7a3fa8", "#1d7a46", "#b4530a", "#a3236e", "#12737c")


def title(controller: PlanController) -> str:
    """The route's name, or else one made from its two ends."""
    hex_map, route = controller.session.hex_map, controller.route
    ends = (itinerary_text.place_name(hex_map, route.waypoints[end].at).split(" ", 1)[-1] for end in (0, -1))
    return route.name or " to ".join(ends)


def ask_to_save(parent: QWidget, controller: PlanController) -> None:
    """Names the working route, or renames and recolours a saved one."""
    old = controller.route

    def save(new: Route) -> None:
        new = replace(new, name=new.name.strip())
        if not new.name or any(other.name == new.name for other in controller.routes if other is not old):
            raise Refused("Give the route a name that no other route has.")
        controller.name = new.name
        controller.session.edit("Save the route", with_route(controller.session.campaign, old, new))

    colour = old.colour if old.name else _COLOURS[(len(controller.routes) - 1) % len(_COLOURS)]
    dialog = FormDialog(
        parent,
        "Save the route",
        replace(old, name=title(controller), colour=colour),
        controller.session,
        save,
        "Save",
    )
    dialog.form.focus("name")
    dialog.open()


def start_new(controller: PlanController) -> None:
    """Switches to the working route and empties it. A saved route is left as it is."""
    controller.choose("")
    if controller.route.waypoints or controller.route.avoid:
        controller.edit("New route", replace(controller.route, waypoints=(), avoid=()))
    controller.started.emit()


def delete(controller: PlanController) -> None:
    route = controller.route
    if any(route is each for each in controller.routes):
        name = f"Delete {route.name}" if route.name else "Clear the route"
        controller.session.edit(name, with_route(controller.session.campaign, route, None))
        if route.name:
            controller.session.show_message(f"Deleted the saved route “{route.name}”. Undo brings it back.")


def copy_itinerary(controller: PlanController) -> None:
    if steps := controller.result.itinerary:
        QApplication.clipboard().setText(
            itinerary_text.itinerary_markdown(
                controller.session.hex_map, title(controller), steps, controller.odds
            )
        )
        controller.session.show_message("The itinerary is on the clipboard, as Markdown.")
