"""Turns Obsidian's links, embeds and callouts into the Markdown of Hexdesk's notes."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import PurePosixPath
from urllib.parse import unquote

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.headings import meaning_of
from hexdesk.files.importers.notes.note import Note, paragraphs, trimmed
from hexdesk.files.importers.notes.vault import MAX_TEXT, PICTURE_SUFFIXES, Vault
from hexdesk.model.note_images import image_markdown
from hexdesk.model.note_links import can_be_linked, folded_name, link_words, split_hex_address

WIKI_LINK = re.compile(r"(?P<embed>!?)\[\[(?P<target>[^\[\]|\n]+?)(?:\\?\|(?P<shown>[^\[\]\n]*))?\]\]")
_ANY_LINK = re.compile(
    rf"{WIKI_LINK.pattern}|(?<!\\)(?P<image>!?)\[(?P<words>[^\[\]\n]*)\]"
    r'\((?:<(?P<spaced>[^<>\n]+)>|(?P<address>[^\s()<>]+))(?: +"[^"\n]*")?\)'
)
_URL = re.compile(r"[a-z][a-z0-9+.-]+:|//", re.IGNORECASE)
_CALLOUT = re.compile(r"^((?: {0,3}>)+ ?)\[!([^\]\n]{1,40})\]([+-]?)[ \t]*(.*)$", re.MULTILINE)
_READ_ALOUD = re.compile(r"quote|cite|read.?aloud|players?|description|flavou?r", re.IGNORECASE)
_BLOCK_ID = re.compile(r"(?:^| )\^[A-Za-z0-9-]+$", re.MULTILINE)
_QUERY = re.compile(r"^```(dataview(?:js)?|query|base|hexcrawl|leaflet|tasks)\n[^`]*```$", re.MULTILINE)
_LEAD_IN = re.compile(r"[\s>#*_+-]*([\w' ’]{2,20}?)(?:[*_]*:|[*_]*\s*$|\*\*)")
_SECRET_WORD = re.compile(r"([gd]m|referee)\b.*|spoilers?|segredos?|secretos?|geheim\w*|segret[oi]", re.I)
_RULE = re.compile(r" {0,3}(-{3,}|\*{3,}|_{3,})\s*")
_MOVED = "Asides in the players’ text, which go into the GM’s notes"


def link_targets(text: str) -> list[str]:
    """The notes that a text links to, without their headings."""
    return [link["target"].partition("#")[0].strip() for link in WIKI_LINK.finditer(text)]


def name_in(value: str) -> str:
    """The name in a property that may be a link."""
    link = WIKI_LINK.fullmatch(value.strip())
    return link["target"].partition("#")[0].rpartition("/")[2].strip() if link else value.strip()


def is_secret_title(title: str) -> bool:
    return meaning_of(title) == "hidden" or bool(_SECRET_WORD.fullmatch(title))


def split_at_rule(text: str) -> tuple[str, str]:
    """The text before and after its first `---` line."""
    lines = text.split("\n")
    end = next((index for index, line in enumerate(lines) if _RULE.fullmatch(line)), len(lines))
    return trimmed("\n".join(lines[:end])), trimmed("\n".join(lines[end + 1 :]))


def split_private(text: str) -> tuple[str, str]:
    """Of the players' text, what they may read, and the rest: callouts, and all from a "Secret:" on."""
    public: list[str] = []
    private: list[str] = []
    in_callout = in_secret = False
    for line in text.split("\n"):
        if callout := _CALLOUT.match(line):
            in_callout = in_callout or callout[3] == "-" or not _READ_ALOUD.fullmatch(callout[2])
        elif not line.strip() and in_callout:
            in_callout = False
            private.append("")
        elif not in_callout and (lead_in := _LEAD_IN.match(line[:60])):
            in_secret = in_secret or is_secret_title(lead_in[1].strip())
        (private if in_callout or in_secret else public).append(line)
    return trimmed("\n".join(public)), trimmed("\n".join(private))


class Converter:
    """Converts the texts of a vault's notes."""

    def __init__(self, vault: Vault, target_of: Callable[[Note, Note], str]) -> None:
        """`target_of` gives what a link to its first note must say in the second; empty if not imported."""
        self._vault, self._report, self._target_of = vault, vault.report, target_of
        self._embedded_length = 0
        self._embedded_text = cache(self._converted_part)  # many notes may embed the same

    def convert(self, note: Note, notes: str, gm_notes: str, is_exported: bool) -> tuple[str, str]:
        """The players' and the GM's text, with all that may be secret moved to the GM's."""
        notes, private = split_private(notes)
        embeds = [link[0] for link in WIKI_LINK.finditer(notes) if self._embedded_note(link, note)]
        if embeds:  # another note may hold anything
            notes = WIKI_LINK.sub(lambda link: "" if self._embedded_note(link, note) else link[0], notes)
        if private or embeds:
            self._report.add(_MOVED, str(note.path))
        gm_notes = paragraphs(gm_notes, private, *embeds)
        if not is_exported:
            notes, gm_notes = self._without_markup(notes, note), self._without_markup(gm_notes, note)
        notes, gm_notes = (self._with_links(text, note, note, is_exported) for text in (notes, gm_notes))
        return notes, gm_notes

    def _without_markup(self, text: str, note: Note) -> str:
        def callout_title(callout: re.Match[str]) -> str:
            return f"{callout[1]}**{callout[4].strip() or callout[2].capitalize()}**\n{callout[1].rstrip()}"

        for query in _QUERY.findall(text):
            self._report.add("Blocks that only a plugin can show", f"{query}, in {note.path}")
        text = _CALLOUT.sub(callout_title, _BLOCK_ID.sub("", _QUERY.sub("", text)))
        return trimmed(re.sub(r"\n{3,}", "\n\n", text))

    def _with_links(self, text: str, note: Note, host: Note | None, is_exported: bool = False) -> str:
        """`host` is None inside an embedded note, whose own embeds become links."""

        def converted(link: re.Match[str]) -> str:
            if link["target"]:
                address, words, is_embed = link["target"].strip(), link["shown"] or "", link["embed"]
            else:
                address, words = unquote(link["spaced"] or link["address"]), link["words"]
                is_embed = link["image"]
                if _URL.match(address) and is_embed and not is_exported:
                    self._report.add("Pictures that are not in the folder", f"{address}, in {note.path}")
                    return link[0][1:]
                if _URL.match(address):
                    return link[0]
            if PurePosixPath(address.partition("#")[0]).suffix.lower() in PICTURE_SUFFIXES:
                asset = self._vault.asset(address.partition("#")[0], note.path)
                # After the bar of an embed comes its width.
                return image_markdown(asset, "Picture" if link["target"] else words) if asset else ""
            if host and is_embed and (embedded := self._embedded_note(link, note)):
                return self._embed(embedded, address.partition("#")[2], note)
            if is_exported and not self._vault.note_at(address.partition("#")[0], note.path):
                return link[0]
            return self._link(address, words, note, is_wiki_link=bool(link["target"]))

        return trimmed(_ANY_LINK.sub(converted, text))

    def _link(self, address: str, shown: str, note: Note, is_wiki_link: bool) -> str:
        path, _, heading = (part.strip() for part in address.partition("#"))
        if not path:
            return shown or heading.lstrip("^")
        linked, typed = self._vault.note_at(path, note.path), path.rpartition("/")[2].removesuffix(".md")
        target = self._target_of(linked, note) if linked else ""
        if not target:
            self._report.add("Links to what was not imported", f"{path}, in {note.path}")
            target = typed if is_wiki_link else ""
        if not can_be_linked(target):
            return shown or typed
        if folded_name(typed) == folded_name(target):
            target = typed
        elif folded_name(target) not in folded_name(typed) and not split_hex_address(target):
            shown = shown or typed  # the record's own name may be a secret
        if folded_name(shown) == folded_name(target):
            return f"[[{shown}]]"
        return f"[[{target}|{shown}]]" if shown and shown != link_words(target, None) else f"[[{target}]]"

    def _embedded_note(self, link: re.Match[str], note: Note) -> Note | None:
        if not link["embed"]:
            return None
        path = link["target"].partition("#")[0].strip()
        return self._vault.note_at(path, note.path) if path else note

    def _embed(self, embedded: Note, part: str, host: Note) -> str:
        self._embedded_length += len(embedded.body)
        if self._embedded_length > MAX_TEXT:
            raise BadInput(f"the notes that it embeds come to more than {MAX_TEXT // 2**20} MB.")
        if not (text := self._embedded_text(embedded, part.rpartition("#")[2].strip())):
            self._report.add(
                "Embeds of a part that was not found, which are links", f"{part}, in {host.path}"
            )
            return self._link(str(embedded.path), "", host, is_wiki_link=True)
        return text

    def _converted_part(self, note: Note, part: str) -> str:
        return self._with_links(self._without_markup(_part_of(note, part), note), note, None)


def _part_of(note: Note, part: str) -> str:
    """The block `^id`, or a heading's section with those below it, or the whole note."""
    if not part:
        return note.body
    if part.startswith("^"):
        return next((block for block in note.body.split("\n\n") if block.rstrip().endswith(part)), "")
    texts, level = [], 0
    for section in note.sections():
        if level and section.level <= level:
            break
        if not level and folded_name(section.title) == folded_name(part):
            level = section.level
        if level:
            texts.append(section.whole)
    return paragraphs(*texts)
