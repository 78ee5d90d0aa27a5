"""Parses Markdown into a flat list of headings, pipe tables, fences, list items and paragraphs."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.limits import check_lines
from hexdesk.files.importers.common.yaml_text import load_yaml

SUFFIXES = (".md", ".markdown")
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?:[\w -]+:.*\n)(?:.*\n)*?(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_MAX_LENGTH = 10_000_000  # parsed, a note takes a hundred times its size
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


class MarkdownBlock(NamedTuple):
    """One heading, table, fenced block, list item or paragraph."""

    kind: Literal["heading", "table", "fence", "item", "paragraph"]
    start: int  # its lines are `lines[start:end]`
    end: int
    source: str = ""  # as written, without its heading or list marks; a fence's body
    level: int = 0  # a heading's; for the others, above 0 inside a list or a quote
    info: str = ""  # a fence's language, or the number of an item in a numbered list
    rows: tuple[tuple[str, ...], ...] = ()  # a table's cells as plain text, the header first

    @property
    def text(self) -> str:
        return plain_text(self.source)


class MarkdownFile(NamedTuple):
    """A parsed Markdown file."""

    lines: list[str]
    blocks: list[MarkdownBlock]
    front_matter: str = ""


def parse_markdown(text: str) -> MarkdownFile:
    """Parses Markdown. Front matter is blanked out, so that lines keep their numbers."""
    if len(text) > _MAX_LENGTH:
        raise BadInput(f"the note is longer than {_MAX_LENGTH:,} characters.")
    check_lines(text)
    # Text from a web page has no-break spaces, after which # and - would not start a heading or a list.
    text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ")
    front_matter = match[0] if (match := _FRONT_MATTER.match(text)) else ""
    text = "\n" * front_matter.count("\n") + text[len(front_matter) :]
    return MarkdownFile(text.split("\n"), list(_read_blocks(_PARSER.parse(text))), front_matter)


def properties(note: MarkdownFile) -> dict[str, str]:
    """The front matter's values as text, with a list's items joined by commas. Nested values are left out."""
    found = load_yaml("\n".join(note.front_matter.split("\n")[1:-1]))

    def as_text(value: object) -> str:
        items = value if isinstance(value, list) else [value]
        return ", ".join(dict.fromkeys(item for item in items if isinstance(item, str)))

    return {key: as_text(value) for key, value in found.items()}


def plain_text(source: str) -> str:
    """A line of Markdown without its emphasis and its links' addresses."""
    return _inline_text(_PARSER.parseInline(source)[0])


def _inline_text(inline: Token) -> str:
    def token_text(token: Token) -> str:
        is_br = token.type == "html_inline" and re.fullmatch(r"<br\s*/?>", token.content, re.IGNORECASE)
        return "\n" if is_br or token.type in ("softbreak", "hardbreak") else token.content

    return "".join(map(token_text, inline.children or ())).strip()


def _read_blocks(tokens: list[Token]) -> Iterator[MarkdownBlock]:
    rows: list[list[str]] = []
    table_lines = (0, 0)
    for index, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "heading_open":
            yield MarkdownBlock("heading", start, end, tokens[index + 1].content, int(token.tag[1]))
        elif token.type == "fence":
            yield MarkdownBlock("fence", start, end, token.content, token.level, token.info.strip())
        elif token.type == "paragraph_open":
            item = tokens[index - 1] if index and tokens[index - 1].type == "list_item_open" else None
            source, number = tokens[index + 1].content, item.info if item else ""
            yield MarkdownBlock("item" if item else "paragraph", start, end, source, token.level, number)
        elif token.type == "table_open":
            rows, table_lines = [], (start, end)
        elif token.type == "tr_open":
            rows.append([])
        elif token.type in ("th_open", "td_open"):
            rows[-1].append(_inline_text(tokens[index + 1]))
        elif token.type == "table_close":
            yield MarkdownBlock("table", *table_lines, level=token.level, rows=tuple(map(tuple, rows)))
