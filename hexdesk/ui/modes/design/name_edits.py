"""Hides the selection's name, pins it, or makes it automatic again."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Literal

from hexdesk.editing.add_change_remove import hex_of
from hexdesk.editing.lettering import Lettered, with_lettering
from hexdesk.grid import Hex
from hexdesk.model.lettering import HIDDEN_NAME, Lettering
from hexdesk.model.link_ends import LinkEnd
from hexdesk.model.pinned_names import lettering_of
from hexdesk.render.core.shapes import box_of
from hexdesk.render.labels.name_looks import name_text
from hexdesk.render.labels.paint import label_zoom
from hexdesk.render.labels.pinned import lettering_for
from hexdesk.render.labels.placed_label import PlacedLabel
from hexdesk.ui.core.session import Session
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.modes.design.name_hit_testing import owner_of, placed_name

NameState = Literal["automatic", "pinned", "hidden"]

_COMMANDS: dict[NameState, str] = {
    "hidden": "Hide name",
    "pinned": "Pin name",
    "automatic": "Place name automatically",
}
_BELOW = 55  # where a name that had no room is pinned, under its thing


def selected_with_name(controller: DesignController) -> Lettered | None:
    thing = controller.selected
    return thing if isinstance(thing, Lettered) and thing.name.strip() else None


def state_of(thing: Lettered) -> NameState:
    lettering = thing.lettering if isinstance(thing, LinkEnd) else lettering_of(thing)
    if lettering is None:
        return "automatic"
    return "hidden" if lettering.hidden else "pinned"


def home_of(session: Session, thing: Lettered) -> Hex:
    return thing.at if isinstance(thing, LinkEnd) else hex_of(session.hex_map, thing)


def set_lettering(
    controller: DesignController, name: str, lettering: Lettering | None, merge: Hashable | None = None
) -> None:
    session = controller.session
    if thing := selected_with_name(controller):
        session.edit(name, with_lettering(session.campaign, session.hex_map, thing, lettering), merge)


def set_state(controller: DesignController, state: NameState) -> None:
    thing, merge = selected_with_name(controller), object()
    if thing is None or state == state_of(thing):
        return
    if state == "pinned" and state_of(thing) == "hidden":  # first it needs a place
        set_lettering(controller, _COMMANDS[state], None, merge)
    if state == "pinned":
        set_lettering(controller, _COMMANDS[state], _pinned_in_place(controller), merge)
    else:
        set_lettering(controller, _COMMANDS[state], HIDDEN_NAME if state == "hidden" else None)


def _pinned_in_place(controller: DesignController) -> Lettering:
    session, view, thing = controller.session, controller.view, selected_with_name(controller)
    assert thing
    layout, zoom = session.hex_map.layout, label_zoom(session.snapshot, view.scale_factor)
    x, y = layout.centre(home_of(session, thing))
    owner, seen = owner_of(thing), box_of(view.visible_rect(), 500)
    label = placed_name(session, thing, view.scale_factor, seen, (x, y)) or PlacedLabel(
        name_text(owner, zoom), x, y + _BELOW * zoom.growth, owner
    )
    return lettering_for(label, layout, zoom)


def name_menu_entries(controller: DesignController) -> Iterator[tuple[str, Callable[[], object]]]:
    """The context menu's entries for the selection's name, as (text, action)."""
    if not (thing := selected_with_name(controller)):
        return
    if state_of(thing) == "hidden":
        yield "Show name", partial(set_state, controller, "automatic")
        return
    for state, text in _COMMANDS.items():
        if state != state_of(thing):
            yield text, partial(set_state, controller, state)
