"""Bytes as text."""

import chardet

from hexdesk.errors import BadInput

# What Excel and Notepad write. Each further code page makes a short file's accents a toss-up.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def read_text(data: bytes) -> str:
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if not encoding:
        raise BadInput("the file is not text.")
    return data.decode(encoding, "replace")
