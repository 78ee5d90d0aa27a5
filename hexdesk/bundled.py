"""Where the art, the sample campaigns and the manual are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def _folder(name: str) -> Path:
    installed = _PACKAGE / f"_{name}"
    return installed if installed.is_dir() else _PACKAGE.parent / name


RESOURCES = _folder("resources")
CAMPAIGNS = _folder("campaigns")
DOCS = _folder("docs")
# Only in a download: those of Python, Qt and the other things that it holds.
LICENCES = _PACKAGE / "_licences"
