"""The hexes that a key lists, in any format."""

from collections.abc import Iterable

from hexdesk.grid import Hex, HexRect
from hexdesk.model.map import Map


def in_number_order(hexes: Iterable[Hex]) -> list[Hex]:
    """Column by column. Hexes themselves sort row by row."""
    return sorted(hexes, key=lambda at: (at.column, at.row))


def keyed_hexes(hex_map: Map, hex_rect: HexRect) -> list[Hex]:
    """The hexes that have a site, notes or a feature, in the order of their numbers."""
    noted = (at for at, detail in hex_map.hexes.items() if detail.notes or detail.gm_notes or detail.feature)
    keyed = {at for at in (*noted, *(site.at for site in hex_map.sites)) if at in hex_rect}
    return in_number_order(keyed)
