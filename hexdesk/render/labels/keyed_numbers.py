"""Label requests for the numbers of keyed hexes, which names keep clear of and icons do not cover."""

from dataclasses import dataclass

import numpy as np

from hexdesk.grid import Hex, Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.record_index import sites_by_hex
from hexdesk.render.core.hex_arrays import Ints, hex_nodes
from hexdesk.render.core.shapes import Box, Floats, boxes_around
from hexdesk.render.core.snapshot import MapSnapshot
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

    @property
    def boxes(self) -> list[Box]:
        x, y = (side * RESERVED_SHARE / 2 for side in _ROOM)
        return [(-x, -y, x, y)]


def number_places(layout: Layout, centres: Floats) -> Floats:
    """The middles of the numbers of the hexes with these centres."""
    return centres - (0, 41 if layout.flat else 36)


@identity_cache(4)
def _noted_hexes(details: dict[Hex, HexDetail]) -> Ints:
    return np.array(
        [at for at, each in details.items() if each.notes or each.gm_notes or each.feature], np.int64
    )


def keyed_number_requests(snapshot: MapSnapshot, is_full_detail: bool) -> LabelRequests:
    hex_map = snapshot.hex_map
    if is_full_detail and snapshot.shows("numbers") and snapshot.shows("sites"):
        return _requests(hex_map.sites, hex_map.hexes, hex_map.layout)
    return _requests((), _NO_DETAILS, hex_map.layout)


def keyed_hexes_in(snapshot: MapSnapshot, box: Box) -> set[int]:
    """The hexes whose numbers are labels that touch a box."""
    requests = keyed_number_requests(snapshot, True)
    return set(requests.keys[requests.touching(box)].astype(np.int64).tolist())


@identity_cache(4)
def _requests(sites: tuple[Site, ...], details: dict[Hex, HexDetail], layout: Layout) -> LabelRequests:
    hexes = np.sort(np.concatenate([sites_by_hex(sites).keys, _noted_hexes(details)]), kind="stable")
    hexes = hexes[np.diff(hexes, prepend=hexes[:1] - 1) > 0]
    places = number_places(layout, hex_nodes(layout, hexes) * layout.unit)

    def options(index: int) -> list[PlacedLabel]:
        x, y = places[index].tolist()
        return [PlacedLabel(HexNumber(_ROOM[0], layout.hex_at(x, y)), x, y)]

    reaches = boxes_around(places, np.array(_ROOM) / 2)
    return LabelRequests(hexes.astype(np.uint64), reaches, options, squares=True)
