"""A small campaign with one of everything that an atlas shows, and a player's hands on its page."""

from msgspec.structs import replace
from PIL import Image

from hexdesk.export.options import ExportOptions
from hexdesk.export.readers import source_for
from hexdesk.export.run import export
from hexdesk.grid import Hex
from hexdesk.knowledge.fog_edits import set_fog
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.clocks import Clock
from hexdesk.model.entries import Entry
from hexdesk.model.features import Site
from hexdesk.model.game_sessions import GameSession
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.party import FogState, JournalLine, Member, OtherMap
from hexdesk.model.pins import Pin
from hexdesk.model.supplies import Supplies
from tests.export.sample_campaign import vale

TRAIL = (Hex(4, 4), Hex(3, 4), Hex(3, 3), Hex(2, 2))


def played_vale(assets):
    """The party at 2,2 has seen columns 1 to 5, and the deep under 5,2."""
    Image.new("RGB", (400, 300), "teal").save(assets / "keep.png")
    campaign = vale(id="vale", name="The Vale")
    gate = Pin(name="Gate", x=0.25, y=0.5, notes="Barred from within.")
    keep = Site(at=Hex(4, 4), name="Château Noir", kind="castle", players_picture="keep.png", pins=(gate,))
    above = replace(campaign.maps[0], sites=(*campaign.maps[0].sites, keep))
    deep = replace(Map.new(3, 3, "pointy", terrain="hills"), id="deep", name="The Deep")
    steps = (JournalLine(day=1, text="On.", kind="step", place=Place(at=at), session=1) for at in TRAIL[1:])
    party = replace(
        campaign.parties[0],
        members=(Member(name="Ana", hp=7, max_hp=20),),
        supplies=Supplies(rations=12),
        trail=TRAIL,
        journal=tuple(steps),
        other_maps=(OtherMap(map="deep", fog=ByteGrid.filled((3, 3), FogState.SEEN)),),
    )
    campaign = replace(
        campaign,
        maps=(above, deep),
        routes=(),
        parties=(party,),
        links=(MapLink(name="The Well", start=Place(at=Hex(5, 2)), end=Place(map="deep", at=Hex(2, 2))),),
        sessions=(GameSession(number=1, title="Homeward", notes="All gain 50 XP."),),
        clocks=(Clock(name="The flood", visibility="obvious").with_filled(1, 3),),
        entries=(
            Entry(name="Old Wen", kind="person", visibility="obvious", notes="Brews in [[Oakhollow]]."),
            Entry(name="Find the bell", kind="quest", visibility="obvious", places=(Place(at=Hex(4, 6)),)),
            Entry(name="A wyrm", kind="rumour", visibility="obvious", notes="It sleeps."),
        ),
    )
    return set_fog(campaign, party, above.hex_rect.clip(1, 1, 5, 6), FogState.SEEN)


def exported(campaign, folder, reader="players", **options):
    """The address of its atlas."""
    file = folder / "the #1 atlas.html"
    source = source_for(reader, campaign, None, campaign.parties[0], folder)
    export(source, ExportOptions(".html", atlas=True, **options), file)
    return file.as_uri()


def drawn(page):
    """Waits until the map has caught up."""
    page.evaluate("() => new Promise(requestAnimationFrame)")
    page.wait_for_selector("#map[aria-busy=false]", state="attached")


def middle_of(page, selector):
    drawn(page)
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hex_pixels(page):
    drawn(page)
    return float(page.locator("#markers").evaluate("layer => layer.style.getPropertyValue('--hex')")[:-2])


def pixel_of(page, hex_map, at, party_at=TRAIL[-1]):
    """Where a hex is on the screen, by way of the party's token."""
    (x, y), zoom = middle_of(page, ".marker.party img"), hex_pixels(page) / 100
    (to_x, to_y), (from_x, from_y) = hex_map.layout.centre(at), hex_map.layout.centre(party_at)
    return x + (to_x - from_x) * zoom, y + (to_y - from_y) * zoom


def colour_at(page, pixel):
    """Of the canvas."""
    drawn(page)
    script = """(canvas, [x, y]) => {
        const { left, top } = canvas.getBoundingClientRect();
        const at = [x - left, y - top].map((value) => value * devicePixelRatio);
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy.drawImage(canvas, ...at, 1, 1, 0, 0, 1, 1);
        return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    }"""
    return tuple(page.locator("#canvas").evaluate(script, list(pixel)))


def touch(page, *moments):
    """A gesture: the fingers' pixels at each moment."""
    browser = page.context.new_cdp_session(page)
    for index, fingers in enumerate((*moments, ())):
        kind = "touchMove" if index else "touchStart"
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
        browser.send(
            "Input.dispatchTouchEvent", {"type": kind if fingers else "touchEnd", "touchPoints": points}
        )


def open_page(page):
    return page.locator("article.open")
