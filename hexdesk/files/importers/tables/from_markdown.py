"""Reads random tables from Markdown: pipe tables, and numbered lists under a heading."""

import re
from itertools import groupby

from hexdesk.files.importers.common.markdown import MarkdownBlock, MarkdownFile
from hexdesk.files.importers.tables import headers
from hexdesk.files.importers.tables.from_cells import read_cell_tables
from hexdesk.files.importers.tables.roll_ranges import read_range
from hexdesk.files.importers.tables.table_draft import TableDraft

_BLOCK_ID = re.compile(r"\^([\w-]+)")
_RANDOM = re.compile(r"encounter|table|random|rumou?r|wander", re.IGNORECASE)


def read_markdown_tables(note: MarkdownFile, title: str, warnings: list[str]) -> list[TableDraft]:
    drafts: list[TableDraft] = []
    has_pipe_tables = any(block.kind == "table" for block in note.blocks)
    for in_list, group in groupby(note.blocks, _is_in_list):
        blocks = list(group)
        if in_list:
            numbered = any(block.info for block in blocks)
            if headers.dice_in(title) or (numbered and (not has_pipe_tables or _RANDOM.search(title))):
                drafts += read_cell_tables(_list_rows(blocks), title, warnings)
            elif numbered:
                warnings.append(
                    f"The list at line {blocks[0].start + 1} has no dice in its heading: left out."
                )
            continue
        for block in blocks:
            if block.kind == "heading" or re.fullmatch(r"\*\*[^*]+\*\*:?", block.source):
                title = block.text
            elif block.kind == "table":
                drafts += _read_pipe_table(block, title, warnings)
            elif drafts and (found := _BLOCK_ID.fullmatch(block.source)):
                drafts[-1].ids.append(found[1])
    return drafts


def _is_in_list(block: MarkdownBlock) -> bool:
    return block.level > 0 and block.kind in ("item", "paragraph")


def _list_rows(blocks: list[MarkdownBlock]) -> list[list[str]]:
    """A list's items as rows of cells, with nested text joined to its item.

    Numbers that do not rise are counted on from the first, as Markdown does.
    """
    texts: list[str] = []
    for block in blocks:
        if not texts or (block.kind == "item" and block.level <= blocks[0].level):
            texts.append(block.text)
        else:
            texts[-1] += f" {block.text}"
    if not blocks[0].info:
        return [[text] for text in texts]
    written = [int(block.info) for block in blocks if block.info and block.level <= blocks[0].level]
    rising = len(written) == len(texts) and written == sorted(set(written))
    numbers = written if rising else range(written[0], written[0] + len(texts))
    return [[str(number), text] for number, text in zip(numbers, texts, strict=True)]


def _read_pipe_table(block: MarkdownBlock, title: str, warnings: list[str]) -> list[TableDraft]:
    ids = [found[1] for row in block.rows if (found := _BLOCK_ID.fullmatch("".join(row)))]
    rows = [row for row in block.rows if any(row) and not _BLOCK_ID.fullmatch("".join(row))]
    first = rows[0][0] if rows else ""
    numbered = (not first or read_range(first)) and any(read_range(row[0]) for row in rows)
    ranged = any((span := read_range(cell)) and span[0] != span[1] for row in rows for cell in row)
    rolled = headers.is_roll(first) or headers.dice_in(f"{first} {title}") or headers.is_weight(first)
    drafts = read_cell_tables(rows, title, warnings) if rolled or numbered or ranged else []
    if drafts:
        drafts[0].ids += ids
    else:
        warnings.append(f"The table at line {block.start + 1} has no dice or rolls: left out.")
    return drafts
