"""The export dialog's controls, and the order that they amount to."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast, get_args

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QFormLayout, QLineEdit, QWidget

from hexdesk.editing.area import between
from hexdesk.errors import BadInput
from hexdesk.export.order import HEX_MILLIMETRES, Order, Paper
from hexdesk.export.readers import Reader, default_reader, party_on, subject_for
from hexdesk.export.subject import Subject
from hexdesk.model.cartography import Style
from hexdesk.model.party import Party
from hexdesk.ui.context import WindowContext
from hexdesk.ui.exporting.hex_size import HexSizeBox
from hexdesk.ui.exporting.parts import KNOWN, RANGE, known_part, parts_at_hand, typed_hex
from hexdesk.ui.exporting.products import FORMATS, PRODUCTS
from hexdesk.ui.exporting.route_source import RouteSource
from hexdesk.ui.widgets import column, label, panel, tick_box

_PAPERS = {"a4": "A4", "letter": "Letter", "a3": "A3", "tabloid": "Tabloid"}
_LAYERS = {
    "grid": "Grid lines",
    "numbers": "Hex numbers",
    "labels": "Names",
    "party": "The party",
    "fog": "Fog",
}


class Choices(QWidget):
    changed = Signal()

    def __init__(self, context: WindowContext, planned: RouteSource, product: str) -> None:
        super().__init__()
        self._session = session = context.session
        self._world = world = session.world
        self._parties, self._routes = session.parties, [r for r in planned.routes if len(r.waypoints) > 1]
        self._usual_route = planned.route if planned.route in self._routes else None
        self._parts = parts_at_hand(context)
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._product = self._list("Make", {key: each.name for key, each in PRODUCTS.items()}, product)
        self._format = self._list("Format", {})
        players = {index: f"The players: {party.name}" for index, party in enumerate(self._parties)}
        readers: dict[Any, str] = {
            "gm": "The GM, with every secret",
            **players,
            "anyone": "Anyone: all but the secrets",
        }
        self._players_party = party_on(session.campaign, world, for_gm=False)
        self._reader = self._list("For", readers)
        self._reader_was_picked = False
        self._reader.activated.connect(self._note_picked_reader)
        parts = [*self._parts, *[KNOWN] * bool(players), RANGE]
        self._part = self._list("Part", {None: "The whole map", **{name: name for name in parts}})
        self._corners = [
            self._add(title, QLineEdit(world.number(at)), "textChanged")
            for title, at in (
                ("From hex", world.origin),
                ("To hex", world.frame.hex(world.frame.rows - 1, world.frame.columns - 1)),
            )
        ]
        routes = {index: route.name or "The working route" for index, route in enumerate(self._routes)}
        self._route = self._list("Route", {None: "None", **routes})
        self.pixels: HexSizeBox = self._add("Hex size", HexSizeBox(), "valueChanged")
        american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        self._paper = self._list("Paper", _PAPERS, "letter" if american else "a4")
        self._tiled = self._add("", QCheckBox("Tile over several pages"), "toggled")
        self._millimetres = self._add("True hex size", QDoubleSpinBox(), "valueChanged")
        styles = {style: style.capitalize() for style in get_args(Style)}
        self._style = self._list("Style", styles, world.look.style)
        self._layers = {
            layer: tick_box(text, lambda _: self.changed.emit())
            for layer, text in _LAYERS.items()
            if layer not in world.look.hidden
        }
        for box in self._layers.values():
            box.setChecked(True)
        self._shown = panel(column(*self._layers.values()))
        self._rows.addRow(label("Show"), self._shown)
        self._millimetres.setSuffix(" mm")
        self._millimetres.setDecimals(1)
        self._millimetres.setRange(*HEX_MILLIMETRES)
        self._millimetres.setValue(25.4)
        self._product.currentIndexChanged.connect(self._take_product)
        self.changed.connect(self._show_what_applies)
        self._take_product()

    def _add(self, title: str, widget: Any, signal: str) -> Any:
        name = label(title)
        name.setBuddy(widget)
        name.setMinimumWidth(name.fontMetrics().horizontalAdvance("True hex size"))  # rows come and go
        widget.setAccessibleName(title or widget.text())
        self._rows.addRow(name, widget)
        getattr(widget, signal).connect(self.changed)
        return widget

    def _list(self, title: str, texts: dict[Any, str], chosen: object = None) -> QComboBox:
        box = QComboBox()
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(24)
        for value, text in texts.items():
            box.addItem(text, value)
        box.setCurrentIndex(max(0, box.findData(chosen)))
        self._add(title, box, "currentIndexChanged")
        return box

    @property
    def product(self) -> str:
        return str(self._product.currentData())

    @property
    def suffix(self) -> str:
        return str(self._format.currentData())

    @property
    def paper(self) -> Paper:
        return cast(Paper, self._paper.currentData())

    @property
    def party(self) -> Party | None:
        """The party whose players it is for."""
        index = self._reader.currentData()
        return self._parties[index] if isinstance(index, int) else None

    @property
    def reader(self) -> Reader:
        return "players" if self.party else cast(Reader, self._reader.currentData())

    @property
    def has_secrets(self) -> bool:
        return self.reader == "gm"

    @property
    def reader_name(self) -> str:
        """For the file's name, so that the GM's copy or another party's is not shared by mistake."""
        if self.has_secrets:
            return "GM"
        return self.party.name if self.party and len(self._parties) > 1 else "players"

    def _note_picked_reader(self) -> None:
        self._reader_was_picked = True

    def _take_default_reader(self) -> None:
        """Secrets that were asked for in one product are not carried into the next."""
        if self._reader_was_picked and not self.has_secrets:
            return
        self._reader_was_picked = False
        party = self._players_party
        reader = default_reader(self.product == "tabletop", self.product == "handout", party)
        entry = self._parties.index(party) if party and reader == "players" else reader
        self._reader.setCurrentIndex(self._reader.findData(entry))

    def _take_product(self) -> None:
        self._take_default_reader()
        self._format.clear()
        for suffix in PRODUCTS[self.product].suffixes:
            self._format.addItem(FORMATS[suffix], suffix)
        self._part.setItemText(0, "Around the route" if self.product == "handout" else "The whole map")
        first = self._routes.index(self._usual_route) if self._usual_route else 0
        self._route.setCurrentIndex(1 + first if self.product == "handout" and self._routes else 0)
        self._show_what_applies()

    def _show_what_applies(self) -> None:
        product, pdf = self.product, self.suffix == ".pdf"
        mapped = product != "key"
        placed = bool(self.party) or (self.has_secrets and bool(self._parties))
        layers = {"party": placed and product != "tabletop", "fog": bool(self.party)}
        for layer, box in self._layers.items():
            box.setVisible(layers.get(layer, True))
        for widget, applies in (
            (self._format, self._format.count() > 1),
            *((corner, self._part.currentData() == RANGE) for corner in self._corners),
            (self._route, bool(self._routes) and product in ("image", "tabletop", "handout")),
            (self.pixels, product in ("image", "tabletop")),
            (self._paper, pdf),
            (self._tiled, product == "paper"),
            (self._millimetres, product == "paper" and self._tiled.isChecked()),
            (self._style, mapped),
            (self._shown, mapped),
        ):
            self._rows.setRowVisible(widget, applies)

    def request(self) -> Callable[[], tuple[Subject, Order]]:
        """The choices as they are now, to be worked out on any thread."""
        session, world, reader, product = self._session, self._world, self.reader, self.product
        campaign, assets = session.campaign, session.assets
        party = self.party or party_on(campaign, world, for_gm=self.has_secrets)
        route: int | None = self._route.currentData() if self._rows.isRowVisible(self._route) else None
        order = partial(
            Order,
            self.suffix,
            hex_size=self.pixels.value() or None if self._rows.isRowVisible(self.pixels) else None,
            vtt=product == "tabletop",
            paper=self.paper,
            hex_mm=self._millimetres.value() if self._rows.isRowVisible(self._millimetres) else None,
            gazetteer=product == "gazetteer",
            route=None if route is None else self._routes[route],
            style=self._style.currentData(),
            hidden=tuple(layer for layer, box in self._layers.items() if not box.isChecked()),
        )
        named, corners = self._part.currentData(), [corner.text() for corner in self._corners]
        fixed = self._parts.get(named)

        def work_out() -> tuple[Subject, Order]:
            if product == "handout" and route is None:
                raise BadInput("A handout shows a route: choose one, or plan one first in Plan mode.")
            part = fixed
            if named == RANGE:
                part = between(world.frame, *map(typed_hex, corners))
            elif named == KNOWN:
                part = known_part(Subject.for_players(campaign, party, assets))
            return subject_for(reader, campaign, world, party, assets), order(part=part)

        return work_out
