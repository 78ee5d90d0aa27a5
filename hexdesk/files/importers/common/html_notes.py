"""Converts a note that another tool keeps as HTML."""

from hexdesk.files.importers.common.limits import reporting_damage


def html_to_markdown(html: str) -> str:
    """The note as Markdown, without its pictures and videos."""
    from markdownify import markdownify

    with reporting_damage("a note", Exception):  # the HTML parser's own error has no narrower base
        text = markdownify(
            html,
            strip=["img", "video"],
            heading_style="atx",
            escape_asterisks=False,
            escape_underscores=False,
        )
    return text.replace("\xa0", " ").strip()
