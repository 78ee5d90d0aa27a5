"""Checks for the system libraries and the display that Qt needs on Linux, and would abort without."""

import ctypes
import os
import sys
from pathlib import Path

from hexdesk.errors import BadInput

NOT_FOUND = "cannot open shared object file"
# The libraries that Qt takes from the system, and their packages on Debian and Ubuntu.
_PACKAGES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libICE.so.6": "libice6",
    "libSM.so.6": "libsm6",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
_NO_DISPLAY_NEEDED = "The subcommands need none: see hexdesk --help."


def what_to_install(error: Exception) -> str:
    """A message that lists every missing library, since the loader's error names only the first."""
    missing = [name for name in _PACKAGES if not _is_installed(name)]
    if not missing:
        return f"Hexdesk needs a system library. Install the package that provides it.\n{error}"
    return (
        f"Hexdesk needs these system libraries: {', '.join(missing)}.\n"
        f"On Debian and Ubuntu: sudo apt install {' '.join(_PACKAGES[name] for name in missing)}\n"
        "Elsewhere, install the packages that provide them."
    )


def require_display() -> None:
    """Raises BadInput if Qt would use X11 and cannot reach a display."""
    default_platform = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    platform = os.environ.get("QT_QPA_PLATFORM") or default_platform
    if sys.platform != "linux" or platform != "xcb":
        return
    if not (display := os.environ.get("DISPLAY")):
        raise BadInput(f"There is no display for the window: DISPLAY is not set. {_NO_DISPLAY_NEEDED}")

    from PySide6.QtCore import QLibraryInfo

    plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")
    try:
        xcb = ctypes.CDLL(str(plugin) if plugin.exists() else "libxcb.so.1")
    except OSError as error:
        raise BadInput(what_to_install(error)) from error
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open, because an X server resets when its last client leaves.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    if xcb.xcb_connection_has_error(connection):
        raise BadInput(f"The display “{display}” does not answer, or refuses. {_NO_DISPLAY_NEEDED}")


def _is_installed(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError as error:
        return not str(error).startswith(library)  # otherwise what is missing is something that it needs
    return True
