"""Pages in a real Chromium, at a phone's size and a desktop's."""

import sys

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.chromium import DESKTOP, PHONE, find_program, launch


@pytest.fixture(scope="module")
def browser():
    if sys.platform != "linux" and not find_program():
        pytest.skip("needs Chrome or Edge, and packaging/test installs a browser only on Linux")
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def complaints():
    """Script errors, policy violations, failed loads and pop-ups. A test removes those that it expects."""
    heard = []
    yield heard
    assert heard == []


@pytest.fixture
def new_page(qapp, browser, complaints):
    """Opens a page of its own, with Playwright's options for a context."""
    contexts = []

    def open_page(**options):
        context = browser.new_context(**{"reduced_motion": "reduce", **options})
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)


@pytest.fixture
def desktop(new_page):
    return new_page(**DESKTOP)
