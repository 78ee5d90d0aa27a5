"""Builds Design mode from its tools, its dock and its menu commands."""

from collections.abc import Callable
from functools import partial

from hexdesk.editing.add_change_remove import Thing, find_on_map, hex_of
from hexdesk.editing.lines import MapLine
from hexdesk.editing.renumbering import FIRST_HEX
from hexdesk.grid import Hex, HexRect
from hexdesk.model.drawings import Drawing
from hexdesk.model.link_ends import LinkEnd, ends_on
from hexdesk.model.map_links import MapLink
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.mode import Mode
from hexdesk.ui.core.session import Session
from hexdesk.ui.modes.design.area_tool import AreaTool
from hexdesk.ui.modes.design.child_marks import show_child_marks
from hexdesk.ui.modes.design.controller import DesignController, Selection
from hexdesk.ui.modes.design.dock import DesignDock
from hexdesk.ui.modes.design.draw_tool import DrawTool
from hexdesk.ui.modes.design.line_tools import CliffTool, PathTool, RiverTool
from hexdesk.ui.modes.design.link_tool import LinkTool
from hexdesk.ui.modes.design.name_box import NameBox
from hexdesk.ui.modes.design.placement_tools import CrossingTool, LabelTool, SiteTool
from hexdesk.ui.modes.design.region_tool import RegionBrush
from hexdesk.ui.modes.design.renumber import renumber
from hexdesk.ui.modes.design.resize_dialog import open_resize_dialog
from hexdesk.ui.modes.design.select_tool import SelectTool
from hexdesk.ui.modes.design.terrain_tools import (
    EraserTool,
    EyedropperTool,
    FillTool,
    ScatterBrush,
    TerrainBrush,
)
from hexdesk.ui.modes.design.underlay_tool import UnderlayTool
from hexdesk.ui.modes.design.zoom_in import ZOOM_ICON, open_zoom_dialog

_HEXES_ONLY = "Cut and Copy take hexes, with all that is on them. Drag over some with Select hexes (M)."
_CHOOSE_A_HEX = "First click a hex with Select (V), or drag over some with Select hexes (M)."
_TOOLS = (
    TerrainBrush,
    ScatterBrush,
    FillTool,
    EyedropperTool,
    EraserTool,
    RiverTool,
    PathTool,
    CliffTool,
    CrossingTool,
    SiteTool,
    LinkTool,
    LabelTool,
    DrawTool,
    RegionBrush,
    UnderlayTool,
)


def design_mode(session: Session, view: MapView) -> Mode:
    controller = DesignController(session, view)
    select, areas = SelectTool(controller), AreaTool(controller)
    tools = [select, areas, *(tool(controller) for tool in _TOOLS)]
    dock = DesignDock(controller)
    NameBox(controller)
    show_child_marks(session, view)

    def inspect(target: object) -> None:
        thing: Selection | None
        if (isinstance(target, Hex) and target in session.hex_map.hex_rect) or isinstance(target, LinkEnd):
            thing = target
        elif isinstance(target, MapLink):
            ends = ends_on(session.campaign, session.hex_map)
            thing = next((end for end in ends if end.link == target), None)
        else:
            thing = find_on_map(session.hex_map, target)
        if thing is not None:
            select.activation_requested.emit()
            controller.select(thing)
            target = thing.at if isinstance(thing, LinkEnd) else thing
            view.scroll_into_view(target if isinstance(target, Hex) else hex_of(session.hex_map, target))

    def activate_tool_for(part: str) -> None:
        if not (controller.tool and controller.tool.uses == part):
            next(
                tool for tool in tools if tool.uses == part and tool is not areas
            ).activation_requested.emit()

    session.inspect_requested.connect(inspect)
    session.started_blank.connect(controller.choose_default_terrain)
    controller.palette_chosen.connect(activate_tool_for)

    def selected_rect() -> HexRect | None:
        return areas.area.bounds if areas.area else None

    commands = [*_commands(controller, areas), *_map_commands(select, areas), *dock.commands()]
    # Select comes first, so that a first click on a map changes nothing.
    return Mode(
        "Design", "pencil-ruler", tools, lambda: dock, commands, lambda tool: dock.text_field(), selected_rect
    )


def _commands(controller: DesignController, areas: AreaTool) -> list[Command]:
    def is_active() -> bool:
        return controller.tool is not None

    def has_area() -> bool:
        return areas.area is not None

    def has_selection() -> bool:
        return has_area() or (is_active() and controller.selected is not None)

    def run_on_area(action: Callable[[], None]) -> None:
        if has_area() or isinstance(controller.selected, Drawing):
            action()
        else:
            controller.session.show_message(_HEXES_ONLY)

    def can_paste() -> bool:
        return is_active() and areas.clip is not None

    def can_delete() -> bool:
        return has_area() or (is_active() and isinstance(controller.selected, Thing | LinkEnd))

    def has_line() -> bool:
        return is_active() and isinstance(controller.selected, MapLine | LinkEnd)

    cut, copy = partial(run_on_area, areas.cut), partial(run_on_area, areas.copy)
    return [
        Command("Edit", "Cu&t", cut, "Ctrl+X", "content-cut", has_selection),
        Command("Edit", "&Copy", copy, "Ctrl+C", "content-copy", has_selection),
        Command("Edit", "&Paste", areas.paste, "Ctrl+V", "content-paste", can_paste),
        Command("Edit", "&Delete", areas.delete, "Del", "trash-can-outline", can_delete, tools_take_key=True),
        Command("Edit", "Select &all hexes", areas.select_all, "Ctrl+A", enabled=is_active, group=1),
        Command("Edit", "Re&verse line", controller.reverse, "Ctrl+R", "swap-horizontal", has_line, group=1),
    ]


def _map_commands(select: SelectTool, areas: AreaTool) -> list[Command]:
    controller = select.controller

    def zoom() -> None:
        if areas.area:
            open_zoom_dialog(controller, areas.area.hexes())
        elif (at := select.selected_hex()) is not None:
            open_zoom_dialog(controller, [at])
        else:
            controller.session.show_message(_CHOOSE_A_HEX)

    def is_active() -> bool:
        return controller.tool is not None

    def can_renumber() -> bool:
        return controller.session.hex_map.origin != FIRST_HEX

    return [
        Command("Map", "&Grow or crop…", partial(open_resize_dialog, controller), icon="crop", group=1),
        Command("Map", "Re&number from 0101", partial(renumber, controller), enabled=can_renumber, group=1),
        Command("Map", "&Zoom into this hex…", zoom, "Ctrl+Shift+H", ZOOM_ICON, is_active, group=1),
    ]
