from functools import cache
from urllib.parse import unquote, urlsplit

import pytest

from hexdesk.bundled import DOCS
from hexdesk.ui.help.manual import HOME, Manual, Page


@cache
def sections(file):
    return Page(file.read_text("utf-8")).sections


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


def test_the_contents_list_every_page():
    manual = Manual({})
    assert {name for names in manual.chapters.values() for name in names} == set(manual.pages) - {HOME}
