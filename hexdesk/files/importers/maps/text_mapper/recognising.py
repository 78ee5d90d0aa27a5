"""Tells Text Mapper's text, which has no header, from a hex key whose lines also start with hex numbers."""

import re

from hexdesk.files.importers.common.evidence import Evidence
from hexdesk.files.importers.common.markdown import SUFFIXES
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.maps.text_mapper.hexes import is_known_word
from hexdesk.files.importers.maps.text_mapper.statements import Statements
from hexdesk.files.progress import ignore_progress

_SAMPLE = 50_000  # characters
_LONG_CAPTION = re.compile(r'"[^"]{500,}"')
_SYMBOL = re.compile(r"[a-z][a-z\d_/=-]*|\d+")
_SENTENCE_WORDS = {"a", "an", "the", "of", "in", "on", "at", "is", "are", "and", "with", "by", "to", "here"}
_FENCE = re.compile(r"^ {0,3}(```|~~~)", re.MULTILINE)


def evidence(source: SourceFile) -> Evidence:
    if not source.is_typed or source.is_spreadsheet:
        return Evidence.NONE
    return Evidence.STRONG if fenced_maps(source) else _text_evidence(source.text)


def fenced_maps(source: SourceFile) -> list[str]:
    """The maps in a Markdown note's fenced blocks."""
    if source.suffix not in SUFFIXES and not _FENCE.search(source.text[:_SAMPLE]):
        return []
    return [
        block.source
        for block in source.note.blocks
        if block.kind == "fence"
        and (
            block.info.startswith("text-mapper")
            or (not block.info and _text_evidence(block.source) == Evidence.STRONG)
        )
    ]


def _text_evidence(text: str) -> Evidence:
    """Strong if the hexes are described by symbols' names rather than in sentences."""
    # Shortened, since a key's paragraph may be longer than Text Mapper's reader allows.
    lines = (_LONG_CAPTION.sub("", line)[:1000] for line in text[:_SAMPLE].splitlines())
    statements = Statements("\n".join(lines), ignore_progress)
    if not statements.cells:
        return Evidence.WEAK if statements.lines else Evidence.NONE
    described = [cell.words for cell in statements.cells.values() if cell.words]
    symbols = [
        words
        for words in described
        if all(map(_SYMBOL.fullmatch, words)) and _SENTENCE_WORDS.isdisjoint(words)
    ]
    known = sum(len(words) == 1 or is_known_word(words[0]) for words in symbols)
    has_commands = statements.includes or statements.options or statements.fills or statements.lines
    if has_commands and 2 * len(symbols) >= len(described):
        return Evidence.STRONG
    is_symbols = len(symbols) >= 0.8 * len(described) and 2 * known >= len(described)
    return Evidence.STRONG if described and is_symbols else Evidence.WEAK
