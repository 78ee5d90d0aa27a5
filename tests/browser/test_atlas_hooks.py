"""What a live view's script can do with the atlas's page."""

import math

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from hexdesk.export.atlas.build import AtlasBuilder
from hexdesk.export.atlas.ids import map_key
from hexdesk.export.atlas.page import live_page
from hexdesk.grid import Hex
from hexdesk.knowledge.players_view import players_view
from hexdesk.knowledge.players_view.pictures import Slide
from hexdesk.model.party import LostState
from tests.browser.atlas_steps import drawn, hex_pixels, middle_of, open_page, played_vale


class Table:
    """The page, whose requests the test answers, and the campaign that it is shown."""

    def __init__(self, page, assets):
        self.page, self.campaign, self._assets = page, played_vale(assets), assets
        self._builder, self._pictures, self.fetched = AtlasBuilder(), {}, []
        page.route("**/*", self._answer)
        page.goto("http://127.0.0.1/token/")

    def _answer(self, route):
        if name := route.request.url.partition("/token/pictures/")[2]:
            self.fetched.append(name)
            route.fulfill(body=self._pictures[name](), content_type="image/webp")
        else:
            route.fulfill(body=live_page("").html, content_type="text/html")

    def show(self, slide=None, other_map=None, **changes):
        self.campaign = self.campaign.with_party(replace(self.campaign.parties[0], **changes))
        view = players_view(self.campaign, self.campaign.parties[0], believed=False)
        atlas = self._builder.build(view, self._assets, slide)
        self._pictures |= atlas.pictures
        self.page.evaluate(
            "(given) => atlas.show(...given)", [atlas.data, {"map": other_map} if other_map else {}]
        )
        drawn(self.page)


@pytest.fixture
def table(phone, tmp_path):
    return Table(phone, tmp_path)


def test_a_step_over_known_land_moves_the_token_and_keeps_the_view_the_page_and_the_tiles(table, phone):
    table.show()
    phone.locator(".marker.quest .tag").tap()
    phone.keyboard.press("-")
    tag, size = middle_of(phone, ".quest .tag"), hex_pixels(phone)
    table.fetched.clear()
    table.show(at=Hex(3, 6))
    assert math.dist(middle_of(phone, ".quest .tag"), tag) < 1 and hex_pixels(phone) == size
    assert middle_of(phone, ".party img")[0] == pytest.approx(tag[0] - size * math.sqrt(3) / 2, abs=2)
    expect(open_page(phone)).to_contain_text("(1 hex)")
    assert table.fetched == []


def test_blank_drops_the_campaign_and_the_view_comes_back_after_it(table, phone):
    table.show()
    phone.keyboard.press("-")
    size = hex_pixels(phone)
    phone.evaluate("atlas.blank(true)")
    expect(phone.locator("#blank")).to_be_visible()
    assert "Oakhollow" not in phone.content() and "Vale" not in phone.content()
    phone.evaluate("atlas.blank(false)")
    table.show()
    assert hex_pixels(phone) == size


def test_a_lost_party_has_no_map_of_where_it_is_but_can_be_shown_another(table, phone):
    table.show()
    table.show(lost=LostState(believed=Hex(3, 3)))
    expect(phone.locator("#message")).to_have_text("You are lost")
    assert phone.locator(".marker").count() == 0
    table.show(other_map=map_key("deep"))
    expect(phone.locator("#message")).to_be_hidden()


def test_a_ping_a_roll_and_a_slide_are_shown_as_text(table, phone):
    table.show(other_map=map_key("deep"))
    phone.evaluate("(key) => atlas.ping(key, 400, 400)", map_key("vale"))
    expect(phone.locator("#view-name")).to_have_text("The Vale")
    assert phone.locator(".ping").count() == 1
    phone.evaluate("atlas.ask([{title: 'Roll Survival', lines: ['<b>Ana</b> +5']}])")
    expect(phone.locator("#rolls")).to_have_text("Roll Survival<b>Ana</b> +5")
    table.show(Slide("The <i>keep</i>", "keep.png"))
    expect(phone.locator("#slide h2")).to_have_text("The <i>keep</i>")
    expect(phone.locator("#slide img")).to_have_js_property("naturalWidth", 400)
    table.show()
    expect(phone.locator("#slide")).to_be_hidden()
