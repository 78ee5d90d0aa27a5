"""Parses untrusted XML with no entities, no fetching and limits on size, and reads numeric attributes."""

import math
import re
from collections.abc import Callable, Mapping
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.limits import DEEPEST_XML, MAX_PARTS, reporting_damage
from hexdesk.files.progress import Progress

ElementCallback = Callable[[str, Mapping[str, str]], object]
# XML 1.1 allows references to control characters, and expat does not.
_CONTROL = re.compile(r"&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|x0*(?:[0-8bcefBCEF]|1[\da-fA-F]));")
_CHUNK = 2**20


class _Builder(TreeBuilder):
    """A tree builder that limits depth, and calls back at each opening tag."""

    def __init__(self, on_element: ElementCallback) -> None:
        super().__init__()
        self._on_element = on_element
        self._depth = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self._depth += 1
        if self._depth > DEEPEST_XML:
            raise RecursionError
        self._on_element(tag, attrs)
        return super().start(tag, attrs)

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag)


def read_xml(
    text: str, progress: Progress, on_element: ElementCallback = lambda tag, attributes: None
) -> Element:
    """`on_element` gets each tag as it opens, so it can refuse a huge map before the rest is read."""
    if text.count("<") > MAX_PARTS:
        raise BadInput(f"the file has more than {MAX_PARTS:,} XML tags.")
    text = _CONTROL.sub("", text).lstrip()
    parser = DefusedXMLParser(target=_Builder(on_element))
    with reporting_damage("the XML", ParseError):
        try:
            for start in range(0, len(text), _CHUNK):
                progress(start / len(text))
                parser.feed(text[start : start + _CHUNK])
            root: Element = parser.close()
        except DefusedXmlException:
            raise BadInput("the file declares XML entities, which Hexdesk does not expand.") from None
    return root


def float_attribute(
    attributes: Element | Mapping[str, str], name: str, default: float | None = None
) -> float:
    """An attribute as a number. Without a default, a missing one is BadInput."""
    text = attributes.get(name) or ""
    if not text and default is not None:
        return default
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not abs(value) < 1e12:
        found = f"“{text[:40]}”" if text else "missing"
        raise BadInput(f"“{name}” must be a number, and is {found}.")
    return value


def int_attribute(attributes: Element | Mapping[str, str], name: str, default: int | None = None) -> int:
    return int(float_attribute(attributes, name, default))
