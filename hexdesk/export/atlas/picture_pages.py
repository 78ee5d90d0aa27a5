"""A site's picture in the atlas, which is panned and zoomed like a map, and the slide that the GM shows."""

from collections.abc import Iterator, Sequence
from typing import Any

from hexdesk.export.atlas.ids import hex_page_id
from hexdesk.export.atlas.map_data import marker
from hexdesk.export.atlas.markup import Html, element, facts_line, joined, link, page, row, row_list
from hexdesk.export.atlas.pictures import SizedPicture
from hexdesk.export.atlas.writer import Writer, image
from hexdesk.export.facts import visibility_text
from hexdesk.grid import Point
from hexdesk.knowledge.players_view.pictures import Slide
from hexdesk.model.features import Site
from hexdesk.model.map import Map
from hexdesk.model.pins import Pin

_PIN_RADIUS = 0.022  # of the picture's longer side


def _picture_of(writer: Writer, site: Site) -> SizedPicture | None:
    return writer.pictures.add_asset(writer.source.assets, site.main_picture)


def _point_of(pin: Pin, picture: SizedPicture) -> Point:
    return round(pin.x * picture.width), round(pin.y * picture.height)


def _with_numbered_pins(picture: SizedPicture, description: str, pins: Sequence[Pin]) -> Html:
    radius = round(_PIN_RADIUS * max(picture.width, picture.height), 1)
    points = (_point_of(pin, picture) for pin in pins)
    heads = (
        (
            element("circle", cx=x, cy=y, r=radius),
            element("text", str(number), x=x, y=y, font_size=1.3 * radius),
        )
        for number, (x, y) in enumerate(points, 1)
    )
    overlay = element("svg", heads, viewBox=f"0 0 {picture.width} {picture.height}", aria_hidden="true")
    return element("span", image(picture, description), overlay, class_="pinned")


def picture_preview(writer: Writer, hex_map: Map, site: Site) -> Html:
    """For the site's own page."""
    if not (picture := _picture_of(writer, site)):
        return Html()
    is_private = site.main_picture != site.players_picture
    words = "Step in. The players do not get this picture." if is_private else "Step in"
    content = _with_numbered_pins(picture, site.name, site.pins), element("span", words, class_="caption")
    return element("figure", link(writer.ids.of_picture(hex_map, site), content))


def picture_pages(writer: Writer, hex_map: Map, site: Site) -> Iterator[tuple[str, Html]]:
    """The picture's page and one for each pin. The pins keep theirs when the picture's file is missing."""
    if not (picture_id := writer.ids.of_picture(hex_map, site)):
        return
    picture, name = _picture_of(writer, site), site.name or "Unnamed"
    view = picture_id if picture else None
    titles = [f"{number}. {pin.name or 'Unnamed'}" for number, pin in enumerate(site.pins, 1)]
    pin_ids = [writer.ids.of_pin(site, pin) for pin in site.pins]
    way_out = facts_line(link(hex_page_id(hex_map, site.at), f"Back out to {writer.map_name(hex_map)}"))
    pin_rows = row_list("", map(row, pin_ids, titles))
    yield picture_id, page(picture_id, name, way_out, pin_rows, class_="map contents", data_view=view)
    for pin, pin_id, title in zip(site.pins, pin_ids, titles, strict=True):
        facts = facts_line(["In ", link(picture_id, name)], visibility_text(pin))
        point = ",".join(map(str, _point_of(pin, picture))) if picture else None
        notes = writer.notes(pin, hex_map)
        yield pin_id, page(pin_id, title, facts, notes, class_="pin", data_view=view, data_point=point)


def picture_views(writer: Writer, hex_map: Map) -> Iterator[tuple[str, dict[str, Any]]]:
    """What the script knows of each picture, in the form of a map's data."""
    for site in hex_map.sites:
        if picture := _picture_of(writer, site):
            markers = [
                marker(
                    "spot", _point_of(pin, picture), pin.name, writer.ids.of_pin(site, pin), sign=str(number)
                )
                for number, pin in enumerate(site.pins, 1)
            ]
            yield (
                writer.ids.of_picture(hex_map, site),
                {
                    "name": site.name or "Unnamed",
                    "picture": picture.name,
                    "bounds": [0, 0, picture.width, picture.height],
                    "markers": markers,
                    "outside": hex_page_id(hex_map, site.at),
                },
            )


def slide_html(writer: Writer, slide: Slide) -> Html:
    picture = writer.pictures.add_asset(writer.source.assets, slide.picture)
    pins = element("ol", (element("li", pin.name) for pin in slide.pins)) if picture and slide.pins else ""
    return joined(
        _with_numbered_pins(picture, slide.title, slide.pins) if picture else "",
        element("h2", slide.title) if slide.title else "",
        pins,
        writer.note(slide.note, writer.campaign.maps[0]),
    )
