"""An exported atlas in a player's hands."""

import math
from itertools import product

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from hexdesk.grid import Hex
from hexdesk.knowledge.fog_edits import set_fog
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import MapLook
from hexdesk.model.map import Map
from hexdesk.model.party import FogState, Party, PlayerPin
from tests.browser.atlas_steps import (
    colour_at,
    drawn,
    exported,
    hex_pixels,
    middle_of,
    open_page,
    pixel_of,
    played_vale,
    touch,
)
from tests.browser.chromium import PHONE

HOSTILE = "</script><img src=x onerror=alert(1)>\"'$style"


@pytest.fixture(scope="module")
def vale(qapp, tmp_path_factory):
    """The campaign's first map, and its atlas's address."""
    folder = tmp_path_factory.mktemp("atlas")
    campaign = played_vale(folder)
    return campaign.maps[0], exported(campaign, folder)


def tap(page, name):
    page.get_by_role("link", name=name).first.tap()


def test_it_shows_the_map_and_loads_nothing(phone, vale):
    hex_map, address = vale
    requests = []
    phone.on("request", lambda request: requests.append(request.url))
    phone.goto(address)
    red, green, blue = colour_at(phone, pixel_of(phone, hex_map, Hex(2, 5)))
    assert green > red and green > blue + 20
    assert [each for each in requests if not each.startswith("data:")] == [address]
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_tap_reads_a_site_a_plain_hex_or_the_fog(phone, vale):
    hex_map, address = vale
    phone.goto(address)
    for at, words in (
        (Hex(3, 2), ["Oakhollow", "Village", "Good ale", "The Marches", "6 miles from the party (1 hex)"]),
        (Hex(4, 2), ["Grassland", "Hex 0402", "Seen", "In: The Marches"]),
        (Hex(6, 2), ["Hex 0602", "Unknown"]),
    ):
        phone.touchscreen.tap(*pixel_of(phone, hex_map, at))
        for each in words:
            expect(open_page(phone)).to_contain_text(each)
    phone.go_back()
    expect(phone.locator("#sheet")).to_be_hidden()


def test_fingers_pan_and_pinch_about_the_point_between_them(phone, vale):
    phone.goto(vale[1])
    (x, y), size = middle_of(phone, ".marker.party img"), hex_pixels(phone)
    touch(phone, [(x, y)], [(x + 30, y + 20)], [(x + 60, y + 40)])
    x, y = x + 60, y + 40
    assert math.dist(middle_of(phone, ".marker.party img"), (x, y)) < 2
    touch(phone, *([(x - reach, y), (x + reach, y)] for reach in (30, 45, 60)))
    assert hex_pixels(phone) == pytest.approx(2 * size, rel=0.02)
    assert math.dist(middle_of(phone, ".marker.party img"), (x, y)) < 2
    expect(phone.locator("#sheet")).to_be_hidden()


def test_the_sheet_is_dragged_up_and_away(phone, vale):
    phone.goto(vale[1])
    phone.locator(".marker.party img").tap()
    for down, size in ((-100, "tall"), (100, "low"), (60, "closed")):
        x, y = middle_of(phone, "#handle")
        touch(phone, [(x, y)], [(x, y + down / 2)], [(x, y + down)])
        expect(phone.locator("#sheet")).to_have_attribute("data-size", size)


def test_the_tabs_tell_the_record(phone, vale):
    phone.goto(vale[1])
    for tab, words in (
        ("Quests", ["Find the bell", "A wyrm", "It sleeps.", "The flood", "3 of 4"]),
        ("Party", ["1 Thaw", "Rations12", "7 of 20 HP"]),
        ("People", ["Old Wen"]),
    ):
        tap(phone, tab)
        for each in words:
            expect(open_page(phone)).to_contain_text(each)
    tap(phone, "Old Wen")
    tap(phone, "Oakhollow")
    expect(open_page(phone)).to_contain_text("Good ale")
    phone.get_by_role("button", name="Back").tap()
    expect(open_page(phone)).to_contain_text("Brews in")


def test_a_recap_draws_its_way_on_the_map(phone, vale):
    hex_map, address = vale
    phone.goto(address)
    tap(phone, "Story")
    tap(phone, "Session 1: Homeward")
    expect(open_page(phone)).to_contain_text("All gain 50 XP.")
    on_the_way = pixel_of(phone, hex_map, Hex(3, 4))
    assert colour_at(phone, on_the_way) == (0xB5, 0x23, 0x1B)
    assert on_the_way[1] < phone.locator("#sheet").bounding_box()["y"]


def test_a_player_steps_into_a_picture_and_another_map_and_back_out(phone, vale):
    phone.goto(vale[1])
    for name in ("Places", "Château Noir", "Step in"):
        tap(phone, name)
    phone.locator(".marker.spot .tag").tap()
    expect(open_page(phone)).to_contain_text("Barred from within.")
    x, y = middle_of(phone, ".marker.spot .tag")
    assert math.dist(colour_at(phone, (x + 60, y)), (0, 128, 128)) < 8
    for name in ("Back out", "Places", "The Well", "To Hex 0202 (The Deep)"):
        tap(phone, name)
    expect(phone.locator("#view-name")).to_have_text("The Deep")
    phone.get_by_role("button", name="Find the party").dispatch_event("click")
    expect(phone.locator("#view-name")).to_have_text("The Vale")


def test_search_finds_names_without_accents_words_in_notes_and_hex_numbers(desktop, vale):
    desktop.goto(vale[1])
    for typed, found in (("chateau", "Château Noir"), ("BARRED with", "1. Gate"), ("4,5", "Hex 0405")):
        desktop.keyboard.press("/")
        expect(desktop.get_by_role("searchbox")).to_be_focused()
        desktop.keyboard.type(typed)
        desktop.keyboard.press("Enter")
        expect(open_page(desktop)).to_contain_text(found)
    desktop.get_by_role("link", name="Search").click()
    desktop.keyboard.type("cellar")
    expect(open_page(desktop)).to_contain_text("Nothing found")


def test_the_keyboard_and_the_mouse_work_the_map(desktop, vale):
    desktop.goto(vale[1])
    desktop.locator("#map").focus()
    desktop.keyboard.press("Home")
    size = hex_pixels(desktop)
    for key in ("ArrowDown", "ArrowDown", "-", "Enter"):
        desktop.keyboard.press(key)
    expect(open_page(desktop)).to_contain_text("Hex 0203")
    assert hex_pixels(desktop) < size
    desktop.keyboard.press("Escape")
    expect(desktop.locator("#sheet")).to_be_hidden()
    token, size = middle_of(desktop, ".marker.party img"), hex_pixels(desktop)
    desktop.mouse.move(*token)
    desktop.mouse.wheel(0, -200)
    desktop.wait_for_timeout(100)
    assert hex_pixels(desktop) > size and math.dist(middle_of(desktop, ".marker.party img"), token) < 2


@pytest.mark.parametrize(
    ("orientation", "shifted", "numbering"),
    [("flat", "even", "0304"), ("flat", "odd", "C4"), ("pointy", "even", "03.04"), ("pointy", "odd", "0304")],
)
def test_the_script_agrees_with_the_grid(desktop, tmp_path, orientation, shifted, numbering):
    hex_map = Map.new(3, 3, orientation, shifted, "plains")
    hex_map = replace(hex_map, origin=Hex(-1, 99), look=MapLook(numbering=numbering, style="print"))
    home = Hex(-1, 99)
    campaign = Campaign(maps=(hex_map,), parties=(Party(at=home),))
    desktop.goto(exported(set_fog(campaign, campaign.parties[0], None, FogState.SEEN), tmp_path))
    for column, row in product((0, 1), (99, 100)):
        at = Hex(column, row)
        x, y = pixel_of(desktop, hex_map, at, home)
        desktop.mouse.click(x + 0.3 * hex_pixels(desktop), y + 0.3 * hex_pixels(desktop))
        expect(open_page(desktop)).to_contain_text(f"Hex {hex_map.hex_number(at)} ")
        expect(open_page(desktop)).to_contain_text(f"({hex_map.layout.distance(home, at)} hex")


def test_it_is_dark_in_the_dark_and_prints_every_page_in_the_light(new_page, vale):
    page = new_page(**PHONE, color_scheme="dark")
    page.goto(vale[1])
    expect(page.locator("body")).to_have_css("background-color", "rgb(32, 37, 45)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("#map")).to_be_hidden()
    expect(page.get_by_alt_text("A map of The Vale")).to_be_visible()
    for words in ("All gain 50 XP.", "Barred from within.", "7 of 20 HP"):
        expect(page.get_by_text(words)).to_be_visible()


def test_a_preview_that_runs_no_script_shows_the_map_and_every_page(new_page, vale):
    page = new_page(**PHONE, java_script_enabled=False)
    page.goto(vale[1])
    expect(page.get_by_alt_text("A map of The Vale")).to_be_in_viewport()
    tap(page, "Oakhollow")
    expect(page.get_by_text("Good ale")).to_be_in_viewport()


def test_the_gms_copy_is_marked_and_reads_its_folder_of_tiles(phone, tmp_path):
    phone.goto(exported(played_vale(tmp_path), tmp_path, "gm", tiles=True))
    drawn(phone)
    expect(phone.locator("#top").get_by_text("GM’s copy")).to_be_visible()
    tap(phone, "Places")
    tap(phone, "Cellar")
    expect(open_page(phone).locator(".gm")).to_contain_text("The reeve lies.")


def test_names_and_notes_stay_text(desktop, tmp_path):
    campaign = played_vale(tmp_path)
    note = f"{HOSTILE} [run](javascript:alert(1)) <javascript:alert(1)> [web](https://example.com/)"

    def hostile(records):
        return tuple(replace(each, name=HOSTILE, notes=note) for each in records)

    above, party = campaign.maps[0], campaign.parties[0]
    sites = tuple(replace(site, pins=hostile(site.pins), kind=HOSTILE) for site in hostile(above.sites))
    above = replace(above, name=HOSTILE, sites=sites, regions=hostile(above.regions))
    campaign = replace(
        campaign,
        name=HOSTILE,
        maps=(above, campaign.maps[1]),
        parties=(replace(party, name=HOSTILE, pins=(PlayerPin(at=Hex(1, 1), text=HOSTILE),)),),
        sessions=(replace(campaign.sessions[0], title=HOSTILE, notes=note),),
        **{field: hostile(getattr(campaign, field)) for field in ("entries", "clocks", "links")},
    )
    desktop.goto(exported(campaign, tmp_path, style="print"))
    desktop.keyboard.press("/")
    desktop.get_by_role("searchbox").fill("onerror")
    expect(desktop.locator("#results b").first).to_contain_text(HOSTILE)
    expect(desktop).to_have_title(HOSTILE)
    assert desktop.locator("[onerror], [src=x]").count() == 0 and desktop.locator("main script").count() == 0
    links = desktop.locator("a[href]:not([href^='#'])").evaluate_all(
        "links => links.map((link) => link.href)"
    )
    assert set(links) == {"https://example.com/"}
