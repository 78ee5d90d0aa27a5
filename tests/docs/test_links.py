from functools import cache
from urllib.parse import unquote, urlsplit

import pytest

from hexdesk.bundled import DOCS
from hexdesk.ui.features.help.manual import Manual, ManualPage


@cache
def sections(file):
    return ManualPage(file.read_text("utf-8")).sections


@pytest.mark.parametrize(
    "file",
    [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))],
    ids=lambda f: str(f.relative_to(DOCS.parent)),
)
def test_every_link_and_picture_resolves(file):
    broken = []
    for link in (link for section in sections(file) for link in section.links):
        url = urlsplit(link)
        target = file.parent / unquote(url.path) if url.path else file
        if not url.scheme and not (
            target.exists() and (not url.fragment or url.fragment in {s.anchor for s in sections(target)})
        ):
            broken.append(link)
    assert not broken


def test_the_manual_holds_every_page_but_those_for_developers():
    left_out = {file.name for file in DOCS.glob("*.md")} - set(Manual({}).pages)
    assert left_out == {"architecture.md", "performance.md"}


def test_no_page_of_the_manual_links_to_one_outside_it():
    pages = Manual({}).pages
    for name in pages:
        urls = [urlsplit(link) for section in sections(DOCS / name) for link in section.links]
        targets = {url.path for url in urls if url.path and not url.scheme}
        assert {target for target in targets if not target.startswith("pictures/")} <= set(pages), name
