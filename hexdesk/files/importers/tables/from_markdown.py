"""Finds the random tables in Markdown: pipe tables, lists, and lines that start with rolls."""

import re
from collections import Counter
from itertools import groupby

from hexdesk.files.importers.common import spreadsheet
from hexdesk.files.importers.common.markdown import MarkdownBlock, MarkdownFile
from hexdesk.files.importers.tables import headers
from hexdesk.files.importers.tables.from_cells import TableBlock, find_blocks
from hexdesk.files.importers.tables.table_draft import Reading
from hexdesk.files.importers.tables.usage import is_general, names_a_setting

_BLOCK_ID = re.compile(r"\^([\w-]+)")
_RANDOM = re.compile(r"encounter|table|random|rumou?r|wander", re.IGNORECASE)
_CAPTION = re.compile(r"\*\*[^*]+\*\*:?|__[^_]+__:?|[^\n.]{1,60}:|\[!\w+\][+-]? [^\n]+")
_CAPTION_LEVEL = 7  # below every heading


class NoteReader:
    """Sorts a note's lists and tables into those that are random tables and those that only could be."""

    def __init__(self, note: MarkdownFile, title: str, reading: Reading) -> None:
        self.tables: list[TableBlock] = []
        self.doubtful: list[tuple[TableBlock, int]] = []  # each with its first line's number
        self._reading, self._title = reading, title
        self._sections: list[tuple[int, str]] = []  # the level and text of each open heading
        self._introduction = ""
        self._repeats = Counter(block.text for block in note.blocks if _is_heading(block))
        self._has_pipe_tables = any(block.kind == "table" for block in note.blocks)
        self._last: list[TableBlock] = []
        for in_list, group in groupby(note.blocks, _is_in_list):
            if in_list:
                self._read_list(list(group))
            else:
                for block in group:
                    self._read_block(block)

    @property
    def _headings(self) -> list[str]:
        """From the innermost out. One such as "Night" needs the heading above it to name a table."""
        texts = [*(text for _, text in reversed(self._sections)), self._title]
        is_vague = self._repeats[texts[0]] > 1 or (
            is_general(texts[0]) and names_a_setting(texts[0], self._reading.setting)
        )
        if is_vague and len(texts) > 2:
            texts[0] = f"{headers.without_dice(texts[1])}: {texts[0]}"
        return texts

    def _read_block(self, block: MarkdownBlock) -> None:
        if _is_heading(block):
            level = block.level if block.kind == "heading" else _CAPTION_LEVEL
            if level < _CAPTION_LEVEL or not re.match(r"roll\b", block.text, re.IGNORECASE):
                self._sections = [
                    *(each for each in self._sections if each[0] < level),
                    (level, re.sub(r"^\[!\w+\][+-]? |:$", "", block.text)),
                ]
            self._introduction = block.text
        elif block.kind == "table":
            self._read_pipe_table(block)
        elif found := _BLOCK_ID.fullmatch(block.source):
            self._name_last(found[1])
        elif "\n" in (text := block.source if block.kind == "fence" else block.text).strip():
            rows = spreadsheet.tidy_rows(line.split("\t") for line in text.split("\n"))
            self._last = [each for each in self._find(rows) if each.has_rolls]
            self.tables += self._last
            self._introduction = text
        else:
            self._introduction = text

    def _read_list(self, blocks: list[MarkdownBlock]) -> None:
        rows = _list_rows(blocks)
        link = re.search(r"\s\^([\w-]+)$", rows[-1][-1])
        if link:
            rows[-1][-1] = rows[-1][-1][: link.start()]
        self._last = self._find(rows)
        for found in self._last:
            if self._is_random_list(found, rows, bool(blocks[0].info)):
                self.tables.append(found)
            else:
                self.doubtful.append((found, blocks[0].start + 1))
        if link:
            self._name_last(link[1])

    def _is_random_list(self, found: TableBlock, rows: list[list[str]], is_numbered: bool) -> bool:
        """Notes are full of lists, so one needs rolls, or a heading that says what it is."""
        title = self._headings[0]
        if headers.dice_in(title):
            return True
        if found.has_rolls and not is_numbered:
            return True
        if found.has_rolls and (not self._has_pipe_tables or _RANDOM.search(title)):
            return True
        is_placed = names_a_setting(title, self._reading.setting) and _RANDOM.search(" ".join(self._headings))
        is_short = len(rows) > 1 and all(len(row[-1]) < 200 for row in rows)
        return is_short and bool(found.is_about_encounters or is_placed)

    def _read_pipe_table(self, block: MarkdownBlock) -> None:
        ids = [link[1] for row in block.rows if (link := _BLOCK_ID.fullmatch("".join(row)))]
        rows = [list(row) for row in block.rows if any(row) and not _BLOCK_ID.fullmatch("".join(row))]
        is_list = len(rows) > 1 and len(rows[0]) == 1
        # The one heading of a list is its name, unless it is as plain as "Result".
        own_title = (
            [rows.pop(0)[0]] if is_list and any(block.rows[0]) and not headers.is_generic(rows[0][0]) else []
        )
        self._last = self._find(rows, own_title)
        for found in self._last:
            if found.has_rolls or is_list or found.is_list_of_encounters:
                self.tables.append(found)
            else:
                self.doubtful.append((found, block.start + 1))
        for id in ids:
            self._name_last(id)

    def _find(self, rows: list[list[str]], own_title: list[str] | None = None) -> list[TableBlock]:
        return find_blocks(rows, [*(own_title or ()), *self._headings], self._reading, self._introduction)

    def _name_last(self, id: str) -> None:
        """Obsidian's ^id after a list or a table is what other tables roll on it by."""
        for found in self._last[:1]:
            found.ids.append(id)
            if self.doubtful and self.doubtful[-1][0] is found:
                self.tables.append(self.doubtful.pop()[0])


def _is_heading(block: MarkdownBlock) -> bool:
    return block.kind == "heading" or (block.kind == "paragraph" and bool(_CAPTION.fullmatch(block.source)))


def _is_in_list(block: MarkdownBlock) -> bool:
    return block.kind == "item" or (block.level > 1 and block.kind == "paragraph")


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
    rows = [[str(number), text] for number, text in zip(numbers, texts, strict=True)]
    if not any(re.search(r"\n\d+ ?[-–+]", text) for text in texts):
        return rows
    # To Markdown, a line such as "2-3. Wolves" is no item, and only goes on from the one above.
    return [[line] for number, text in rows for line in f"{number}. {text}".split("\n")]
