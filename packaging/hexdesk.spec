# PyInstaller's recipe for one folder that runs with no Python.
import sys
from importlib.metadata import version
from pathlib import Path

from PIL import Image
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

root = Path(SPECPATH).parent
sys.path[:0] = [str(root), SPECPATH]
from bundled_licences import write_licences

icon = None if sys.platform == "linux" else str(root / "packaging" / "hexdesk.png")
if sys.platform == "win32":  # the installer needs the file too
    picture, icon = Image.open(icon), str(Path(workpath, "hexdesk.ico"))
    picture.save(icon)

analysis = Analysis(
    [str(root / "hexdesk" / "__main__.py")],
    pathex=[str(root)],
    # The subcommands, and parts of SciPy and chardet, are imported by name.
    hiddenimports=[
        *(".".join(file.relative_to(root).with_suffix("").parts) for file in root.glob("hexdesk/**/[!_]*.py")),
        *collect_submodules("chardet"),
        "scipy.ndimage",
        "scipy.sparse.csgraph",
    ],
    datas=[
        *((str(root / name), f"hexdesk/_{name}") for name in ("resources", "campaigns", "docs")),
        *([(icon, ".")] if sys.platform == "win32" else []),
        *collect_data_files("qtawesome", includes=["fonts/materialdesignicons6-*"]),
        *collect_data_files("fontpkg_cinzel"),
        *collect_data_files("fontpkg_spectral"),
        *copy_metadata("hexdesk", recursive=True),  # for --version, and the licences in the About box
    ],
    excludes=["tkinter", "readline", "PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools"],
)
# Hexdesk draws without OpenGL, so Qt's 20 MB stand-in for it can go.
analysis.binaries = [each for each in analysis.binaries if not each[0].endswith("opengl32sw.dll")]
licences = write_licences(
    Path(workpath, "licences"),
    [source for _, source, _ in analysis.binaries],
    [name for name, _, _ in analysis.pure],
)
analysis.datas += [(f"hexdesk/_licences/{file.name}", str(file), "DATA") for file in licences]
modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


programs = [program("hexdesk", console=True)]
if sys.platform != "linux":  # there, a program either has a terminal or has none
    programs.append(program("hexdesk-window", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="hexdesk")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Hexdesk.app",
        icon=icon,
        version=version("hexdesk"),
        info_plist={
            "CFBundleExecutable": "hexdesk-window",
            "LSBackgroundOnly": False,
            # Finder's "Open With" then offers Hexdesk for a campaign, without taking over every JSON file.
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Hexdesk campaign",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Alternate",
                    "LSItemContentTypes": ["public.json"],
                }
            ],
        },
    )
