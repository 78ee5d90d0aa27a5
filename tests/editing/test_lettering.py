"""A pinned name follows its thing."""

from msgspec.structs import replace

from hexdesk.editing.area import Area
from hexdesk.editing.clipboard import ClipboardContents, clear_area, paste_clipboard
from hexdesk.editing.lines import split_line
from hexdesk.editing.map_links import reverse_link
from hexdesk.editing.renumbering import Renumbering
from hexdesk.grid import Hex
from hexdesk.model.cartography import Region
from hexdesk.model.features import Path
from hexdesk.model.lettering import HIDDEN_NAME, Lettering
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.pinned_names import lettering_of

HEXES = tuple(Hex(3, row) for row in range(2, 7))
PINNED = Lettering(at=Hex(3, 3), offset=(40, 0))
VALE = replace(
    Map.new(12, 12),
    paths=(Path(name="Salt Way", hexes=HEXES, lettering=PINNED),),
    regions=(Region(name="Fen", hexes=HEXES, lettering=PINNED),),
)


def letterings(hex_map):
    return [lettering_of(thing) for thing in (*hex_map.paths, *hex_map.regions)]


def test_it_moves_with_an_area():
    area = Area.of(VALE.hex_rect, HEXES)
    clip = ClipboardContents(VALE, area)
    moved = paste_clipboard(
        clear_area(VALE, area), clip, clip.shift_to(VALE.layout, Hex(7, clip.middle.row + 1))
    )
    assert letterings(moved) == [replace(PINNED, at=Hex(7, 4))] * 2


def test_it_follows_renumbering():
    assert letterings(Renumbering(2, 1).apply_to_map(VALE)) == [replace(PINNED, at=Hex(5, 4))] * 2


def test_it_stays_with_its_own_half_of_a_split_road():
    assert letterings(split_line(VALE, VALE.paths[0], 3).hex_map) == [PINNED, None, PINNED]


def test_it_stays_at_its_end_of_a_reversed_link():
    link = MapLink(start=Place(at=Hex(1, 1)), end=Place(at=Hex(5, 5)), start_lettering=HIDDEN_NAME)
    assert (reverse_link(link).start_lettering, reverse_link(link).end_lettering) == (None, HIDDEN_NAME)
