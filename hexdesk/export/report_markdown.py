"""Reports as Markdown. A note cannot add HTML, an image or a link that runs."""

import hashlib
import re
from collections.abc import Sequence

from hexdesk.export.report import (
    Report,
    ReportBlock,
    ReportImage,
    ReportLine,
    ReportNote,
    ReportSection,
    ReportTable,
)
from hexdesk.export.report_html import SAFE_LINKS
from hexdesk.planning.itinerary_text import escape_markdown, markdown_table

_OPENS_MARKUP = re.compile(
    rf"""(?P<tag>\\?<(?=[A-Za-z/!?]))
    | \\.  # already escaped
    | (?P<image>!\[)
    | (?P<link>\][(:](?![ ]*(?:{"|".join(map(re.escape, SAFE_LINKS))})))  # or a link's definition
    """,
    re.VERBOSE | re.IGNORECASE,
)
_OPENS_LIST = re.compile(r"^\d*(?=[-+=]|(?<=\d)[.)])")


def map_file_name(jpeg: bytes) -> str:
    """A map's name beside a Markdown file. With the hash, it never replaces another picture."""
    return f"map-{hashlib.sha256(jpeg).hexdigest()[:10]}.jpg"


def _escape_markup(match: re.Match[str]) -> str:
    """A match of `_OPENS_MARKUP`, changed so that it starts no HTML tag, image or unsafe link."""
    if match["tag"]:
        return "&lt;"
    return "\\".join(match[0]) if match["image"] or match["link"] else match[0]


def _block_markdown(block: ReportBlock) -> str:
    match block:
        case ReportLine(text, lead, quiet):
            words = (
                f"*{escape_markdown(text)}*" if quiet else _OPENS_LIST.sub(r"\g<0>\\", escape_markdown(text))
            )
            if lead.strip():
                colon = ":" if text else ""
                words = f"**{escape_markdown(lead)}{colon}** {words}"
            return words.strip()
        case ReportNote(markdown, private):
            lines = _OPENS_MARKUP.sub(_escape_markup, markdown.strip()).splitlines()
            if private:
                lines.insert(0, "**GM:**")
            # As a quotation, so that an open code fence or a heading stays within the note.
            return "\n".join(f"> {line}" if line else ">" for line in lines)
        case ReportImage(description=description, private=private):
            image = f"![{escape_markdown(description)}]({block.file_name})"
            return f"> **GM:**\n> {image}" if private else image
        case ReportTable(header, rows):
            return "\n".join(markdown_table(header, rows))


def image_files(report: Report) -> dict[str, bytes]:
    """The GM's pictures that the report's Markdown refers to, by their files' names."""
    blocks = (block for section in report.sections for block in section.blocks)
    return {block.file_name: block.jpeg for block in blocks if isinstance(block, ReportImage)}


def markdown_text(report: Report, map_names: Sequence[str]) -> str:
    """The document, given a file's name for each of the report's maps."""
    names, parts = iter(map_names), []
    for section in (ReportSection(1, report.title, report.opening, picture=report.picture), *report.sections):
        parts.append(f"{'#' * section.level} {escape_markdown(section.heading)}")
        parts += map(_block_markdown, section.blocks)
        if section.picture:
            parts.append(f"![Map]({next(names)})")
    return "\n\n".join(parts) + "\n"
