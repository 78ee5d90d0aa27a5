"""Makes `.venv` in the checkout, installs what is missing, and runs its Python. It works on every system.

An older Python than Hexdesk needs must be able to run this file, to say so.
"""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_VENV = ROOT / ".venv"
_PYTHONS = ("python3.14", "python3.13", "python3.12", "python3.11")
_DEBIAN_PACKAGES = (
    *("libegl1", "libgl1", "libfontconfig1", "libdbus-1-3", "libxkbcommon0", "libxkbcommon-x11-0"),
    *("libxcb-cursor0", "libxcb-icccm4", "libxcb-keysyms1", "libxcb-shape0", "libxcb-xkb1", "libice6"),
    *("libsm6", "fonts-dejavu-core"),
)


def python_in(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def call(*command: object) -> None:
    """Runs a step of an installation, and exits if it fails. It keeps stdout free for results."""
    if subprocess.call([str(word) for word in command], stdout=sys.stderr):
        sys.exit(f"This failed: {' '.join(map(str, command))}")


def make_venv(venv: Path) -> None:
    if not _succeeds(python_in(venv), "-m", "pip", "--version"):
        call(_base_python(), "-m", "venv", "--clear", venv)


def pip_install(venv: Path, *arguments: object) -> None:
    call(python_in(venv), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments)


def prepare(for_tests: bool) -> None:
    if shutil.which("apt-get"):
        _install_debian_packages(for_tests)
    # A copy of pyproject.toml records what was last installed, so that a second start needs no network.
    wanted = (ROOT / "pyproject.toml").read_bytes()
    stamps = [_VENV / "installed", _VENV / "installed[dev]"][: 1 + for_tests]
    if not (python_in(_VENV).exists() and stamps[-1].exists() and stamps[-1].read_bytes() == wanted):
        print("Installing Hexdesk's libraries into .venv", file=sys.stderr, flush=True)
        make_venv(_VENV)
        pip_install(_VENV, "--editable", f"{ROOT}[dev]" if for_tests else ROOT)
        for stamp in stamps:
            stamp.write_bytes(wanted)


def run_python(*arguments: str) -> None:
    """Runs the Python of `.venv` in place of this one."""
    command = [str(python_in(_VENV)), *arguments]
    if sys.platform == "win32":  # its `exec` would hand the terminal back at once
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches both, and is for the other
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def _base_python() -> str:
    for python in (os.environ.get("PYTHON") or sys.executable, *_PYTHONS):
        if _succeeds(python, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"):
            return python
    sys.exit("Hexdesk needs Python 3.11 or newer. Install it, or set PYTHON to its path.")


def _install_debian_packages(for_tests: bool) -> None:
    listing = ["dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\n"]
    lines = subprocess.run(listing, capture_output=True, text=True).stdout.splitlines()
    installed = {line.split()[0] for line in lines if line.endswith(" installed")}
    wanted = list(_DEBIAN_PACKAGES)
    if "libglib2.0-0t64" not in installed:
        wanted.append("libglib2.0-0")
    if for_tests and not shutil.which(os.environ.get("CHROMIUM", "chromium")):
        wanted.append("chromium")  # the atlas is tested in a browser
    if not python_in(_VENV).exists() and not _succeeds(_base_python(), "-c", "import ensurepip"):
        wanted.append("python3-venv")
    missing = [package for package in wanted if package not in installed]
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    if missing and (not as_root or _may_install(missing)):
        call(*as_root, "apt-get", "update", "-qq")
        # What Chromium recommends includes services that listen on the network.
        install = "apt-get", "install", "-y", "-qq", "--no-install-recommends"
        call(*as_root, "env", "DEBIAN_FRONTEND=noninteractive", *install, *missing)


def _may_install(packages: list[str]) -> bool:
    print(f"Hexdesk needs these system packages: {' '.join(packages)}", file=sys.stderr)
    print("Install them with sudo apt-get? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().lower().startswith("y"):
        return True
    print("Nothing was installed; trying without them.", file=sys.stderr)
    return False


def _succeeds(*command: object) -> bool:
    try:
        return subprocess.run([str(word) for word in command], capture_output=True).returncode == 0
    except OSError:
        return False


if __name__ == "__main__":
    prepare(for_tests=True)
