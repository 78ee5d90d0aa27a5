"""Bytes as text."""

import chardet

from hexdesk.errors import BadInput


def read_text(data: bytes) -> str:
    # Plain text such as a dice formula can look like one of these two, which no spreadsheet writes.
    encoding = chardet.detect(data, max_bytes=len(data) + 1, exclude_encodings=("utf-7", "hz"))["encoding"]
    if not encoding:
        raise BadInput("the file is not text.")
    return data.decode(encoding, "replace")
