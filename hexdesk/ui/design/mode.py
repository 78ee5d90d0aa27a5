"""Builds Design mode from its tools, its dock and its menu commands."""

from collections.abc import Callable
from functools import partial

from hexdesk.editing.lines import Line
from hexdesk.editing.things import Thing, hex_of, lying_on
from hexdesk.grid import Frame, Hex
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.design.areas import AreaTool
from hexdesk.ui.design.brushes import Brush, Eraser, Eyedropper, Fill, Scatter
from hexdesk.ui.design.dock import DesignDock
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.design.grabbing import Select
from hexdesk.ui.design.name_box import NameBox
from hexdesk.ui.design.pens import CliffPen, PathPen, RiverPen
from hexdesk.ui.design.placing import CrossingPlacer, LabelPlacer, SitePlacer
from hexdesk.ui.design.regions import RegionBrush
from hexdesk.ui.design.resize import open_resize_dialog
from hexdesk.ui.design.underlay import UnderlayTool
from hexdesk.ui.mode import Command, Mode
from hexdesk.ui.session import Session

_HEXES_ONLY = "Cut and Copy take hexes, with all that is on them. Drag over some with Select hexes (M)."
_TOOLS = (
    Brush,
    Scatter,
    Fill,
    Eyedropper,
    Eraser,
    RiverPen,
    PathPen,
    CliffPen,
    CrossingPlacer,
    SitePlacer,
    LabelPlacer,
    RegionBrush,
    UnderlayTool,
)


def design_mode(session: Session, view: MapView) -> Mode:
    controller = Editor(session, view)
    select, areas = Select(controller), AreaTool(controller)
    tools = [select, areas, *(tool(controller) for tool in _TOOLS)]
    dock = DesignDock(controller)
    NameBox(controller)

    def inspect(target: object) -> None:
        thing: Thing | Hex | None
        if isinstance(target, Hex) and target in session.world.frame:
            thing = target
        else:
            thing = lying_on(session.world, target)
        if thing is not None:
            select.wanted.emit()
            controller.select(thing)
            view.reveal(thing if isinstance(thing, Hex) else hex_of(session.world, thing))

    def activate_tool_for(part: str) -> None:
        if not (controller.tool and controller.tool.uses == part):
            next(tool for tool in tools if tool.uses == part and tool is not areas).wanted.emit()

    session.inspect.connect(inspect)
    session.begun.connect(controller.choose_default_terrain)
    controller.palette_chosen.connect(activate_tool_for)

    def selected_rect() -> Frame | None:
        return areas.area.bounds if areas.area else None

    commands = [*_commands(controller, areas), *dock.commands()]
    # Select comes first, so that a first click on a map changes nothing.
    return Mode(
        "Design", "pencil-ruler", tools, dock, commands, lambda tool: dock.text_field(), selected_rect
    )


def _commands(controller: Editor, areas: AreaTool) -> list[Command]:
    def is_active() -> bool:
        return controller.tool is not None

    def has_area() -> bool:
        return areas.area is not None

    def has_selection() -> bool:
        return has_area() or (is_active() and controller.selected is not None)

    def run_on_area(action: Callable[[], None]) -> None:
        if has_area():
            action()
        else:
            controller.session.say(_HEXES_ONLY)

    def can_paste() -> bool:
        return is_active() and areas.clip is not None

    def can_delete() -> bool:
        return has_area() or (is_active() and isinstance(controller.selected, Thing))

    def has_line() -> bool:
        return is_active() and isinstance(controller.selected, Line)

    cut, copy = partial(run_on_area, areas.cut), partial(run_on_area, areas.copy)
    return [
        Command("Edit", "Cu&t", cut, "Ctrl+X", "content-cut", has_selection),
        Command("Edit", "&Copy", copy, "Ctrl+C", "content-copy", has_selection),
        Command("Edit", "&Paste", areas.paste, "Ctrl+V", "content-paste", can_paste),
        Command("Edit", "&Delete", areas.delete, "Del", "trash-can-outline", can_delete, tools_take_key=True),
        Command("Edit", "Select &all hexes", areas.select_all, "Ctrl+A", enabled=is_active, group=1),
        Command("Edit", "Re&verse line", controller.reverse, "Ctrl+R", "swap-horizontal", has_line, group=1),
        Command("Map", "&Grow or crop…", partial(open_resize_dialog, controller), icon="crop", group=1),
    ]
