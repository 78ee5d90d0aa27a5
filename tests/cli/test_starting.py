"""Starting the program: help, version, missing system libraries, and the list of dependencies."""

import io
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions, version
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from hexdesk import cli
from hexdesk.bundled import CAMPAIGNS
from hexdesk.cli import main
from hexdesk.cli.system_libraries import _PACKAGES

ROOT = Path(__file__).parents[2]
SAMPLE = str(CAMPAIGNS / "harrowmark.hexdesk.json")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems have all that Qt needs")


def run_hexdesk(*args, before="", **environment):
    inherited = {
        k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    program = f"{before}\nfrom hexdesk.cli import main\nmain()"
    return subprocess.run(
        [sys.executable, "-c", program, *args],
        env=inherited | environment,
        capture_output=True,
        errors="replace",
    )


@pytest.mark.parametrize("command", [[], [SAMPLE], *([name] for name in main.list_commands(None))])
def test_every_command_has_help_and_a_version(command):
    assert (
        CliRunner().invoke(main, [*command, "--version"]).output == f"hexdesk, version {version('hexdesk')}\n"
    )
    result = CliRunner().invoke(main, [*command, "--help"])
    assert (result.exit_code, result.output[:6]) == (0, "Usage:")


@pytest.mark.parametrize("args", [["--help"], ["route", SAMPLE, "Gullhaven", "0808"]])
def test_subcommands_run_without_qt(args):
    assert run_hexdesk(*args, before="import sys; sys.modules['PySide6'] = None").returncode == 0


UNTIL_THE_FIRST_FRAME = """
import os, sys
from hexdesk.ui.canvas.map_layer import MapLayer
def list_modules(layer, *_):
    if layer.snapshot.hex_map.sites:
        print(*sys.modules, flush=True)
        os._exit(0)
MapLayer.paint = list_modules
"""
SLOW_TO_IMPORT = {
    "scipy",
    "shapely",
    "PIL",
    "openpyxl",
    "psutil",
    "yaml",
    "markdown_it",
    "chardet",
    "qtawesome",
}


def test_the_first_frame_waits_for_no_slow_library_and_no_hidden_dock(tmp_path):
    folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    result = run_hexdesk(SAMPLE, before=UNTIL_THE_FIRST_FRAME, QT_QPA_PLATFORM="offscreen", **folders)
    loaded = set(result.stdout.split())
    assert "hexdesk.ui.modes.design.dock" in loaded
    assert not loaded & {*SLOW_TO_IMPORT, "hexdesk.ui.modes.plan.dock", "hexdesk.ui.modes.play.dock"}


@pytest.mark.parametrize("args", [["check", SAMPLE], ["route", SAMPLE, "Gullhaven", "0808"]])
def test_quick_subcommands_load_no_slow_library(args):
    blocked = f"import sys; sys.modules.update(dict.fromkeys({SLOW_TO_IMPORT}))"
    assert run_hexdesk(*args, before=blocked).returncode == 0


@on_linux
def test_with_no_display_it_says_so():
    result = run_hexdesk()
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "no display" in result.stderr


@on_linux
def test_a_display_that_does_not_answer_is_named():
    result = run_hexdesk(DISPLAY="nonsense")
    assert result.returncode == 2
    assert "“nonsense” does not answer" in result.stderr


WITHOUT_EGL = """
import ctypes, sys
MISSING = "libEGL.so.1: cannot open shared object file: No such file or directory"
class Finder:
    def find_spec(name, *_):
        if name == "PySide6.QtGui":
            raise ImportError(MISSING)
class Loader(ctypes.CDLL):
    def __init__(self, name, *args, **more):
        if any(part in str(name) for part in ("libEGL", "libqxcb")):
            raise OSError(MISSING)
        super().__init__(name, *args, **more)
sys.meta_path.insert(0, Finder)
ctypes.CDLL = Loader
"""


@on_linux
@pytest.mark.parametrize("exporting", [False, True])
def test_a_missing_system_library_is_answered_with_its_package(exporting, tmp_path):
    args = ["export", SAMPLE, str(tmp_path / "map.png")] if exporting else []
    result = run_hexdesk(*args, before=WITHOUT_EGL, DISPLAY="nonsense")
    assert result.returncode == 2
    assert "sudo apt install libegl1" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("file", ["packaging/launcher.py", "docs/install.md"])
def test_every_list_of_system_packages_has_those_that_the_message_names(file):
    listed = set(re.findall(r"lib[\w.-]+", (ROOT / file).read_text("utf-8")))
    assert set(_PACKAGES.values()) <= listed


def test_a_name_that_the_output_cannot_take_is_no_crash(tmp_path):
    file = tmp_path / "a.json"
    file.write_text(Path(SAMPLE).read_text("utf-8").replace("Harrowmark", "Долина"), "utf-8")
    result = run_hexdesk("check", str(file), PYTHONIOENCODING="cp1250:strict")
    assert (result.returncode, result.stderr) == (0, "")


def test_a_windows_pipe_gets_utf_8(monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr(cli, "sys", SimpleNamespace(platform="win32", stdout=pipe, stderr=None))
    monkeypatch.setattr(cli, "tune_for_command_line", lambda: None)
    cli._prepare_process()
    pipe.write("Долина")
    assert pipe.buffer.getvalue() == "Долина".encode()


def test_the_dependencies_are_the_libraries_that_are_imported():
    imported = {"qtawesome"}  # only its font is read
    for file in (ROOT / "hexdesk").rglob("*.py"):
        for line in file.read_text("utf-8").splitlines():
            if match := re.fullmatch(
                r"\s*(?:from (\w+)[\w.]* import .*|import (\w+)[\w.]*(?: as \w+)?)(?: +#.*)?", line
            ):
                imported.add(match[1] or match[2])
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    requirements = map(Requirement, listed)
    needed = {
        canonicalize_name(each.name) for each in requirements if not each.marker or each.marker.evaluate()
    }
    # zstd is imported from one of these, according to the version of Python.
    imported.discard("backports" if sys.version_info >= (3, 14) else "compression")
    providers = packages_distributions()
    libraries = {
        module: needed & set(map(canonicalize_name, providers.get(module, ())))
        for module in imported - sys.stdlib_module_names - {"hexdesk"}
    }
    assert [module for module, names in libraries.items() if not names] == []
    assert set().union(*libraries.values()) == needed
