"""Any run of edits can be saved at each step, and undone to the same bytes."""

from contextlib import suppress
from random import Random

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.editing.area import Area
from hexdesk.editing.clipboard import Clip, cleared, moved, pasted
from hexdesk.editing.crossings import barred, gap_of, side_of
from hexdesk.editing.lines import nodes_of, redraw_line, split, through_centres, turned
from hexdesk.editing.painting import filled, swept
from hexdesk.editing.picking import gap_near
from hexdesk.editing.resizing import grown, resized
from hexdesk.editing.sketch import Sketch
from hexdesk.editing.things import added, changed, label_at, new_region, removed, with_detail
from hexdesk.editing.tracing import pulled, snap
from hexdesk.errors import Refused
from hexdesk.files.reader import loads
from hexdesk.files.writer import dumps
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Label
from hexdesk.model.document import Document
from hexdesk.model.features import Crossing, HexDetail, Site
from hexdesk.model.layer import Layer
from hexdesk.model.party import Known, Party, Transport
from hexdesk.model.route import Route, Waypoint
from tests.editing.drawing import CENTRE_RIVER, CLIFF, RAPIDS, RIVER, ROAD, TRAIL, maps


class RandomEditor:
    """Makes one edit at random, pointing on the map and a little off it."""

    def __init__(self, world, rng):
        self.world, self.rng = world, rng
        self.lines = world.paths + world.rivers + world.cliffs

    def point(self):
        x0, y0, x1, y1 = self.world.frame.bounds()
        return self.rng.uniform(x0 - 90, x1 + 90), self.rng.uniform(y0 - 90, y1 + 90)

    def hex(self):
        return self.rng.choice(list(self.world.frame))

    def node(self, line):
        return snap(self.world.frame, *self.point(), through_centres(line))

    def area(self):
        return Area.rectangle(self.world.frame, self.hex(), self.hex())

    def paint(self):
        return self.world.painted(swept(self.world.layout, self.hex(), self.hex(), 1), "sea")

    def fill(self):
        at = self.hex()
        return filled(self.world, Area.alike(self.world, at).connected(at), "hills")

    def draw(self):
        template = self.rng.choice([ROAD, TRAIL, RIVER, RAPIDS, CENTRE_RIVER, CLIFF])
        draft = Sketch.begun(self.world, template, self.node(template), self.rng.random() < 0.3)
        for _ in range(self.rng.randint(1, 4)):
            draft = draft.to(self.node(template))
        return draft.drawn().world

    def reshape(self):
        if not self.lines:
            return self.draw()
        line = self.rng.choice(self.lines)
        run = nodes_of(self.world, line)
        index = self.rng.randrange(len(run))
        if index in (0, len(run) - 1):
            return Sketch.at_end(self.world, line, first=index == 0).to(self.node(line)).drawn().world
        if self.rng.random() < 0.3 and line not in self.world.cliffs:
            return split(self.world, line, index).world
        return redraw_line(
            self.world, line, line, pulled(self.world.frame, run, index, self.node(line))
        ).world

    def reverse(self):
        return turned(self.world, self.rng.choice(self.lines)).world if self.lines else self.draw()

    def place(self):
        things = [
            Site(at=self.hex(), name="<b>Дубрава & 橡树 🌳"),
            label_at(self.world, Label(at=self.hex(), text="وادي"), self.point()),
            new_region(self.world, self.area().hexes()),
        ]
        if gap := gap_near(self.world, self.point(), cliff=False):
            things.append(Crossing(kind="ferry", between=gap.side))
        return added(self.world, self.rng.choice(things)).world

    def key(self):
        world = with_detail(self.world, self.hex(), HexDetail(notes="Bones"))
        for old in world.paths[:1]:
            world = changed(world, old, replace(old, visibility="secret")).world
        return world

    def delete(self):
        things = self.lines + self.world.crossings + self.world.sites + self.world.regions
        return removed(self.world, self.rng.choice(things)) if things else self.place()

    def cut(self):
        return cleared(self.world, self.area())

    def paste(self):
        clip = Clip(self.world, self.area())
        return pasted(self.world, clip, clip.shift_to(self.world.layout, self.hex()))

    def move(self):
        area = self.area()
        return moved(self.world, area, Clip(self.world, area).shift_to(self.world.layout, self.hex()))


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
def test_any_run_of_edits_saves_and_undoes(world, seed):
    rng = Random(seed)
    first, *_, last = world.frame
    fog = Layer.filled(world.terrain.shape, Known.SEEN)
    party = Party(at=first, fog=fog, transports=(Transport(name="Cog", at=last),))
    route = Route(waypoints=(Waypoint(at=first), Waypoint(at=last)), avoid=(last,))
    document = Document(Campaign(maps=(world,), parties=(party,), routes=(route,)))
    saved = [dumps(document.campaign)]
    for edit in rng.choices(EDITS, k=16):
        campaign = document.campaign
        (world,) = campaign.maps
        with suppress(Refused):
            if edit == "resize":
                frame = grown(world.frame, *(rng.randint(-2, 2) for _ in range(4)))
                document.edit(edit, resized(campaign, world, frame))
            else:
                document.edit(edit, campaign.with_map(world, getattr(RandomEditor(world, rng), edit)()))
        if document.campaign is not campaign:
            saved.append(dumps(document.campaign))
            assert loads(saved[-1]).campaign == document.campaign
            (world,) = document.campaign.maps
            assert all(barred(world, gap_of(crossing)) for crossing in world.crossings), edit
            assert len({side_of(cliff.high, cliff.low) for cliff in world.cliffs}) == len(world.cliffs)
    for expected in reversed(saved):
        assert dumps(document.campaign) == expected
        document.undo()
    assert not document.modified
