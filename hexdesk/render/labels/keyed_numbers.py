"""Label requests for the numbers of keyed hexes, which names keep clear of and icons do not cover."""

from dataclasses import dataclass

import numpy as np

from hexdesk.grid import Hex, Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.record_index import sites_by_hex
from hexdesk.render.core.hex_arrays import Ints, hex_nodes
from hexdesk.render.core.shapes import Box, Floats, boxes_around
from hexdesk.render.core.snapshot import MapSnapshot, PrintLook
from hexdesk.render.labels.collisions import LabelRequests
from hexdesk.render.labels.placed_label import RESERVED_SHARE, PlacedLabel, ReservedSquare

NUMBERS_FROM = 50.0  # pixels a hex
NUMBER_SIZE = 13.5  # an em, in scene units
_NO_DETAILS: dict[Hex, HexDetail] = {}
_ROOM = (42.0, 14.0)


@dataclass(frozen=True)
class HexNumber(ReservedSquare):
    """The strip that a hex's number takes."""

    at: Hex
    scale: float = 1.0

    @property
    def boxes(self) -> list[Box]:
        x, y = (side * self.scale * RESERVED_SHARE / 2 for side in _ROOM)
        return [(-x, -y, x, y)]


def number_places(layout: Layout, centres: Floats, look: PrintLook) -> Floats:
    """The middles of the numbers of the hexes with these centres. Larger ones stay clear of a site's icon."""
    rise = (41 if layout.flat else 36) + (look.number_scale - 1) * _ROOM[1] * 0.8
    return centres - (0, -rise if look.numbers == "bottom" else rise)


@identity_cache(4)
def _noted_hexes(details: dict[Hex, HexDetail]) -> Ints:
    return np.array(
        [at for at, each in details.items() if each.notes or each.gm_notes or each.feature], np.int64
    )


def keyed_number_requests(snapshot: MapSnapshot, is_full_detail: bool) -> LabelRequests:
    hex_map, look = snapshot.hex_map, snapshot.print_look
    if (is_full_detail or look.number_scale > 1) and snapshot.shows("numbers") and snapshot.shows("sites"):
        return _requests(hex_map.sites, hex_map.hexes, hex_map.layout, look)
    return _requests((), _NO_DETAILS, hex_map.layout, look)


def keyed_hexes_in(snapshot: MapSnapshot, box: Box) -> set[int]:
    """The hexes whose numbers are labels that touch a box."""
    requests = keyed_number_requests(snapshot, True)
    return set(requests.keys[requests.touching(box)].astype(np.int64).tolist())


@identity_cache(4)
def _requests(
    sites: tuple[Site, ...], details: dict[Hex, HexDetail], layout: Layout, look: PrintLook
) -> LabelRequests:
    hexes = np.sort(np.concatenate([sites_by_hex(sites).keys, _noted_hexes(details)]), kind="stable")
    hexes = hexes[np.diff(hexes, prepend=hexes[:1] - 1) > 0]
    centres = hex_nodes(layout, hexes) * layout.unit
    places = number_places(layout, centres, look)

    def options(index: int) -> list[PlacedLabel]:
        (x, y), at = places[index].tolist(), layout.hex_at(*centres[index].tolist())
        return [PlacedLabel(HexNumber(_ROOM[0] * look.number_scale, at, look.number_scale), x, y)]

    reaches = boxes_around(places, np.array(_ROOM) * look.number_scale / 2)
    return LabelRequests(hexes.astype(np.uint64), reaches, options, squares=True)
