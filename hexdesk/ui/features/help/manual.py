"""Loads the manual's Markdown pages from docs/, as HTML for Qt and as sections to search."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from hexdesk.bundled import DOCS
from hexdesk.export.report import anchor

HOME = "README.md"
TOUR = "tour.md"
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


class ManualSection(NamedTuple):
    """A heading of a page, with the text and links under it."""

    anchor: str
    title: str
    level: int
    texts: list[str]
    links: list[str]  # pictures too


class ManualPage:
    """One parsed page of the manual. Its first section holds whatever precedes the first heading."""

    def __init__(self, markdown: str) -> None:
        self._tokens = _markdown.parse(markdown)
        self.sections = [ManualSection("", "", 0, [], [])]
        used: Counter[str] = Counter()
        for previous, token in zip([Token("", "", 0), *self._tokens], self._tokens, strict=False):
            text = _text(token)
            if previous.type == "heading_open":
                name = anchor(text)
                repeats = used[name]
                used[name] += 1
                if repeats:
                    name += f"-{repeats}"
                self.sections.append(ManualSection(name, text, int(previous.tag[1]), [], []))
            self.sections[-1].texts.append(text)
            for child in token.children or ():
                if link := child.attrGet("href") or child.attrGet("src"):
                    self.sections[-1].links.append(str(link))

    @property
    def html(self) -> str:
        html: str = _markdown.renderer.render(self._tokens, _markdown.options, {})
        # Qt pads and fills only table cells, and would show a listing's last line break.
        html = re.sub(r"<pre><code[^>]*>", '<table><tr><td class="listing"><pre>', html)
        html = html.replace("\n</code></pre>", "</pre></td></tr></table>")
        html = html.replace("<th>page</th>", '<th width="35%">page</th>')  # so that the contents line up
        return html.replace("<table>", '<table width="99%" cellspacing="0">')


class Manual:
    """The contents page, `HOME`, and the pages that it lists. Other files in docs/ are for developers."""

    def __init__(self, generated: Mapping[str, str]) -> None:
        """`generated` holds Markdown that the running program writes, to replace the files of those names."""
        self.pages = {HOME: ManualPage((DOCS / HOME).read_text("utf-8"))}
        self.chapters: dict[str, list[str]] = {}  # the pages' file names, by heading of the contents
        for section in self.pages[HOME].sections:
            for name in section.links:
                if name.endswith(".md"):
                    self.chapters.setdefault(section.title, []).append(name)
                    self.pages[name] = ManualPage(generated.get(name) or (DOCS / name).read_text("utf-8"))

    def search(self, phrase: str) -> dict[str, list[ManualSection]]:
        """The sections that hold the phrase, by page, in the order of the contents."""
        found = {
            name: [
                section
                for section in self.pages[name].sections
                if any(phrase.lower() in text.lower() for text in section.texts)
            ]
            for names in self.chapters.values()
            for name in names
        }
        return {name: sections for name, sections in found.items() if sections}


def _text(token: Token) -> str:
    """A token's plain text, without its pictures' descriptions."""
    if token.children is None:
        return token.content
    return "".join(" " if c.type == "softbreak" else c.content for c in token.children if c.type != "image")
