"""File names that every system takes, since a campaign's folder may be copied to any of them."""

import re

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
# Windows takes these for devices, whatever follows a dot.
_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[0-9¹²³])(?= *(\.|$))", re.IGNORECASE)


def safe_file_name(text: str) -> str:
    """The text without what some system forbids in a file's name. It may be empty."""
    name = _FORBIDDEN.sub("", text).strip().rstrip(". ")
    device = _DEVICE.match(name)
    return f"{device[0]}_{name[device.end() :]}" if device else name
