"""Builds the atlas's HTML. Text is escaped unless it is marked as `Html`."""

import html
from collections.abc import Iterable

_MAX_ROWS = 600  # of a list, which a phone has to lay out at once


class Html(str):
    """Markup that is known to be safe."""


Content = str | Iterable["Content"]


def joined(*parts: Content) -> Html:
    return Html("".join(map(_markup_of, parts)))


def _markup_of(part: Content) -> str:
    if isinstance(part, str):
        return part if isinstance(part, Html) else html.escape(part, quote=False)
    return joined(*part)


def element(name: str, *children: Content, **attributes: object) -> Html:
    """`class_` and `data_view` stand for `class` and `data-view`. An attribute that is None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{html.escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    end = "" if name == "img" else f"</{name}>"
    return Html(f"<{name}{written}>{joined(children)}{end}")


def link(page_id: str, *children: Content, class_: str | None = None) -> Html:
    """A link to a page of the atlas, or just its content if there is no such page."""
    return element("a", children, href=f"#{page_id}", class_=class_) if page_id else joined(children)


def button(page_id: str, words: str) -> Html:
    return element("p", link(page_id, words, class_="button"))


def facts_line(*facts: Content) -> Html:
    shown = list(filter(None, map(joined, facts)))
    return element("p", Html(" · ".join(shown)), class_="facts") if shown else Html()


def labelled(label: str, items: Iterable[Content]) -> Html:
    """Such as "Held by: the Crown". Nothing if there are no items."""
    listed = Html(", ".join(map(joined, items)))
    return element("p", element("b", f"{label}:"), " ", listed) if listed else Html()


def page(
    page_id: str, title: str, *children: Content, icon: Html | None = None, **attributes: object
) -> Html:
    """One page. The script reads `data_view`, `data_hex`, `data_point`, `data_outline` and `data_ways`."""
    heading = element("h2", icon or "", element("span", title, dir="auto"), tabindex=-1)
    return element("article", heading, children, id=page_id, **attributes)


def row(page_id: str, title: str, detail: str = "", icon: Html | None = None) -> Html:
    """One item of a `row_list`."""
    words = element("span", element("b", title, dir="auto"), element("small", detail) if detail else "")
    return element("li", link(page_id, icon or "", words) if page_id else element("div", icon or "", words))


def row_list(heading: str, rows: Iterable[Html], class_: str = "contents") -> Html:
    """A list under a heading, or nothing. Paper leaves out a list that only leads to other pages."""
    items = list(rows)
    title = element("h3", heading) if heading else ""
    left_out = len(items) - _MAX_ROWS
    more = facts_line(f"Search finds the other {left_out:,}.") if left_out > 0 else ""
    listed = element("ul", items[:_MAX_ROWS], class_="rows")
    return element("section", title, listed, more, class_=class_) if items else Html()
