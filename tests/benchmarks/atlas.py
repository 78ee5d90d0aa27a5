"""The atlas: its size, how long it takes to make, and how soon a browser shows it."""

import time

from msgspec.structs import replace
from playwright.sync_api import sync_playwright
from PySide6.QtGui import QGuiApplication

from hexdesk.bundled import CAMPAIGNS
from hexdesk.export.atlas.build import AtlasBuilder
from hexdesk.files.storage.save import save
from hexdesk.knowledge.fog_edits import set_fog
from hexdesk.knowledge.players_view import players_view
from hexdesk.model.party import FogState
from tests.benchmarks import worlds
from tests.benchmarks.journal import with_long_journal
from tests.benchmarks.recap import with_sessions
from tests.benchmarks.timing import HEXDESK, Row, process, timed, within
from tests.browser.chromium import PHONE, launch

MAX_MEGABYTES = 5


def time_to_show(browser, file):
    """By the clock, from asking for the file until every tile in sight is drawn."""
    page = browser.new_page(**PHONE)
    start = time.perf_counter()
    page.goto(file.as_uri(), wait_until="commit")
    page.wait_for_function("() => document.querySelector('#map[aria-busy=false]') && window.atlas")
    elapsed = time.perf_counter() - start
    page.close()
    return 1000 * elapsed


def exported(what, campaign_file, out, browser, *options, is_sample=True):
    yield within(
        f"{what}: exporting", process(*HEXDESK, "export", campaign_file, out, "--atlas", *options).ms
    )
    size = out.stat().st_size / 1e6
    target = f"{MAX_MEGABYTES} MB" if is_sample else ""
    yield Row(f"{what}: its size", target, f"{size:.1f} MB", size < MAX_MEGABYTES or not is_sample)
    shown = min(time_to_show(browser, out) for _ in range(3))
    yield within(f"{what}: showing in Chromium", shown, 1000 if is_sample else None)


def time_of_a_step(campaign, assets):
    """Building again once the party has entered the next hex, without painting."""
    builder, party, layout = AtlasBuilder(), campaign.parties[0], campaign.maps[0].layout
    builder.build(players_view(campaign, party), assets)
    at = next(each for each in layout.neighbours(party.at) if each in campaign.maps[0].hex_rect)
    party = replace(party, at=at, journal=(*party.journal, party.journal[-1]))
    campaign = set_fog(campaign.with_party(party), party, [at], FogState.VISITED)
    return timed(builder.build, players_view(campaign, campaign.parties[0]), assets)


def rows(run):
    _app, out, file = QGuiApplication([]), run.folder / "atlas.html", run.folder / "campaign.json"
    vast = worlds.campaign(run.size, run.seed)
    old = with_sessions(
        with_long_journal(worlds.campaign(min(run.sizes), run.seed, dry=True), run.seed), run.seed
    )
    with sync_playwright() as playwright:
        browser, sample = launch(playwright), CAMPAIGNS / "harrowmark.hexdesk.json"
        yield from exported("Harrowmark", sample, out, browser)
        yield from exported("Harrowmark, for the GM", sample, out, browser, "--gm")
        for what, campaign in ((worlds.called(run.size), vast), ("500 sessions", old)):
            yield within(f"{what}: building it again after a step", time_of_a_step(campaign, run.folder))
            save(campaign, file)
            yield from exported(what, file, out, browser, is_sample=False)
