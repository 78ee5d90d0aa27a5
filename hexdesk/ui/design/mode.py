"""Puts Design mode together."""

from functools import partial

from PySide6.QtWidgets import QTabWidget

from hexdesk.editing.lines import Line
from hexdesk.editing.things import Thing, hex_of, lying_on
from hexdesk.grid import Hex
from hexdesk.travel.notes import Target
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.design.areas import AreaTool
from hexdesk.ui.design.brushes import Brush, Eraser, Eyedropper, Fill, Scatter
from hexdesk.ui.design.editor import Editor
from hexdesk.ui.design.grabbing import Select
from hexdesk.ui.design.inspector import Inspector
from hexdesk.ui.design.layers import Layers
from hexdesk.ui.design.palette import Palette
from hexdesk.ui.design.pens import CliffPen, PathPen, RiverPen
from hexdesk.ui.design.placing import CrossingPlacer, LabelPlacer, SitePlacer
from hexdesk.ui.design.regions import RegionBrush
from hexdesk.ui.design.resize import ask_for_size
from hexdesk.ui.design.underlay import UnderlayTool
from hexdesk.ui.key.tab import KeyTab
from hexdesk.ui.mode import Command, Mode
from hexdesk.ui.session import Session
from hexdesk.ui.widgets import column, panel, scrolling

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
    brush, *others = (tool(editor) for tool in _TOOLS)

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

    def take_brush() -> None:
        if not (editor.tool and editor.tool.uses_terrain):
            brush.wanted.emit()

    session.inspect.connect(inspect)
    editor.terrain_picked.connect(take_brush)
    # Select comes first, so that a first click on a map changes nothing.
    return Mode(
        "Design", "pencil-ruler", [select, areas, brush, *others], _dock(editor), _commands(editor, areas)
    )


def _dock(editor: Editor) -> QTabWidget:
    inspector = Inspector(editor)
    dock = QTabWidget()
    dock.setDocumentMode(True)
    dock.setMinimumWidth(300)
    palette = dock.addTab(panel(column(Palette(editor)), margin=6), "Terrain")
    details = dock.addTab(scrolling(inspector), "Details")
    key = KeyTab(editor.session)
    dock.addTab(key, "Key")
    dock.addTab(scrolling(Layers(editor)), "Layers")

    def show_details() -> None:
        # Someone who is reading the key goes on reading.
        if dock.currentWidget() is not key or not isinstance(editor.selected, Target):
            dock.setCurrentIndex(details)

    editor.selection_changed.connect(lambda: key.select(editor.selected))
    key.edit_wanted.connect(editor.naming_wanted)
    editor.palette_wanted.connect(lambda: dock.setCurrentIndex(palette))
    editor.details_wanted.connect(show_details)
    editor.naming_wanted.connect(lambda: dock.setCurrentIndex(details))
    editor.naming_wanted.connect(inspector.focus_name)
    return dock


def _commands(editor: Editor, areas: AreaTool) -> list[Command]:
    def designing() -> bool:
        return editor.tool is not None

    def has_area() -> bool:
        return areas.area is not None

    def can_paste() -> bool:
        return designing() and areas.clip is not None

    def can_delete() -> bool:
        return has_area() or (designing() and isinstance(editor.selected, Thing))

    def has_line() -> bool:
        return designing() and isinstance(editor.selected, Line)

    return [
        Command("Edit", "Cu&t", areas.cut, "Ctrl+X", "content-cut", has_area),
        Command("Edit", "&Copy", areas.copy, "Ctrl+C", "content-copy", has_area),
        Command("Edit", "&Paste", areas.paste, "Ctrl+V", "content-paste", can_paste),
        # The tools take the Delete key themselves, so that other modes have it too.
        Command("Edit", "&Delete", areas.delete, "", "trash-can-outline", can_delete),
        Command("Edit", "Select &all hexes", areas.select_all, "Ctrl+A", enabled=designing, group=1),
        Command("Edit", "Re&verse line", editor.reverse, "Shift+R", "swap-horizontal", has_line, group=1),
        Command("Map", "&Grow or crop…", partial(ask_for_size, editor), icon="crop"),
    ]
