"""The manual's pages: Markdown from docs/, as HTML for Qt and as sections to search."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from hexdesk.bundled import DOCS
from hexdesk.export.document import anchor

HOME = "README.md"
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


class Section(NamedTuple):
    anchor: str
    title: str
    level: int
    texts: list[str]
    links: list[str]  # pictures too


class Page:
    def __init__(self, markdown: str) -> None:
        self._tokens = _markdown.parse(markdown)
        self.sections = [Section("", "", 0, [], [])]
        used: Counter[str] = Counter()
        for before, token in zip([Token("", "", 0), *self._tokens], self._tokens, strict=False):
            text = _text(token)
            if before.type == "heading_open":
                name = anchor(text)
                used[name] += 1
                name += f"-{used[name] - 1}" * (used[name] > 1)
                self.sections.append(Section(name, text, int(before.tag[1]), [], []))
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
    def __init__(self, live: Mapping[str, str]) -> None:
        """`live` holds pages that the running program writes, in place of the files of those names."""
        texts = {file.name: file.read_text("utf-8") for file in DOCS.glob("*.md")} | dict(live)
        self.pages = {name: Page(text) for name, text in texts.items()}
        self.chapters = {
            section.title: names
            for section in self.pages[HOME].sections
            if (names := [link for link in section.links if link in self.pages])
        }

    def search(self, phrase: str) -> dict[str, list[Section]]:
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
    if token.children is None:
        return token.content
    return "".join(" " if c.type == "softbreak" else c.content for c in token.children if c.type != "image")
