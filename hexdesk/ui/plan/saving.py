"""What can be done with a route: starting, saving, deleting and copying it."""

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QWidget

from hexdesk.errors import Refused
from hexdesk.model.route import Route
from hexdesk.travel import wording
from hexdesk.travel.shaping import with_route
from hexdesk.ui.forms import FormDialog
from hexdesk.ui.plan.desk import Desk

_COLOURS = ("#1f5fbf", "#7a3fa8", "#1d7a46", "#b4530a", "#a3236e", "#12737c")


def title(desk: Desk) -> str:
    world, route = desk.session.world, desk.route
    ends = (wording.place_name(world, route.waypoints[end].at).split(" ", 1)[-1] for end in (0, -1))
    return route.name or " to ".join(ends)


def ask_to_save(parent: QWidget, desk: Desk) -> None:
    """Names the working route, or renames and recolours a saved one."""
    old = desk.route

    def save(new: Route) -> None:
        new = replace(new, name=new.name.strip())
        if not new.name or any(other.name == new.name for other in desk.routes if other is not old):
            raise Refused("Give the route a name that no other route has.")
        desk.name = new.name
        desk.session.edit("Save the route", with_route(desk.session.campaign, old, new))

    colour = old.colour if old.name else _COLOURS[(len(desk.routes) - 1) % len(_COLOURS)]
    dialog = FormDialog(
        parent, "Save the route", replace(old, name=title(desk), colour=colour), desk.session, save, "Save"
    )
    dialog.form.focus("name")
    dialog.open()


def start_new(desk: Desk) -> None:
    """Puts a saved route away, as it is, and empties the working route."""
    desk.choose("")
    if desk.route.waypoints or desk.route.avoid:
        desk.edit("New route", replace(desk.route, waypoints=(), avoid=()))
    desk.started.emit()


def delete(desk: Desk) -> None:
    route = desk.route
    if any(route is kept for kept in desk.routes):
        name = f"Delete {route.name}" if route.name else "Clear the route"
        desk.session.edit(name, with_route(desk.session.campaign, route, None))
        if route.name:
            desk.session.say(f"Deleted the saved route “{route.name}”. Undo brings it back.")


def copy_itinerary(desk: Desk) -> None:
    if steps := desk.found.steps:
        QApplication.clipboard().setText(wording.markdown(desk.session.world, title(desk), steps, desk.odds))
        desk.session.say("The itinerary is on the clipboard, as Markdown.")
