"""Fills in a Tiled object from its template, which may be what names it or hides it."""

from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.map_draft import ImportReport
from hexdesk.files.importers.common.safe_xml import int_attribute
from hexdesk.files.importers.maps.tiled.layers import GID
from hexdesk.files.importers.maps.tiled.tilesets import MAX_FILES, Tileset, load_tileset, read_linked_file


class FilledObject(NamedTuple):
    element: Element
    tileset: Tileset | None = None  # the template's, if the object's tile comes from that


class Templates:
    """A map's templates, each read once."""

    def __init__(self, folder: Path, report: ImportReport) -> None:
        self._folder, self._report = folder.resolve(), report
        self._loaded: dict[str, FilledObject] = {}

    def fill(self, element: Element) -> FilledObject:
        """The object with whatever it does not give itself taken from its template."""
        if not (source := element.get("template")):
            return FilledObject(element)
        if source not in self._loaded:
            if len(self._loaded) == MAX_FILES:
                raise BadInput(f"the map has more than {MAX_FILES} templates.")
            self._loaded[source] = self._load(source)
        template, tileset = self._loaded[source]
        filled = Element("object", template.attrib | element.attrib)
        owners = (template, element)
        by_name = {
            each.get("name"): each for owner in owners for each in owner.iterfind("properties/property")
        }
        SubElement(filled, "properties").extend(by_name.values())
        own_shape = [each for each in element if each.tag != "properties"]
        its_shape = [each for each in template if each.tag != "properties"]
        filled.extend(own_shape or its_shape)
        return FilledObject(filled, None if element.get("gid") else tileset)

    def _load(self, source: str) -> FilledObject:
        try:
            root, folder = read_linked_file(self._folder, source, "template")
            if (template := root.find("object")) is None:
                raise BadInput("it holds no object.")
        except BadInput as error:
            self._report.add(
                "Templates that could not be read, whose objects are secret", f"{source}: {error}"
            )
            return FilledObject(Element("object", visible="0"))
        tileset = root.find("tileset")
        if tileset is None or not int_attribute(template, "gid", 0) & GID:
            return FilledObject(template)
        return FilledObject(template, load_tileset(tileset, folder, self._report))
