"""Bytes as text."""

import chardet

from hexdesk.errors import BadInput


def read_text(data: bytes) -> str:
    encoding = chardet.detect(data, max_bytes=len(data) + 1)["encoding"]
    if not encoding:
        raise BadInput("the file is not text.")
    return data.decode(encoding, "replace")
