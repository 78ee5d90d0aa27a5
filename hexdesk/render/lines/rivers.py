"""Paints rivers. They meander, widen downstream, and extend into any open water beside their ends."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor

from hexdesk.grid import ACROSS, Hex, HexRect, Node
from hexdesk.identity_cache import identity_cache
from hexdesk.model.features import River
from hexdesk.model.record_index import river_points
from hexdesk.render.core.context import PaintContext
from hexdesk.render.core.hex_arrays import jitter, noise, spot_nodes
from hexdesk.render.core.shapes import Floats, box_of, pen, polylines, scene_rect_of
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.spans import LineNetwork, Spans, right_of, unit_vectors
from hexdesk.render.core.style import mix, with_opacity

REACH = 165.0  # how far from its control point a span can affect the picture
_FULL_FLOW = 22.0  # hexes from the source at which a river stops growing
WIDEST = {"river": 16.0, "stream": 7.5}
_MIN_OFFSET = 9.0  # of a river through centres, towards the side where it is crossed
_NARROWEST_RAPIDS = 5.0
_SPRING_WIDTH = 0.3
_SOURCE, _MOUTH = -1, 1
_DETAIL_FROM = 30.0  # pixels a hex


@identity_cache(4)
def river_spans(rivers: tuple[River, ...], hex_rect: HexRect) -> Spans:
    """A span for each point of each river.

    `upper` and `lower` are its widths upstream and downstream. `end` is _SOURCE, _MOUTH or 0, and `free`
    marks an end that joins no other river. `x` and `y` are its node.
    """
    layout, points = hex_rect.layout, river_points(rivers)
    sizes, nodes = points.sizes, spot_nodes(layout, points.values)
    network = LineNetwork.of(nodes, sizes)
    places = nodes * np.array(layout.unit)
    behind, ahead = places[network.before], places[network.after]
    central = (nodes[:, 0 if layout.flat else 1] % 3 == 0)[:, None]
    side = np.repeat([1.0 if river.bank == "left" else -1.0 for river in rivers], sizes)[:, None]
    bend = behind + ahead - 2 * places
    bend[network.ends] = 0
    swing = (0.5 * noise(nodes, 3) + 0.5 * (nodes[:, 1 if layout.flat else 0] // 2 % 2))[:, None]
    meander = right_of(unit_vectors(ahead - behind)) * side * (_MIN_OFFSET + 30 * swing) - bend / 10
    rounding = bend * (0.17 * noise(nodes, 1) - 0.02)[:, None]
    controls = places + np.where(central, meander, rounding) + jitter(nodes, 8)

    x0, y0, x1, y1 = box_of(scene_rect_of(hex_rect), -ACROSS * 1.05)
    inland = ((places > (x0, y0)) & (places < (x1, y1))).all(1)
    flow = _flow(network, np.hypot(*(places - behind).T) / ACROSS, inland)
    share = 0.18 + 0.82 * np.sqrt(flow / _FULL_FLOW)
    widths = np.repeat([WIDEST[river.size] * river.width / 100 for river in rivers], sizes) * share
    rapid = np.repeat(np.array([river.rapid for river in rivers], bool), sizes)
    widths = np.maximum(widths, rapid * _NARROWEST_RAPIDS)
    end, free = np.zeros((2, len(nodes)), np.int64)
    end[network.ends] = np.repeat([_SOURCE, _MOUTH], len(sizes))
    free[network.ends] = network.free
    is_spring = (end == _SOURCE) & (free > 0) & inland
    return Spans(
        network.curves(controls),
        upper=np.where(is_spring, _SPRING_WIDTH, (widths[network.before] + widths) / 2),
        lower=(widths + widths[network.after]) / 2,
        rapid=rapid,
        end=end,
        free=free > 0,
        x=nodes[:, 0],
        y=nodes[:, 1],
    )


def _flow(network: LineNetwork, lengths: Floats, inland: np.ndarray) -> Floats:
    """How many hexes of river lie upstream of each node, up to the full flow."""
    count = len(network.sizes)
    sources, mouths, hosts = network.ends[:count], network.ends[count:], network.hosts[count:]
    inflow = lengths.copy()
    inflow[sources] = np.where(inland[sources], 0, _FULL_FLOW / 2)  # a river from off the map starts wide
    feeds = network.after[hosts] != hosts
    forks = network.before[network.hosts[:count]] != network.hosts[:count]
    inflow[sources[forks & ~network.free[:count]]] = _FULL_FLOW / 4
    flow = np.zeros(len(inflow))
    for _ in range(round(_FULL_FLOW)):
        gains = inflow + np.bincount(hosts[feeds], flow[mouths[feeds]], len(inflow))
        total = np.cumsum(gains.round(2) * 100).round() / 100
        total -= np.repeat(total[sources] - gains[sources].round(2), network.sizes)
        flow, earlier = total.round(2).clip(0, _FULL_FLOW), flow
        if np.array_equal(flow[mouths[feeds]], earlier[mouths[feeds]]):
            break
    return flow


def paint_rivers(context: PaintContext) -> None:
    spans = river_spans(context.hex_map.rivers, context.hex_map.hex_rect).near(
        context.box(REACH + context.pixel)
    )
    if not len(spans):
        return
    painter, style = context.painter, context.style
    if context.zoomed_out:
        colour = with_opacity(
            mix(style.shore, "#3f8fc0", style.saturation * 0.6), min(1, 0.45 + context.hex_pixels / 10)
        )
        painter.strokePath(spans.path(context.steps()), pen(colour, context.hairline))
        return
    draw_rivers(context, spans.concat(outlets_of(context.snapshot, spans)).near(context.box(REACH - 45)))


def draw_rivers(context: PaintContext, spans: Spans) -> None:
    painter, style, steps = context.painter, context.style, context.steps()
    half_widths = _half_widths(spans, steps)
    banked = half_widths + context.width(1.3, 0.55) * (0.35 + half_widths / 2).clip(max=1)
    banks, water = spans.ribbons(steps, (-banked, banked), (-half_widths, half_widths))
    ends = np.flatnonzero(spans["end"]).tolist() if context.hex_pixels >= _DETAIL_FROM else []
    painter.setPen(Qt.PenStyle.NoPen)
    for colour, shape, radii in ((style.shore, banks, banked), (style.shallows, water, half_widths)):
        painter.setBrush(QColor(colour))
        painter.drawPath(shape)
        for index in ends:
            tip = 0 if spans["end"][index] == _SOURCE else -1
            radius = float(radii[index, tip, 0])
            painter.drawEllipse(QPointF(*spans.curves[index, tip]), radius, radius)
    _paint_rapids(context, spans.select(spans["rapid"]))
    if context.hex_pixels >= _DETAIL_FROM:
        _paint_flow_arrows(context, spans)


def outlets_of(snapshot: MapSnapshot, spans: Spans) -> Spans:
    """An extra span for each loose end beside water or the map's edge, since coasts leave the hex sides."""
    curves, kept, ends = [], [], spans.select(spans["free"])
    xs, ys, end_kinds = ends["x"].tolist(), ends["y"].tolist(), ends["end"].tolist()
    for index, (x, y, end) in enumerate(zip(xs, ys, end_kinds, strict=True)):
        if shores := _waters_beside(snapshot, (x, y)):
            _, control, tip = ends.curves[index, ::end]
            heading, targets = (
                unit_vectors(tip - control),
                np.array([snapshot.hex_map.layout.centre(at) for at in shores]),
            )
            straightness = unit_vectors(targets - tip) @ heading
            if straightness.max() > -0.2:
                outlet = [tip, tip + heading * 22, targets[straightness.argmax()]]
                curves.append(outlet if end == _MOUTH else outlet[::-1])
                kept.append(index)
    outlets = ends.select(np.array(kept, np.int64))
    outlets.curves = np.array(curves).reshape(-1, 3, 2)
    mouth = outlets["end"] == _MOUTH
    width = np.where(mouth, outlets["lower"], outlets["upper"])
    outlets["upper"][:] = np.where(mouth, width, width + 8)
    outlets["lower"][:] = np.where(mouth, width * 1.7 + 4, width)
    outlets["end"][:] = outlets["rapid"][:] = 0
    return outlets


def _waters_beside(snapshot: MapSnapshot, node: Node) -> list[Hex]:
    """The hexes next to a river's end that are water or off the map."""
    hex_map, layout = snapshot.hex_map, snapshot.hex_map.layout

    def open_water(at: Hex) -> bool:
        return at not in hex_map.hex_rect or snapshot.is_water(at)

    if not layout.is_centre(node):
        return [at for at in layout.hexes_at(node) if open_water(at)]
    middle = layout.hex_of(node)
    return [] if open_water(middle) else [at for at in layout.neighbours(middle) if open_water(at)]


def _shapes_along(spans: Spans, steps: Floats, shape: list[tuple[float, float]], min_width: float) -> Floats:
    """Copies of a shape at these steps of each span. Its points are (downstream, across) in river widths."""
    width = np.maximum((spans["upper"] + spans["lower"]) / 2, min_width)[:, None, None, None]
    ahead = spans.directions(steps)
    axes = np.stack([ahead, right_of(ahead)], axis=2)
    return np.asarray(spans.points(steps)[:, :, None] + np.array(shape) @ axes * width)


def _paint_flow_arrows(context: PaintContext, spans: Spans) -> None:
    chosen = noise(np.column_stack([spans["x"], spans["y"]]), 2) < 0.4
    spans = spans.select(chosen & ~spans["rapid"] & (spans["end"] == 0))
    arrows = _shapes_along(spans, np.array([0.5]), [(-0.22, -0.27), (0.2, 0), (-0.22, 0.27)], 11)
    context.painter.strokePath(
        polylines(arrows), pen(with_opacity(context.style.shore, 0.8), context.width(1.1, 0.8))
    )


def _paint_rapids(context: PaintContext, spans: Spans) -> None:
    """Paint white water, with bars from bank to bank so that it shows in every style."""
    if not len(spans):
        return
    painter, style, steps = context.painter, context.style, context.steps()
    half_widths = _half_widths(spans, steps)
    painter.fillPath(spans.ribbons(steps, (-half_widths, half_widths))[0], with_opacity(style.foam, 0.9))
    if context.hex_pixels >= _DETAIL_FROM:
        water = pen(mix(style.shallows, style.shore, 0.4), context.width(1.5, 0.8))
        for places, side in (((0.02, 0.46), -1), ((0.54, 0.98), 1)):
            wave = [(-0.42, 0.1), (-0.15, 0.26), (0.12, 0.12), (0.4, 0.24)]
            streaks = _shapes_along(spans, np.array(places), [(x, y * side) for x, y in wave], 0)
            painter.strokePath(polylines(streaks), water)
    leads = (-0.28, 0.28) if context.hex_pixels >= _DETAIL_FROM else (0,)
    for lead in leads:
        bars = _shapes_along(
            spans, np.array([0.25, 0.75]), [(lead - 0.12, -0.42), (lead + 0.14, 0), (lead - 0.12, 0.42)], 0
        )
        painter.strokePath(polylines(bars), pen(style.shore, context.width(1.3, 0.7)))


def _half_widths(spans: Spans, steps: Floats) -> Floats:
    """Half the river's width at these steps of each span."""
    widths = np.outer(spans["upper"], 1 - steps) + np.outer(spans["lower"], steps)
    return np.asarray(widths[..., None] / 2)
