"""Reports as HTML. A note's Markdown cannot add HTML, an image or a link that runs."""

import html
import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from markdown_it import MarkdownIt

from hexdesk.export.data_url import data_url
from hexdesk.export.report import (
    Report,
    ReportBlock,
    ReportImage,
    ReportLine,
    ReportNote,
    ReportSection,
    ReportTable,
)
from hexdesk.grid import ACROSS

if TYPE_CHECKING:  # a report without maps needs no Qt
    from hexdesk.export.map_picture import MapPicture

SAFE_LINKS = ("#", "http://", "https://", "mailto:")

# Qt lays out the PDF with this style sheet too, so it uses only the CSS that Qt supports.
STYLE = """
h1 { font-size: 30px; margin: 0 0 2px 0; }
h2 { font-size: 21px; margin: 20px 0 0 0; color: #6e2639; }
h3 { font-size: 15px; margin: 13px 0 1px 0; }
p, ul, ol { margin-top: 3px; margin-bottom: 3px; }
a { color: #1f6468; }
.quiet { color: #6b6558; }
table { border-collapse: collapse; margin: 3px 0; }
th, td { padding: 2px 6px; vertical-align: top; }
th { text-align: left; background-color: #e9e3d3; }
td { border-bottom: 1px solid #ddd7c6; }
td.gm { background-color: #f5e9e4; border-left: 3px solid #a8341f; border-bottom: none; }
"""
_BROWSER_STYLE = """
body { font: 17px/1.45 "Palatino Linotype", Palatino, P052, Georgia, serif; color: #2a2722;
  background: #fdfbf5; margin: 2em auto; padding: 0 1em; max-width: 72em; overflow-wrap: break-word; }
header, nav, main { max-width: 46em; margin: auto; }
h1 { font-size: 2.3em; } h2 { font-size: 1.6em; margin-top: 1.4em; border-bottom: 1px solid; }
h3 { font-size: 1.15em; margin-top: 1.1em; break-after: avoid; } h3:target { background: #f3e3a8; }
main img { max-width: 100%; height: auto; }
nav a { margin-right: 1em; }
main figure { margin: 1em min(0px, max(-13em, 24.5em - 50vw)); }
figure { position: relative; margin: 1em 0; } figure img { display: block; width: 100%; }
figure a { position: absolute; aspect-ratio: 1; transform: translate(-50%, -50%); border-radius: 50%; }
figure a:hover, figure a:focus { outline: 3px solid #c2372f; }
"""


class _NoteParser(MarkdownIt):
    """A Markdown parser that allows only links to anchors, web pages and mail addresses."""

    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(SAFE_LINKS)


_NOTE_PARSER = _NoteParser("js-default", {"breaks": True}).disable("image")


def _escape_html(text: str) -> str:
    return html.escape(text, quote=False)


def _row_html(row: list[str]) -> str:
    cells = "".join(f"<td>{_escape_html(cell)}</td>" for cell in row)
    return f"<tr>{cells}</tr>\n"


def _private_html(body: str) -> str:
    """The HTML in a box that marks it as the GM's."""
    mark = "<b>GM:</b> "
    body = body.replace("<p>", f"<p>{mark}", 1) if body.startswith("<p>") else f"<p>{mark}</p>{body}"
    return f'<table width="100%" role=note><tr><td class=gm>{body}</td></tr></table>\n'


def note_html(markdown: str) -> str:
    """A note's own headings rank below its entry's."""
    return re.sub(r"<(/?)h[1-3]>", r"<\1h4>", _NOTE_PARSER.render(markdown))


def block_html(block: ReportBlock) -> str:
    match block:
        case ReportLine(text, lead, quiet):
            body = _escape_html(text)
            if lead:
                colon = ":" if text else ""
                body = f"<b>{_escape_html(lead)}{colon}</b> {body}"
            attributes = "class=quiet dir=auto" if quiet else "dir=auto"
            return f"<p {attributes}>{body}</p>\n"
        case ReportNote(markdown, private):
            return _private_html(note_html(markdown)) if private else note_html(markdown)
        case ReportImage(jpeg, width, height, description, private):
            source = data_url("image/jpeg", jpeg)
            tag = f'<img alt="{html.escape(description)}" width={width} height={height} src="{source}">'
            # Above the GM's box, which would be left empty at the foot of a page that it does not fit on.
            caption = _private_html("<p>The players do not get this picture.</p>") if private else ""
            return f"<p>{tag}</p>\n{caption}"
        case ReportTable(header, rows, widths):
            top = "".join(
                f'<th align=left width="{width}%">{_escape_html(cell)}</th>'
                for cell, width in zip(header, widths, strict=True)
            )
            body = "".join(map(_row_html, rows))
            return f'<table width="100%"><thead><tr>{top}</tr></thead>\n{body}</table>\n'


def section_html(section: ReportSection) -> str:
    level, heading = section.level, section.heading
    top = f'<h{level} id="{section.anchor}">{_escape_html(heading)}</h{level}>\n'
    return top + "".join(map(block_html, section.blocks))


def _map_links(picture: "MapPicture", following: Iterable[ReportSection]) -> Iterable[str]:
    """Invisible links over a map, each from a hex to its entry, which comes before the next map."""
    rect, layout = picture.rect, picture.hex_rect.layout
    for section in takewhile(lambda section: section.picture is None, following):
        if section.at:
            x, y = layout.centre(section.at)
            left, top = (x - rect.left()) / rect.width(), (y - rect.top()) / rect.height()
            yield (
                f'<a href="#{section.anchor}" title="{html.escape(section.heading)}" '
                f'style="left:{left:.2%};top:{top:.2%};width:{ACROSS / rect.width():.2%}"></a>\n'
            )


def _figure_html(picture: "MapPicture", webp: bytes, following: Iterable[ReportSection]) -> str:
    return (
        f'<figure><img alt="Map" src="{data_url("image/webp", webp)}">\n'
        f"{''.join(_map_links(picture, following))}</figure>\n"
    )


def html_text(report: Report, webps: Sequence[bytes]) -> str:
    """The page, given an image for each of the report's maps."""
    images, sections = iter(webps), report.sections
    first_map = _figure_html(report.picture, next(images), sections) if report.picture else ""
    body = []
    for index, section in enumerate(sections, 1):
        body.append(section_html(section))
        if section.picture:
            body.append(_figure_html(section.picture, next(images), sections[index:]))
    chapters = [section for section in sections if section.level == 2]
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
        f"<title>{_escape_html(report.title)}</title>\n<style>{STYLE}{_BROWSER_STYLE}</style>\n"
        f"<header>{section_html(ReportSection(1, report.title, report.opening))}</header>\n<nav>"
        + "".join(f'<a href="#{each.anchor}">{_escape_html(each.heading)}</a> ' for each in chapters)
        + f"</nav>\n{first_map}<main>\n{''.join(body)}</main>\n</html>\n"
    )
