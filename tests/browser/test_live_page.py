"""The live page in a real browser, following the real window."""

import math

import pytest
from msgspec.structs import replace
from PIL import Image
from playwright.sync_api import expect

from hexdesk.grid import Hex
from hexdesk.model.features import Site
from hexdesk.model.party import LostState
from hexdesk.model.pins import Pin
from hexdesk.ui.features.players.share_controller import ShareController
from tests.builders import campaign
from tests.live.networks import set_interfaces
from tests.live.sharing import share
from tests.live.test_following import START, STEPPED
from tests.players.campaigns import grassland_campaign
from tests.players.many_maps import three_half_explored
from tests.players.test_asked_rolls import CLIMBER, TRAIL, waiting

PATIENCE = {"timeout": 30_000}


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    set_interfaces(monkeypatch)


@pytest.fixture
def watch(gm, complaints):
    """Opens a campaign in Play, shares it, and opens the address on the page."""

    def start(page, played):
        gm.open(played)
        gm.key("F3")
        page.goto(share(gm))
        sees(gm, page, ".marker.party img")
        sees(gm, page, "#map[aria-busy=false]")
        pages.append(page)
        return page

    pages = []
    yield start
    for page in pages:
        page.close()
    # A picture may be withdrawn while a page asks for it, and some tests cut the connection.
    complaints[:] = [each for each in complaints if "Failed to load resource" not in each]


def sees(gm, page, selector, text=None):
    """The window's events run meanwhile."""
    gm.wait_for(page.locator(selector, has_text=text).first.is_visible)


def knows_of(page, text):
    return text in page.locator("#pages").text_content()


def party_place(page):
    return page.locator(".marker.party").evaluate("token => token.style.transform")


@pytest.mark.parametrize("device", ["phone", "desktop"])
def test_the_page_follows_a_step_a_ping_freeze_blank_and_being_lost(gm, watch, device, request):
    page = watch(request.getfixturevalue(device), START)
    start = party_place(page)
    assert not knows_of(page, "Keep")
    gm.session.edit("Step", STEPPED)
    gm.wait_for(lambda: knows_of(page, "Keep"))
    assert party_place(page) != start

    gm.button("Freeze")
    gm.key("Ctrl+Z", "I")
    gm.click("3,5")
    sees(gm, page, ".marker.ping i")
    assert knows_of(page, "Keep")
    gm.button("Freeze")
    gm.wait_for(lambda: party_place(page) == start and not knows_of(page, "Keep"))

    gm.key("Ctrl+B")
    sees(gm, page, "#blank")
    assert not knows_of(page, "Ana") and not page.locator(".marker.party img").count()
    gm.key("Ctrl+B")
    sees(gm, page, ".marker.party img")

    gm.session.edit("Lost", START.with_party(replace(START.parties[0], lost=LostState(believed=Hex(2, 2)))))
    sees(gm, page, "#message", "You are lost")
    assert not page.locator(".marker.party img").count()
    gm.button("What the players’ map shows")
    gm.pick("When lost, show")
    sees(gm, page, "#today", "Lost, and guessing")
    gm.wait_for(page.locator(".marker.party img").is_visible)


def test_a_player_who_joins_a_blank_screen_is_told_that_it_works(gm, watch, phone):
    page = watch(phone, START)
    gm.key("Ctrl+B")
    sees(gm, page, "#blank")
    assert page.locator("#notice").is_hidden()
    page.reload()
    sees(gm, page, "#notice", "Connected")
    gm.key("Ctrl+B")
    gm.wait_for(page.locator("#notice").is_hidden)


def test_the_roll_that_is_asked_for_is_shown(gm, watch, phone):
    page = watch(phone, waiting(campaign("gm", members=CLIMBER, paths=TRAIL)))
    assert page.locator("#rolls").inner_text().split() == ["Roll", "Athletics", "(Climb)", "Ana", "+7"]


def test_a_shown_picture_and_a_shown_note_cover_the_map_and_markup_stays_text(gm, watch, phone):
    markup = "<img src=x onerror=alert(1)>"
    pins = (
        Pin(name=markup, x=0.5, y=0.5, visibility="obvious"),
        Pin(name="Vault", x=0, y=0, visibility="secret"),
    )
    site = Site(at=Hex(3, 3), name="Keep", players_picture="keep.png", pins=pins)
    page = watch(phone, grassland_campaign(sites=(site,)))
    gm.session.assets.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (400, 300), "teal").save(gm.session.assets / "keep.png")
    gm.session.showing.show_picture(gm.hex_map.sites[0])
    sees(gm, page, "#slide", markup)
    expect(page.locator("#slide img")).to_have_js_property("naturalWidth", 400, **PATIENCE)
    assert "Vault" not in page.content() and not gm.window.player_screen.is_open
    gm.session.showing.show_note(f"**Riddle** {markup} [go](javascript:alert(1))")
    sees(gm, page, "#slide", f"Riddle {markup}")
    assert not page.locator("#slide img, #slide a").count()
    gm.key("Ctrl+F9")
    gm.wait_for(page.locator("#slide").is_hidden)


def test_the_page_goes_to_another_map_and_follows_the_gms_view(gm, watch, desktop):
    page = watch(desktop, three_half_explored(1))
    gm.fill("Map on the players’ screen", "Isles")
    sees(gm, page, "#view-name", "Isles")
    gm.fill("Map on the players’ screen", "Where they are")
    sees(gm, page, "#view-name", "Home")
    gm.button("What the players’ map shows")
    gm.pick("Follow my view")
    gm.view.zoom_by(4)
    gm.view.centre_on(gm.session.party.at)

    def token_from_middle():
        token, whole = (page.locator(each).bounding_box() for each in (".marker.party", "#map"))
        return math.hypot(
            *(token[at] - whole[at] - whole[size] / 2 for at, size in (("x", "width"), ("y", "height")))
        )

    gm.wait_for(lambda: token_from_middle() < 50)
    gm.view.centre_on(gm.hex_map.layout.neighbour(gm.hex_map.layout.neighbour(gm.session.party.at, 0), 0))
    gm.wait_for(lambda: token_from_middle() > 50)


def test_a_page_that_was_cut_off_catches_up_by_itself(gm, watch, phone, complaints):
    page = watch(phone, START)
    controller = gm.window.findChild(ShareController)
    host, port = controller.server.host, controller.server.port
    controller.stop()
    sees(gm, page, "#notice", "Not live")
    assert page.locator(".marker.party img").is_visible()
    gm.session.edit("Step", STEPPED)
    controller.start(host, port)
    gm.wait_for(lambda: knows_of(page, "Keep") and page.locator("#notice").is_hidden())


def test_a_phone_that_wakes_with_a_dead_socket_catches_up_at_once(gm, watch, phone):
    phone.add_init_script(
        "window.WebSocket = class extends WebSocket { constructor(url) { window.lastSocket = super(url); } }"
    )
    page = watch(phone, START)
    page.evaluate("lastSocket.onmessage = () => { window.missed = true }; null")
    gm.session.edit("Step", STEPPED)
    gm.wait_for(lambda: page.evaluate("window.missed"))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    gm.wait_for(lambda: knows_of(page, "Keep"), seconds=15)  # sooner than its silence would be noticed
    gm.wait_for(lambda: gm.window.findChild(ShareController).server.viewer_count == 1)


def test_a_page_with_the_old_address_is_emptied_and_told(gm, watch, phone):
    page = watch(phone, START)
    gm.window.findChild(ShareController).replace_address()
    sees(gm, page, "#notice", "has been replaced")
    assert page.locator("#blank").is_visible() and not knows_of(page, "Ana")
