"""Puts the atlas's page together from resources/atlas, under a policy that runs no other script."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from string import Template
from typing import Any, NamedTuple

import fontpkg_cinzel

from hexdesk.bundled import RESOURCES
from hexdesk.export.atlas.markup import joined
from hexdesk.export.atlas.pictures import FOLDER
from hexdesk.export.data_url import data_url

_FOLDER = RESOURCES / "atlas"
_STYLES = ("pages", "screen", "map", "table", "print")
_SCRIPTS = (
    "pictures",
    "grid",
    "camera",
    "drawing",
    "markers",
    "gestures",
    "map",
    "pages",
    "search",
    "sheet",
    "table",
    "atlas",
)
# Before the pages are read, or they would flash up as a book.
_FIRST_SCRIPT = 'document.documentElement.classList.add("scripted");'
# Text from a campaign has its "<" escaped, so it cannot match.
_IMAGE_SOURCE = re.compile(rf'(?<=<img src="){FOLDER}/([^"]+)')


class Page(NamedTuple):
    """An HTML file, and the Content-Security-Policy that it states."""

    html: bytes
    policy: str


def live_page(script: str) -> Page:
    """The page without a campaign. The script is to fetch one from where the page is, for `atlas.show`."""
    return _page({}, {}, "img-src 'self' data:; connect-src 'self'", script)


def file_page(data: dict[str, Any], addresses: Mapping[str, str]) -> Page:
    """The page with its campaign. `addresses` has each picture's, by name: a data URL, or a relative one."""
    is_whole = all(address.startswith("data:") for address in addresses.values())
    # A page that is opened from a disk has no origin for 'self' to match in every browser.
    return _page(data, addresses, "img-src data:" if is_whole else "img-src 'self' data: file:")


def _page(data: dict[str, Any], addresses: Mapping[str, str], allowed: str, script: str = "") -> Page:
    font = data_url("font/ttf", next(fontpkg_cinzel.ROOT.glob("files/*.ttf")).read_bytes())
    font_face = f'@font-face {{ font-family: Cinzel; font-weight: 400 900; src: url("{font}"); }}'
    style = "\n".join([*(_read(f"{name}.css") for name in _STYLES), font_face])
    script = "\n".join(['"use strict";', "{", *(_read(f"{name}.js") for name in _SCRIPTS), "}", script])
    policy = (
        f"default-src 'none'; script-src '{_hash(_FIRST_SCRIPT)}' '{_hash(script)}'; "
        f"style-src '{_hash(style)}'; font-src data:; "
        f"{allowed}; base-uri 'none'; form-action 'none'"
    )
    # The pages are written out, so that they can be read where no script runs, as in a chat's preview.
    pages = "\n".join(data.get("pages", {}).values())
    in_pages = set(_IMAGE_SOURCE.findall(pages))
    for_script = {key: value for key, value in data.items() if key != "pages"}
    if data:
        for_script["pictures"] = {name: each for name, each in addresses.items() if name not in in_pages}
    status = data.get("status", {})
    title = status.get("title", "Hexdesk")
    html = Template(_read("page.html")).substitute(
        policy=policy,
        title=joined(f"{title} (GM’s copy)" if status.get("forGm") else title),
        heading=joined(title),
        today=joined(status.get("today", "")),
        edition="gm" if status.get("forGm") else "players",
        tabs=data.get("tabs", ""),
        pages=_IMAGE_SOURCE.sub(lambda match: addresses[match[1]], pages),
        data=json.dumps(for_script or None, ensure_ascii=False, separators=(",", ":")).replace(
            "<", "\\u003c"
        ),
        style=style,
        first_script=_FIRST_SCRIPT,
        script=script,
    )
    return Page(html.encode(errors="replace"), policy)


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
