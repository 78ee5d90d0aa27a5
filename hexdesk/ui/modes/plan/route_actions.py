"""What can be done with a route: starting, saving, deleting and copying it."""

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QWidget

from hexdesk.errors import Refused
from hexdesk.model.route import Route
from hexdesk.planning import itinerary_text
from hexdesk.planning.odds_text import odds_lines
from hexdesk.planning.route_edits import emptied, starting_at, with_route
from hexdesk.play.race_text import race_text
from hexdesk.ui.forms import FormDialog
from hexdesk.ui.modes.plan.controller import PlanController

_COLOURS = ("#1f5fbf", "#7a3fa8", "#1d7a46", "#b4530a", "#a3236e", "#12737c")


def title(controller: PlanController) -> str:
    """The route's name, or else one made from its two ends."""
    campaign, first, last = controller.session.campaign, controller.places[0], controller.places[-1]
    names = (itinerary_text.place_name(campaign.map_by_id(end.map), end.at) for end in (first, last))
    title = " to ".join(name.split(" ", 1)[-1] for name in names)
    if first.map != last.map:
        title += f" ({campaign.map_by_id(last.map).display_name})"
    return controller.route.name or title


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
    if (empty := emptied(controller.route)) != controller.route:
        controller.edit("New route", empty)
    controller.started.emit()


def start_at_party(controller: PlanController) -> None:
    """Makes the working route the one that Travel it would take from where the party is."""
    party, journey = controller.party_place, controller.result.journey
    if party and journey:
        route = starting_at(controller.route, party, journey)
        controller.choose("")
        controller.edit("Start from the party", replace(route, name="", colour=controller.route.colour))


def delete(controller: PlanController) -> None:
    route = controller.route
    if any(route is each for each in controller.routes):
        name = f"Delete {route.name}" if route.name else "Clear the route"
        controller.session.edit(name, with_route(controller.session.campaign, route, None))
        if route.name:
            controller.session.show_message(f"Deleted the saved route “{route.name}”. Undo brings it back.")


def copy_itinerary(controller: PlanController) -> None:
    steps, campaign = controller.result.itinerary, controller.result.campaign
    if steps and campaign:
        odds, races = controller.forecast.settled_odds, controller.forecast.races
        remarks = odds_lines(campaign, odds, steps.unit) if odds else []
        remarks += [race_text(campaign, race) for race in races]
        markdown = itinerary_text.itinerary_markdown(campaign, title(controller), steps, odds, remarks)
        QApplication.clipboard().setText(markdown)
        controller.session.show_message("The itinerary is on the clipboard, as Markdown.")
