"""Reads the names, versions and licences of the installed dependencies from their metadata."""

from contextlib import suppress
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement

from hexdesk.bundled import LICENCES

_LICENCE_FILE_WORDS = ("LICEN", "COPYING", "NOTICE")
_MAX_LICENCE_NAME = 80  # some put the whole text where the licence's name belongs


class Library(NamedTuple):
    """An installed dependency, with its licence's name and full text."""

    name: str
    version: str
    licence: str
    text: str


def installed_libraries() -> list[Library]:
    """Hexdesk's direct and indirect run-time dependencies, and whatever else a download holds, by name."""
    found: dict[str, Library] = {}
    waiting = [distribution("hexdesk")]
    while waiting:
        for requirement in map(Requirement, waiting.pop().requires or ()):
            if requirement.marker and not requirement.marker.evaluate({"extra": ""}):
                continue
            with suppress(PackageNotFoundError):
                package = distribution(requirement.name)
                if package.name not in found:
                    found[package.name] = describe(package)
                    waiting.append(package)
    for file in LICENCES.glob("*.txt"):
        found[file.stem] = Library(file.stem, "", "See its text", file.read_text("utf-8"))
    return sorted(found.values(), key=lambda library: library.name.lower())


def describe(package: Distribution) -> Library:
    def values_of(field: str) -> list[str]:
        return package.metadata.get_all(field) or []

    names = (
        values_of("License-Expression")
        or [name for name in values_of("License") if 0 < len(name) <= _MAX_LICENCE_NAME]
        or [line.split(" :: ")[-1] for line in values_of("Classifier") if line.startswith("License ::")]
    )
    texts = [
        Path(str(file.locate())).read_text("utf-8", "replace")
        for file in sorted(package.files or (), key=lambda file: "AUTHORS" in file.name)
        if file.parts[0].endswith("-info")
        and any(word in str(file).upper() for word in _LICENCE_FILE_WORDS)
        and "Qt-Commercial" not in file.name  # all that some of PySide6's wheels have; we use the LGPL
        and Path(str(file.locate())).exists()
    ]
    licence = ", ".join(names) or "See its text"
    text = "\n\n".join(texts) or f"{package.name} declares {licence}, and comes with no copy of the text."
    return Library(package.name, package.version, licence, text)
