"""The random part of the live view's address. It is kept, so that the players' bookmarks go on working."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from hexdesk.files.storage.app_dirs import data_folder, make_private_folder
from hexdesk.files.storage.atomic import write_atomically

# Easy to type on a television: one case, and none that look alike. 26 of them hold 128 bits.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_LENGTH = 26


def current_token() -> str:
    """The kept token, or a new one if there is none."""
    with suppress(OSError):
        token = _token_file().read_text("ascii", errors="replace")
        if re.fullmatch(f"[{_ALPHABET}]{{{_LENGTH}}}", token):
            return token
    return new_token()


def new_token() -> str:
    """Makes a token, and keeps it in place of the last."""
    token = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
    make_private_folder(_token_file().parent)
    write_atomically(_token_file(), token.encode())
    return token


def _token_file() -> Path:
    return data_folder() / "live-view" / "token"
