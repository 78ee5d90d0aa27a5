"""An exported atlas in a player's hands."""

from playwright.sync_api import expect

from hexdesk.export.options import ExportOptions
from hexdesk.export.run import export
from hexdesk.export.source import ExportSource
from tests.export.sample_campaign import vale


def test_a_site_is_found_in_the_list_of_places(phone, tmp_path):
    campaign, file = vale(), tmp_path / "atlas.html"
    source = ExportSource.for_players(campaign, campaign.parties[0], tmp_path)
    export(source, ExportOptions(".html", atlas=True), file)
    phone.goto(file.as_uri())
    phone.get_by_role("link", name="Places").tap()
    phone.get_by_role("link", name="Oakhollow").tap()
    expect(phone.locator("article.open")).to_contain_text("Good ale")
