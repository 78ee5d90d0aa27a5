"""The export dialog's controls."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast, get_args

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from hexdesk.editing.area import rect_between
from hexdesk.errors import BadInput
from hexdesk.export.options import ExportOptions
from hexdesk.export.readers import Reader, default_reader, must_name_party, party_for, source_for
from hexdesk.export.source import ExportSource
from hexdesk.model.cartography import StyleName
from hexdesk.model.party import Party
from hexdesk.ui.features.exporting import print_rows
from hexdesk.ui.features.exporting.export_kinds import EXPORT_KINDS, FORMAT_NAMES
from hexdesk.ui.features.exporting.hex_size_box import HexSizeBox
from hexdesk.ui.features.exporting.map_parts import (
    KNOWN_PART,
    RANGE_PART,
    known_part,
    parse_typed_hex,
    preset_parts,
)
from hexdesk.ui.features.exporting.route_source import RouteSource
from hexdesk.ui.shell.window_context import WindowContext
from hexdesk.ui.widgets import column, label, panel, tick_box

_UNCHOSEN = "unchosen"  # the reader until the GM says whose players the export is for
_LAYERS = {
    "grid": "Grid lines",
    "numbers": "Hex numbers",
    "labels": "Names",
    "party": "The party",
    "fog": "Fog",
}


class ExportOptionsPanel(QWidget):
    """The form in which the GM chooses what to export. It shows only the rows that apply."""

    changed = Signal()

    def __init__(self, context: WindowContext, planned: RouteSource, kind: str) -> None:
        super().__init__()
        self._session = session = context.session
        self._hex_map = hex_map = session.hex_map
        self._parties = session.campaign.parties
        self._routes = [route for route in planned.routes if len(route.waypoints) > 1]
        self._usual_route = planned.route if planned.route in self._routes else None
        self._parts = preset_parts(context)
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._kind = self._add_drop_down("Make", {key: each.name for key, each in EXPORT_KINDS.items()}, kind)
        self._format = self._add_drop_down("Format", {})
        players = {index: f"The players: {party.name}" for index, party in enumerate(self._parties)}
        self._must_name_party = must_name_party(session.campaign)
        unchosen = {_UNCHOSEN: "The players: choose their party…"} if self._must_name_party else {}
        readers: dict[Any, str] = {
            "gm": "The GM, with every secret",
            **unchosen,
            **players,
            "anyone": "Anyone: all but the secrets",
        }
        self._players_party = party_for(session.campaign, hex_map, for_gm=False)
        self._reader = self._add_drop_down("For", readers)
        self._reader_was_picked = False
        self._reader.activated.connect(self._note_picked_reader)
        self._maps = self._add_drop_down("Maps", {False: "Every map", True: f"Only {hex_map.display_name}"})
        parts = list(self._parts)
        if players:
            parts.append(KNOWN_PART)
        parts.append(RANGE_PART)
        self._part = self._add_drop_down("Part", {None: "The whole map", **{name: name for name in parts}})
        self._corners = [
            self._add_row(title, QLineEdit(hex_map.hex_number(at)), "textChanged")
            for title, at in (
                ("From hex", hex_map.origin),
                ("To hex", hex_map.hex_rect.hex(hex_map.hex_rect.rows - 1, hex_map.hex_rect.columns - 1)),
            )
        ]
        routes = {index: route.name or "The working route" for index, route in enumerate(self._routes)}
        self._route = self._add_drop_down("Route", {None: "None", **routes})
        self._size_by = self._add_drop_down("Size by", print_rows.SIZE_BY)
        self.pixels: HexSizeBox = self._add_row("Hex size", HexSizeBox(), "valueChanged")
        american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        self._paper = self._add_drop_down("Paper", print_rows.PAPER_NAMES, "letter" if american else "a4")
        self._other_paper = self._add_row(
            "Paper size", QLineEdit("36 x 24 in" if american else "70 x 50 cm"), "textChanged"
        )
        self._tiled = self._add_row("", QCheckBox("Tile over several pages"), "toggled")
        self._millimetres = self._add_row("True hex size", print_rows.hex_millimetres_box(), "valueChanged")
        self._dpi = self._add_row("Resolution", print_rows.dpi_box(), "valueChanged")
        self._bleed = self._add_row("Bleed", print_rows.bleed_box(), "valueChanged")
        styles = {style: style.capitalize() for style in get_args(StyleName)}
        self._style = self._add_drop_down("Style", styles, hex_map.look.style)
        self._tiles = self._add_row("", QCheckBox("Pictures in a folder, for a vast map"), "toggled")
        self._grid_weight = self._add_row("Grid weight", print_rows.grid_weight_box(), "valueChanged")
        self._numbers = self._add_drop_down("Numbers", print_rows.NUMBER_PLACES)
        self._coordinates = tick_box("Margin coordinates", lambda _: self.changed.emit())
        self._layers = {
            layer: tick_box(text, lambda _: self.changed.emit())
            for layer, text in _LAYERS.items()
            if layer not in hex_map.look.hidden
        }
        for box in self._layers.values():
            box.setChecked(True)
        self._layers_panel = panel(column(*self._layers.values(), self._coordinates))
        self._rows.addRow(label("Show"), self._layers_panel)
        self._kind.currentIndexChanged.connect(self._apply_kind)
        self.changed.connect(self._update_visible_rows)
        self._apply_kind()

    def _add_row(self, title: str, widget: Any, signal: str) -> Any:
        name = label(title)
        name.setBuddy(widget)
        name.setMinimumWidth(name.fontMetrics().horizontalAdvance("True hex size"))  # the longest title
        widget.setAccessibleName(title or widget.text())
        self._rows.addRow(name, widget)
        getattr(widget, signal).connect(self.changed)
        return widget

    def _add_drop_down(self, title: str, texts: dict[Any, str], chosen: object = None) -> QComboBox:
        box = QComboBox()
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(24)
        for value, text in texts.items():
            box.addItem(text, value)
        box.setCurrentIndex(max(0, box.findData(chosen)))
        self._add_row(title, box, "currentIndexChanged")
        return box

    @property
    def kind(self) -> str:
        return str(self._kind.currentData())

    @property
    def suffix(self) -> str:
        return str(self._format.currentData())

    @property
    def paper(self) -> str:
        if self._paper.currentData() != print_rows.OTHER_PAPER:
            return str(self._paper.currentData())
        return str(self._other_paper.text()) if self._rows.isRowVisible(self._other_paper) else "a4"

    @property
    def bleed_mm(self) -> float:
        return float(self._value_of(self._bleed) or 0)

    def _value_of(self, box: Any) -> Any:
        """None if its row does not apply."""
        return box.value() if self._rows.isRowVisible(box) else None

    @property
    def party(self) -> Party | None:
        """The party whose players the export is for, if any."""
        index = self._reader.currentData()
        return self._parties[index] if isinstance(index, int) else None

    @property
    def reader(self) -> Reader:
        entry = self._reader.currentData()
        return "players" if self.party or entry == _UNCHOSEN else cast(Reader, entry)

    @property
    def has_secrets(self) -> bool:
        return self.reader == "gm"

    @property
    def reader_name(self) -> str:
        """The reader as named in the file's name, so that the wrong copy is not shared by mistake."""
        if self.has_secrets:
            return "GM"
        return self.party.name if self.party and len(self._parties) > 1 else "players"

    @property
    def subject_name(self) -> str:
        """What the file is named after: the campaign, and the map if the export is of one among several."""
        campaign = self._session.campaign
        is_one_of_several = len(campaign.maps) > 1 and not (self._covers_every_map or self.kind == "handout")
        names = campaign.name or "Untitled", self._hex_map.display_name if is_one_of_several else ""
        return " - ".join(dict.fromkeys(filter(None, names)))

    @property
    def _covers_every_map(self) -> bool:
        is_chosen = self.kind == "gazetteer" and not self._maps.currentData()
        return self.kind in ("atlas", "notes") or (is_chosen and len(self._session.campaign.maps) > 1)

    def _note_picked_reader(self) -> None:
        self._reader_was_picked = True

    def _choose_default_reader(self) -> None:
        """Chooses the usual reader for this kind of export, unless the GM picked one without secrets.

        A choice to include secrets is not carried from one kind of export to the next.
        """
        if self._reader_was_picked and not self.has_secrets:
            return
        self._reader_was_picked = False
        party = self._players_party
        reader = default_reader(self.kind == "tabletop", self.kind == "handout", party, self.kind == "atlas")
        entry: int | str = self._parties.index(party) if party and reader == "players" else reader
        if self.kind in ("handout", "atlas") and self._must_name_party:
            entry = _UNCHOSEN
        self._reader.setCurrentIndex(self._reader.findData(entry))

    def _apply_kind(self) -> None:
        self._choose_default_reader()
        self._format.clear()
        for suffix in EXPORT_KINDS[self.kind].suffixes:
            self._format.addItem(FORMAT_NAMES[suffix], suffix)
        self._part.setItemText(0, "Around the route" if self.kind == "handout" else self._whole_map_text())
        first = self._routes.index(self._usual_route) if self._usual_route else 0
        self._route.setCurrentIndex(1 + first if self.kind == "handout" and self._routes else 0)
        self._update_visible_rows()

    def _whole_map_text(self) -> str:
        is_alone = len(self._session.campaign.maps) == 1
        return "The whole map" if is_alone else f"All of {self._hex_map.display_name}"

    def _update_visible_rows(self) -> None:
        kind, pdf = self.kind, self.suffix == ".pdf"
        has_look, several_maps = kind not in ("key", "atlas", "notes"), len(self._session.campaign.maps) > 1
        has_party = bool(self.party) or (self.has_secrets and bool(self._parties))
        layers = {"party": has_party and kind != "tabletop", "fog": bool(self.party)}
        for layer, box in self._layers.items():
            box.setVisible(layers.get(layer, True))
        size_by = self._size_by.currentData() if kind == "image" else ""
        is_tiled, has_paper = kind == "paper" and self._tiled.isChecked(), pdf or size_by == "paper"
        for_print, is_map = size_by in ("paper", "hex"), kind in ("image", "paper")
        shown = {layer for layer, box in self._layers.items() if box.isChecked()}
        self._coordinates.setVisible(is_map)
        for widget, applies in (
            (self._format, self._format.count() > 1),
            (self._maps, several_maps and kind == "gazetteer"),
            (self._part, not self._covers_every_map),
            *(
                (corner, not self._covers_every_map and self._part.currentData() == RANGE_PART)
                for corner in self._corners
            ),
            (self._route, bool(self._routes) and kind in ("image", "tabletop", "handout")),
            (self._size_by, kind == "image"),
            (self.pixels, kind == "tabletop" or size_by == "pixels"),
            (self._paper, has_paper),
            (self._other_paper, has_paper and self._paper.currentData() == print_rows.OTHER_PAPER),
            (self._tiled, kind == "paper"),
            (self._millimetres, is_tiled or size_by == "hex"),
            (self._dpi, for_print and self.suffix != ".svg"),
            (self._bleed, for_print or (kind == "paper" and not is_tiled)),
            (self._grid_weight, is_map and "grid" in shown),
            (self._numbers, is_map and "numbers" in shown),
            (self._tiles, kind == "atlas"),
            (self._style, has_look),
            (self._layers_panel, has_look),
        ):
            self._rows.setRowVisible(widget, applies)

    def request(self) -> Callable[[], tuple[ExportSource, ExportOptions]]:
        """A function that builds the source and options from the present choices, on any thread."""
        session, hex_map, reader, kind = self._session, self._hex_map, self.reader, self.kind
        campaign, assets = session.campaign, session.assets
        party = self.party or party_for(campaign, hex_map, for_gm=self.has_secrets)
        route: int | None = self._route.currentData() if self._rows.isRowVisible(self._route) else None
        make_options = partial(
            ExportOptions,
            self.suffix,
            hex_size=self._value_of(self.pixels) or None,
            vtt=kind == "tabletop",
            paper=self.paper,
            hex_mm=self._value_of(self._millimetres),
            dpi=self._dpi.value() if kind == "image" and self._size_by.currentData() != "pixels" else None,
            bleed_mm=self.bleed_mm,
            grid_weight=self._value_of(self._grid_weight) or 100,
            numbers=self._numbers.currentData() if self._rows.isRowVisible(self._numbers) else None,
            coordinates=kind in ("image", "paper") and self._coordinates.isChecked(),
            gazetteer=kind == "gazetteer",
            one_map=not self._covers_every_map,
            route=None if route is None else self._routes[route],
            style=self._style.currentData(),
            hidden=tuple(layer for layer, box in self._layers.items() if not box.isChecked()),
        )
        if kind == "atlas":  # each of its maps keeps its own look
            make_options = partial(ExportOptions, self.suffix, atlas=True, tiles=self._tiles.isChecked())
        if kind == "notes":
            make_options = partial(ExportOptions, self.suffix, notes=True)
        part_name = "" if self._covers_every_map else self._part.currentData()
        corners = [corner.text() for corner in self._corners]
        # A whole route's handout has the maps that it touches, whichever is in view.
        is_whole_handout = kind == "handout" and not part_name
        only_map = None if self._covers_every_map else hex_map
        if kind == "atlas" and reader == "gm":
            only_map = hex_map
        if is_whole_handout and route is not None:
            only_map = campaign.map_by_id(self._routes[route].map)
        preset_part = self._parts.get(part_name)

        shows_a_party = reader == "players" or route is not None or part_name == KNOWN_PART
        lacks_party = shows_a_party and party is None and self._must_name_party

        def build() -> tuple[ExportSource, ExportOptions]:
            if lacks_party:
                raise BadInput("Choose the players’ party in the list “For”.")
            if kind == "handout" and route is None:
                raise BadInput("A handout shows a route: choose one, or plan one first in Plan mode.")
            part = preset_part
            if part_name == RANGE_PART:
                part = rect_between(hex_map.hex_rect, *map(parse_typed_hex, corners))
            elif part_name == KNOWN_PART:
                part = known_part(ExportSource.for_players(campaign, party, assets, hex_map))
            return source_for(reader, campaign, only_map, party, assets), make_options(part=part)

        return build
