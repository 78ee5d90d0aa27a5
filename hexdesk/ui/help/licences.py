"""The libraries that this installation runs on, as their own metadata describes them."""

from contextlib import suppress
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement

_NOTICES = ("LICEN", "COPYING", "NOTICE")
_LONGEST_NAME = 80  # some put the whole text where the licence's name belongs


class Library(NamedTuple):
    name: str
    version: str
    licence: str
    text: str


def libraries() -> list[Library]:
    found: dict[str, Library] = {}
    waiting = [distribution("hexdesk")]
    while waiting:
        for requirement in map(Requirement, waiting.pop().requires or ()):
            if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
                with suppress(PackageNotFoundError):
                    if (package := distribution(requirement.name)).name not in found:
                        found[package.name] = _library(package)
                        waiting.append(package)
    return sorted(found.values(), key=lambda library: library.name.lower())


def _library(package: Distribution) -> Library:
    def said(field: str) -> list[str]:
        return package.metadata.get_all(field) or []

    names = (
        said("License-Expression")
        or [name for name in said("License") if 0 < len(name) <= _LONGEST_NAME]
        or [line.split(" :: ")[-1] for line in said("Classifier") if line.startswith("License ::")]
    )
    texts = [
        Path(str(file.locate())).read_text("utf-8", "replace")
        for file in sorted(package.files or (), key=lambda file: "AUTHORS" in file.name)
        if file.parts[0].endswith("-info")
        and any(word in str(file).upper() for word in _NOTICES)
        and Path(str(file.locate())).exists()
    ]
    licence = ", ".join(names) or "See its text"
    text = "\n\n".join(texts) or f"{package.name} declares {licence}, and comes with no copy of the text."
    return Library(package.name, package.version, licence, text)
