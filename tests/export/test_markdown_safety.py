"""Whatever the GM types, a Markdown export holds nothing that even a trusting viewer would run."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hexdesk.export.report import Report, ReportLine, ReportNote, ReportSection, ReportTable
from hexdesk.export.report_markdown import markdown_text

PIECES = [
    *"[]()<>!\\`:*#| \n\t\r",
    *("\n\n", "[go]", "](", "]:", "![", "```", "&#106;", "<script>", "<img src=x>", "<javascript:run()>"),
    *("javascript:run()", "JaVaScRiPt:run()", "data:text/html,x", "file:///notes", "https://example.com"),
]


class TrustingViewer(MarkdownIt):
    def validateLink(self, url):
        return True


def tokens_of(text):
    """What a viewer makes of a report with this text in every place that takes any."""
    blocks = [ReportLine(text), ReportLine(text, text, True), ReportTable([text], [[text]], (100,))]
    blocks += [ReportNote(text), ReportNote(text, private=True), ReportNote("[go]")]
    markdown = markdown_text(Report(text, [], None, [ReportSection(2, text, blocks)]), [])
    parsed = TrustingViewer("js-default", {"html": True}).parse(markdown)
    return [token for block in parsed for token in (block, *(block.children or ()))]


def links_in(tokens):
    return {token.attrs["href"] for token in tokens if token.type == "link_open"}


@pytest.mark.parametrize(
    "note",
    [
        "[go](javascript:run())",
        "[go]( JAVASCRIPT:run() )",
        "[go](&#106;avascript:run())",
        "[go](\njavascript:run())",
        "[go]: javascript:run()",
        "[go]:\njavascript:run()",
        "[go](< javascript:run()>)",
        "<javascript:run()>",
        "[go](file:///notes)",
    ],
)
def test_a_link_that_could_run_stays_text(note):
    assert links_in(tokens_of(note)) == set()


def test_links_to_the_web_and_to_headings_stay_links():
    note = "[a](https://example.com/a) [b](#gullhaven) [c]\n\n[c]: mailto:gm@example.com"
    assert links_in(tokens_of(note)) == {"https://example.com/a", "#gullhaven", "mailto:gm@example.com"}


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_no_text_becomes_html_an_image_or_an_unsafe_link(text):
    tokens = tokens_of(text)
    assert not {token.type for token in tokens} & {"html_inline", "html_block", "image"}
    assert all(link.startswith(("#", "https://")) for link in links_in(tokens))
