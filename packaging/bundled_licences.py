"""Gathers the licence texts of what a download holds besides Hexdesk's declared dependencies."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

from hexdesk.ui.features.help.licences import describe, installed_libraries

_QT_NOTICE = (
    "Qt and PySide6 are copyright The Qt Company Ltd. and other contributors, and are used under the LGPL, "
    "version 3, which adds to the GPL that follows it. They are separate files in this program's folder, "
    "which you may replace. Their source is at https://download.qt.io/official_releases/, and the notices "
    "of the code that Qt includes are at https://doc.qt.io/qt-6/licenses-used-in-qt.html."
)


def write_licences(folder: Path, binaries: Iterable[str], modules: Iterable[str]) -> list[Path]:
    """Writes a file for each, named after it, given the paths of the download's libraries and its modules."""
    binaries = list(binaries)
    texts = {
        **_undeclared_licences(modules),
        "Python": _pythons_licence(),
        "Qt and PySide6": "\n\n".join([_QT_NOTICE, _standard_text("LGPL-3.0"), _standard_text("GPL-3.0")]),
        "Material Design Icons": _standard_text("Apache-2.0"),
        "PyInstaller": _file_of("pyinstaller", "COPYING.txt"),
        **_debian_licences(binaries),
    }
    if any(Path(binary).name.startswith("libcrypto") for binary in binaries):
        texts["OpenSSL"] = _standard_text("Apache-2.0")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    return sorted(folder.iterdir())


def _undeclared_licences(modules: Iterable[str]) -> dict[str, str]:
    """PyInstaller also takes what a library would use if it were there, such as setuptools."""
    owners = packages_distributions()
    held = {name for module in modules for name in owners.get(module.partition(".")[0], ())}
    declared = {"hexdesk", *(library.name for library in installed_libraries())}
    return {name: describe(distribution(name)).text for name in held - declared}


def _standard_text(licence: str) -> str:
    return _file_of("spdx", f"{licence}.txt")


def _file_of(package: str, name: str) -> str:
    return next(file for file in distribution(package).files if file.name == name).read_text("utf-8")


def _pythons_licence() -> str:
    """On Windows it is beside the program, and covers the libraries that come with Python too."""
    folders = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    return next(file for folder in folders for file in folder.glob("LICENSE*.txt")).read_text("utf-8")


def _debian_licences(binaries: list[str]) -> dict[str, str]:
    """On Linux, PyInstaller copies system libraries."""
    if not shutil.which("dpkg-query"):
        return {}
    patterns = [
        f"*/{Path(each).resolve().name}" for each in binaries if each.startswith(("/lib", "/usr/lib"))
    ]
    found = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    texts = {}
    for package in sorted({line.partition(":")[0] for line in found.splitlines()}):
        if (file := Path("/usr/share/doc", package, "copyright")).exists():
            text = file.read_text("utf-8", "replace")
            # It gives only the path of a licence that many packages share.
            shared = [each for each in Path("/usr/share/common-licenses").iterdir() if str(each) in text]
            texts[package] = "\n\n".join([text, *(each.read_text("utf-8") for each in sorted(shared))])
    return texts
