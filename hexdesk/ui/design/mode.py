"""Puts Design mode together."""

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
from hexdesk.ui.design.resize import ask_for_size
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
    editor = Editor(session, view)
    select, areas = Select(editor), AreaTool(editor)
    tools = [select, areas, *(tool(editor) for tool in _TOOLS)]
    dock = DesignDock(editor)
    NameBox(editor)

    def inspect(wanted: object) -> None:
        thing = (
            wanted
            if isinstance(wanted, Hex) and wanted in session.world.frame
            else lying_on(session.world, wanted)
        )
        if thing is not None:
            select.wanted.emit()
            editor.select(thing)
            view.reveal(thing if isinstance(thing, Hex) else hex_of(session.world, thing))

    def take_tool_for(part: str) -> None:
        if not (editor.tool and editor.tool.uses == part):
            next(tool for tool in tools if tool.uses == part and tool is not areas).wanted.emit()

    session.inspect.connect(inspect)
    session.begun.connect(editor.choose_first_terrain)
    editor.picked.connect(take_tool_for)

    def selected_rect() -> Frame | None:
        return areas.area.bounds if areas.area else None

    commands = [*_commands(editor, areas), *dock.commands()]
    # Select comes first, so that a first click on a map changes nothing.
    return Mode(
        "Design", "pencil-ruler", tools, dock, commands, lambda tool: dock.text_field(), selected_rect
    )


def _commands(editor: Editor, areas: AreaTool) -> list[Command]:
    def designing() -> bool:
        return editor.tool is not None

    def has_area() -> bool:
        return areas.area is not None

    def has_selection() -> bool:
        return has_area() or (designing() and editor.selected is not None)

    def on_hexes(act: Callable[[], None]) -> Callable[[], None]:
        return lambda: act() if has_area() else editor.session.say(_HEXES_ONLY)

    def can_paste() -> bool:
        return designing() and areas.clip is not None

    def can_delete() -> bool:
        return has_area() or (designing() and isinstance(editor.selected, Thing))

    def has_line() -> bool:
        return designing() and isinstance(editor.selected, Line)

    return [
        Command("Edit", "Cu&t", on_hexes(areas.cut), "Ctrl+X", "content-cut", has_selection),
        Command("Edit", "&Copy", on_hexes(areas.copy), "Ctrl+C", "content-copy", has_selection),
        Command("Edit", "&Paste", areas.paste, "Ctrl+V", "content-paste", can_paste),
        Command("Edit", "&Delete", areas.delete, "Del", "trash-can-outline", can_delete, tools_take_key=True),
        Command("Edit", "Select &all hexes", areas.select_all, "Ctrl+A", enabled=designing, group=1),
        Command("Edit", "Re&verse line", editor.reverse, "Ctrl+R", "swap-horizontal", has_line, group=1),
        Command("Map", "&Grow or crop…", partial(ask_for_size, editor), icon="crop", group=1),
    ]
