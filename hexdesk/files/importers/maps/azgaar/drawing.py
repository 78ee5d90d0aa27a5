"""Reads what older saves keep only in their SVG drawing: routes, free labels and zones."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import shapely

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.safe_xml import read_xml
from hexdesk.files.importers.maps.azgaar.records import FreeLabel, Thing, Way, things
from hexdesk.files.progress import Progress

_SEGMENT = re.compile(r"[MLC][^A-Za-z]*")
_NUMBER = re.compile(r"-?[0-9]{1,7}(?:\.[0-9]{1,20})?")
_NOT_DISPLAYED = re.compile(r"display:\s*none")
_OWN_LABELS = ("states", "burgLabels")  # the groups that the generator fills by itself
_MAX_PATH_TEXT = 10_000_000


class Drawing:
    """The SVG of a save."""

    def __init__(self, svg: str, progress: Progress) -> None:
        self._by_id = {each.get("id"): each for each in reversed(list(read_xml(svg, progress).iter()))}
        self._path_text = 0

    def ways(self) -> list[Way]:
        found = [
            {
                "i": _id_number(path),
                "group": group.get("id", ""),
                "points": self._vertices(path),
                "hidden": _is_hidden(group) or _is_hidden(path),
            }
            for group in self._children("routes")
            for path in group
        ]
        return things(found, Way, "routes")

    def hide_ways(self, ways: list[Way]) -> None:
        """Marks the routes that the drawing hides, singly or by their group."""
        for way in ways:
            drawn = (self._by_id.get(way.group), self._by_id.get(f"route{way.i}"))
            way.hidden = way.hidden or any(each is not None and _is_hidden(each) for each in drawn)

    def labels(self) -> list[FreeLabel]:
        return things(list(self._labels()), FreeLabel, "labels")

    def zones(self) -> list[Thing]:
        found = [{"name": zone.get("data-description", "")} for zone in self._children("zones")]
        return things(found, Thing, "zones")

    def _labels(self) -> Iterator[dict[str, object]]:
        for group in self._children("labels"):
            if group.get("id") in _OWN_LABELS:
                continue
            for text in group:
                curve = self._by_id.get(f"textPath_{text.get('id')}")
                vertices = [] if curve is None else self._vertices(curve)
                if len(vertices) < 2 or not len(text):
                    continue
                middle = shapely.LineString(vertices).interpolate(0.5, normalized=True)
                dx, dy, *_ = *_numbers(text.get("transform", "")), 0, 0
                lines = ["".join(line.itertext()) for line in text[0]] or [text[0].text or ""]
                percent = next(_numbers(text[0].get("font-size", "")), 100)
                yield {
                    "i": _id_number(text),
                    "x": middle.x,
                    "y": middle.y,
                    "label": {"text": "|".join(lines), "dx": dx, "dy": dy, "fontSize": percent},
                    "pixelsHigh": next(_numbers(group.get("data-size", "")), 18),
                    "hidden": _is_hidden(group) or _is_hidden(text),
                }

    def _children(self, id: str) -> list[Element]:
        return list(self._by_id.get(id, ()))

    def _vertices(self, path: Element) -> list[list[float]]:
        """The points that a path goes through: the last pair of each of its segments."""
        outline = path.get("d", "")
        self._path_text += len(outline)
        if self._path_text > _MAX_PATH_TEXT:
            raise BadInput(f"its routes and labels take more than {_MAX_PATH_TEXT:,} characters.")
        ends = (list(_numbers(segment[0]))[-2:] for segment in _SEGMENT.finditer(outline))
        return [end for end in ends if len(end) == 2]


def _numbers(text: str) -> Iterator[float]:
    return (float(number[0]) for number in _NUMBER.finditer(text))


def _id_number(element: Element) -> int:
    return int(abs(next(_numbers(element.get("id", "")), 0)))


def _is_hidden(element: Element) -> bool:
    return (
        bool(_NOT_DISPLAYED.search(element.get("style", "")))
        or element.get("display") == "none"
        or element.get("opacity") == "0"
    )
