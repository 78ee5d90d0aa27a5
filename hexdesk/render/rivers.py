"""Rivers: they meander, widen downstream, and run out into the water that they end beside."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor

from hexdesk.grid import ACROSS, Frame, Hex, Node
from hexdesk.memo import by_identity
from hexdesk.model.features import River
from hexdesk.model.index import river_points
from hexdesk.render.lattice import noise, spot_nodes, wobble
from hexdesk.render.plate import Plate
from hexdesk.render.shapes import Floats, box_of, frame_rect, pen, strokes
from hexdesk.render.sheet import Sheet
from hexdesk.render.spans import Network, Spans, right_of, unit
from hexdesk.render.style import faded, mix

REACH = 165.0  # of all that a span decides, from its control point
_FULL_FLOW = 22.0  # hexes from the source at which a river stops growing
WIDEST = {"river": 16.0, "stream": 7.5}
_TO_THE_CROSSING_SIDE = 9.0  # at least; it meanders further
_NARROWEST_RAPIDS = 11.0
_SOURCE, _MOUTH = -1, 1
_DETAIL_FROM = 30.0  # pixels a hex


@by_identity(4)
def river_spans(rivers: tuple[River, ...], frame: Frame) -> Spans:
    layout, points = frame.layout, river_points(rivers)
    sizes, nodes = points.sizes, spot_nodes(layout, points.values)
    network = Network.of(nodes, sizes)
    places = nodes * np.array(layout.unit)
    behind, ahead = places[network.before], places[network.after]
    central = (nodes[:, 0 if layout.flat else 1] % 3 == 0)[:, None]
    side = np.repeat([1.0 if river.bank == "left" else -1.0 for river in rivers], sizes)[:, None]
    bend = behind + ahead - 2 * places
    bend[network.ends] = 0
    swing = (0.5 * noise(nodes, 3) + 0.5 * (nodes[:, 1 if layout.flat else 0] // 2 % 2))[:, None]
    aside = right_of(unit(ahead - behind)) * side * (_TO_THE_CROSSING_SIDE + 30 * swing) - bend / 10
    eased = bend * (0.17 * noise(nodes, 1) - 0.02)[:, None]
    controls = places + np.where(central, aside, eased) + wobble(nodes, 8)

    x0, y0, x1, y1 = box_of(frame_rect(frame), -ACROSS * 1.05)
    inland = ((places > (x0, y0)) & (places < (x1, y1))).all(1)
    flow = _flow(network, np.hypot(*(places - behind).T) / ACROSS, inland)
    share = 0.18 + 0.82 * np.sqrt(flow / _FULL_FLOW)
    widths = np.repeat([WIDEST[river.size] for river in rivers], sizes) * share
    rapid = np.repeat(np.array([river.rapid for river in rivers], bool), sizes)
    widths = np.maximum(widths, rapid * _NARROWEST_RAPIDS)
    end, free = np.zeros((2, len(nodes)), np.int64)
    end[network.ends] = np.repeat([_SOURCE, _MOUTH], len(sizes))
    free[network.ends] = network.free
    return Spans(
        network.curves(controls),
        upper=(widths[network.before] + widths) / 2,
        lower=(widths + widths[network.after]) / 2,
        rapid=rapid,
        end=end,
        free=free > 0,
        x=nodes[:, 0],
        y=nodes[:, 1],
    )


def _flow(network: Network, lengths: Floats, inland: np.ndarray) -> Floats:
    """How many hexes of river lie upstream of each node, up to the full flow."""
    count = len(network.sizes)
    sources, mouths, hosts = network.ends[:count], network.ends[count:], network.hosts[count:]
    own = lengths.copy()
    own[sources] = np.where(inland[sources], 0, _FULL_FLOW / 2)  # one from off the map is already grown
    feeds = network.after[hosts] != hosts
    forks = network.before[network.hosts[:count]] != network.hosts[:count]
    own[sources[forks & ~network.free[:count]]] = _FULL_FLOW / 4
    flow = np.zeros(len(own))
    for _ in range(round(_FULL_FLOW)):
        gains = own + np.bincount(hosts[feeds], flow[mouths[feeds]], len(own))
        total = np.cumsum(gains.round(2) * 100).round() / 100
        total -= np.repeat(total[sources] - gains[sources].round(2), network.sizes)
        flow, earlier = total.round(2).clip(0, _FULL_FLOW), flow
        if np.array_equal(flow[mouths[feeds]], earlier[mouths[feeds]]):
            break
    return flow


def paint_rivers(plate: Plate) -> None:
    spans = river_spans(plate.world.rivers, plate.world.frame).near(plate.box(REACH + plate.pixel))
    if not len(spans):
        return
    painter, inks = plate.painter, plate.inks
    if plate.far:
        colour = faded(mix(inks.shore, "#3f8fc0", inks.colour * 0.6), min(1, 0.45 + plate.hex_pixels / 10))
        painter.strokePath(spans.path(plate.steps()), pen(colour, plate.hairline))
        return
    draw_rivers(plate, spans.plus(outlets_of(plate.sheet, spans)).near(plate.box(REACH - 45)))


def draw_rivers(plate: Plate, spans: Spans) -> None:
    painter, inks, steps = plate.painter, plate.inks, plate.steps()
    halves = _halves(spans, steps)
    banked = halves + plate.width(1.3, 0.55)
    banks, water = spans.ribbons(steps, (-banked, banked), (-halves, halves))
    ends = np.flatnonzero(spans["end"]).tolist() if plate.hex_pixels >= _DETAIL_FROM else []
    painter.setPen(Qt.PenStyle.NoPen)
    for colour, shape, radii in ((inks.shore, banks, banked), (inks.shallows, water, halves)):
        painter.setBrush(QColor(colour))
        painter.drawPath(shape)
        for index in ends:
            tip = 0 if spans["end"][index] == _SOURCE else -1
            radius = float(radii[index, tip, 0])
            painter.drawEllipse(QPointF(*spans.curves[index, tip]), radius, radius)
    _paint_rapids(plate, spans.only(spans["rapid"]))
    if plate.hex_pixels >= _DETAIL_FROM:
        _paint_flow(plate, spans)


def outlets_of(sheet: Sheet, spans: Spans) -> Spans:
    """A further span for each loose end beside water or the map's edge, since coasts stray from the sides."""
    curves, kept, ends = [], [], spans.only(spans["free"])
    for index, (x, y, end) in enumerate(
        zip(*(ends[name].tolist() for name in ("x", "y", "end")), strict=True)
    ):
        if shores := _waters_beside(sheet, (x, y)):
            _, control, tip = ends.curves[index, ::end]
            heading, targets = unit(tip - control), np.array([sheet.world.layout.centre(at) for at in shores])
            straightness = unit(targets - tip) @ heading
            if straightness.max() > -0.2:
                curves.append([tip, tip + heading * 22, targets[straightness.argmax()]][::end])
                kept.append(index)
    outlets = ends.only(np.array(kept, np.int64))
    outlets.curves = np.array(curves).reshape(-1, 3, 2)
    mouth = outlets["end"] == _MOUTH
    width = np.where(mouth, outlets["lower"], outlets["upper"])
    outlets["upper"][:] = np.where(mouth, width, width + 8)
    outlets["lower"][:] = np.where(mouth, width * 1.7 + 4, width)
    outlets["end"][:] = outlets["rapid"][:] = 0
    return outlets


def _waters_beside(sheet: Sheet, node: Node) -> list[Hex]:
    world, layout = sheet.world, sheet.world.layout

    def open_water(at: Hex) -> bool:
        return at not in world.frame or sheet.is_water(at)

    if not layout.is_centre(node):
        return [at for at in layout.hexes_at(node) if open_water(at)]
    middle = layout.hex_of(node)
    return [] if open_water(middle) else [at for at in layout.neighbours(middle) if open_water(at)]


def _marks(spans: Spans, steps: Floats, shape: list[tuple[float, float]], least: float) -> Floats:
    """A shape, given downstream and across in river widths, set at these steps of each span."""
    width = np.maximum((spans["upper"] + spans["lower"]) / 2, least)[:, None, None, None]
    ahead = spans.directions(steps)
    axes = np.stack([ahead, right_of(ahead)], axis=2)
    return np.asarray(spans.points(steps)[:, :, None] + np.array(shape) @ axes * width)


def _paint_flow(plate: Plate, spans: Spans) -> None:
    chosen = noise(np.column_stack([spans["x"], spans["y"]]), 2) < 0.4
    spans = spans.only(chosen & ~spans["rapid"] & (spans["end"] == 0))
    arrows = _marks(spans, np.array([0.5]), [(-0.22, -0.27), (0.2, 0), (-0.22, 0.27)], 11)
    plate.painter.strokePath(strokes(arrows), pen(faded(plate.inks.shore, 0.8), plate.width(1.1, 0.8)))


def _paint_rapids(plate: Plate, spans: Spans) -> None:
    """White water, with the bars across it that show in any style."""
    if not len(spans):
        return
    painter, inks, steps = plate.painter, plate.inks, plate.steps()
    halves = _halves(spans, steps)
    painter.fillPath(spans.ribbons(steps, (-halves, halves))[0], faded(inks.foam, 0.9))
    if plate.hex_pixels >= _DETAIL_FROM:
        water = pen(mix(inks.shallows, inks.shore, 0.4), plate.width(1.5, 0.8))
        for places, side in (((0.12, 0.64), -1), ((0.34, 0.88), 1)):
            wave = [(-0.42, 0.1), (-0.15, 0.26), (0.12, 0.12), (0.4, 0.24)]
            streaks = _marks(spans, np.array(places), [(x, y * side) for x, y in wave], 0)
            painter.strokePath(strokes(streaks), water)
    for lead in (-0.2, 0.2) if plate.hex_pixels >= _DETAIL_FROM else (0,):
        bars = _marks(spans, np.array([0.5]), [(lead - 0.12, -0.85), (lead + 0.1, 0), (lead - 0.12, 0.85)], 0)
        painter.strokePath(strokes(bars), pen(inks.shore, plate.width(1.8, 0.8)))


def _halves(spans: Spans, steps: Floats) -> Floats:
    widths = np.outer(spans["upper"], 1 - steps) + np.outer(spans["lower"], steps)
    return np.asarray(widths[..., None] / 2)
