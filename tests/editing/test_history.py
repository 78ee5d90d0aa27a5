"""Any run of edits can be saved at each step, and undone to the same bytes."""

from contextlib import suppress
from random import Random

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.editing.add_change_remove import (
    add_thing,
    change_thing,
    move_label,
    new_region,
    remove_thing,
    with_detail,
)
from hexdesk.editing.area import Area
from hexdesk.editing.brushes import fill_area, stroke_hexes
from hexdesk.editing.clipboard import ClipboardContents, clear_area, move_area, paste_clipboard
from hexdesk.editing.crossings import has_barrier, side_of, slot_of
from hexdesk.editing.drawings import line_through, symbol_at
from hexdesk.editing.hit_testing import slot_near
from hexdesk.editing.line_draft import LineDraft
from hexdesk.editing.line_tracing import drag_node, snap
from hexdesk.editing.lines import nodes_of, redraw_line, reverse_line, split_line, through_centres
from hexdesk.editing.resizing import grow_rect, resize_map
from hexdesk.errors import Refused
from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Label
from hexdesk.model.document import Document
from hexdesk.model.drawings import FreeLine, FreeSymbol
from hexdesk.model.features import Crossing, HexDetail, Site
from hexdesk.model.party import FogState, Party, Transport
from hexdesk.model.route import Route, Waypoint
from tests.editing.drawing import CENTRE_RIVER, CLIFF, RAPIDS, RIVER, ROAD, TRAIL, maps


class RandomEditor:
    """Makes one edit at random, pointing on the map and a little off it."""

    def __init__(self, hex_map, rng):
        self.hex_map, self.rng = hex_map, rng
        self.lines = hex_map.paths + hex_map.rivers + hex_map.cliffs

    def point(self):
        x0, y0, x1, y1 = self.hex_map.hex_rect.bounds()
        return self.rng.uniform(x0 - 90, x1 + 90), self.rng.uniform(y0 - 90, y1 + 90)

    def hex(self):
        return self.rng.choice(list(self.hex_map.hex_rect))

    def node(self, line):
        return snap(self.hex_map.hex_rect, *self.point(), through_centres(line))

    def area(self):
        return Area.rectangle(self.hex_map.hex_rect, self.hex(), self.hex())

    def paint(self):
        return self.hex_map.with_terrain(stroke_hexes(self.hex_map.layout, self.hex(), self.hex(), 1), "sea")

    def fill(self):
        at = self.hex()
        return fill_area(self.hex_map, Area.same_terrain(self.hex_map, at).connected_to(at), "hills")

    def draw(self):
        template = self.rng.choice([ROAD, TRAIL, RIVER, RAPIDS, CENTRE_RIVER, CLIFF])
        draft = LineDraft.begin(self.hex_map, template, self.node(template), self.rng.random() < 0.3)
        for _ in range(self.rng.randint(1, 4)):
            draft = draft.extend_to(self.node(template))
        return draft.apply().hex_map

    def reshape(self):
        if not self.lines:
            return self.draw()
        line = self.rng.choice(self.lines)
        run = nodes_of(self.hex_map, line)
        index = self.rng.randrange(len(run))
        if index in (0, len(run) - 1):
            return (
                LineDraft.at_end(self.hex_map, line, first=index == 0)
                .extend_to(self.node(line))
                .apply()
                .hex_map
            )
        if self.rng.random() < 0.3 and line not in self.hex_map.cliffs:
            return split_line(self.hex_map, line, index).hex_map
        return redraw_line(
            self.hex_map, line, line, drag_node(self.hex_map.hex_rect, run, index, self.node(line))
        ).hex_map

    def reverse(self):
        return reverse_line(self.hex_map, self.rng.choice(self.lines)).hex_map if self.lines else self.draw()

    def place(self):
        things = [
            Site(at=self.hex(), name="<b>Дубрава & 橡树 🌳"),
            move_label(self.hex_map, Label(at=self.hex(), text="وادي"), self.point()),
            symbol_at(self.hex_map.hex_rect, FreeSymbol(at=self.hex()), self.point()),
            line_through(
                self.hex_map.hex_rect, FreeLine(smooth=True, points=()), [self.point() for _ in range(4)]
            ),
            new_region(self.hex_map, self.area().hexes()),
        ]
        if gap := slot_near(self.hex_map, self.point(), cliff=False):
            things.append(Crossing(kind="ferry", between=gap.side))
        return add_thing(self.hex_map, self.rng.choice(things)).hex_map

    def key(self):
        hex_map = with_detail(self.hex_map, self.hex(), HexDetail(notes="Bones"))
        for old in hex_map.paths[:1]:
            hex_map = change_thing(hex_map, old, replace(old, visibility="secret")).hex_map
        return hex_map

    def delete(self):
        things = self.lines + self.hex_map.crossings + self.hex_map.sites + self.hex_map.regions
        return remove_thing(self.hex_map, self.rng.choice(things)) if things else self.place()

    def cut(self):
        return clear_area(self.hex_map, self.area())

    def paste(self):
        clip = ClipboardContents(self.hex_map, self.area())
        return paste_clipboard(self.hex_map, clip, clip.shift_to(self.hex_map.layout, self.hex()))

    def move(self):
        area = self.area()
        return move_area(
            self.hex_map,
            area,
            ClipboardContents(self.hex_map, area).shift_to(self.hex_map.layout, self.hex()),
        )


EDITS = [
    *["draw"] * 6,
    "reshape",
    "reshape",
    "reverse",
    "paint",
    "fill",
    "place",
    "key",
    "delete",
    "cut",
    "paste",
    "move",
    "resize",
]


@given(maps(), st.integers(0, 10**6))
def test_any_run_of_edits_saves_and_undoes(hex_map, seed):
    rng = Random(seed)
    first, *_, last = hex_map.hex_rect
    fog = ByteGrid.filled(hex_map.terrain.shape, FogState.SEEN)
    party = Party(at=first, fog=fog, transports=(Transport(name="Cog", at=last),))
    route = Route(waypoints=(Waypoint(at=first), Waypoint(at=last)), avoid=(last,))
    document = Document(Campaign(maps=(hex_map,), parties=(party,), routes=(route,)))
    saved = [dumps(document.campaign)]
    for edit in rng.choices(EDITS, k=16):
        campaign = document.campaign
        (hex_map,) = campaign.maps
        with suppress(Refused):
            if edit == "resize":
                hex_rect = grow_rect(hex_map.hex_rect, *(rng.randint(-2, 2) for _ in range(4)))
                document.edit(edit, resize_map(campaign, hex_map, hex_rect))
            else:
                document.edit(edit, campaign.with_map(hex_map, getattr(RandomEditor(hex_map, rng), edit)()))
        if document.campaign is not campaign:
            saved.append(dumps(document.campaign))
            assert loads(saved[-1]).campaign == document.campaign
            (hex_map,) = document.campaign.maps
            assert all(has_barrier(hex_map, slot_of(crossing)) for crossing in hex_map.crossings), edit
            assert len({side_of(cliff.high, cliff.low) for cliff in hex_map.cliffs}) == len(hex_map.cliffs)
    for expected in reversed(saved):
        assert dumps(document.campaign) == expected
        document.undo()
    assert not document.modified
