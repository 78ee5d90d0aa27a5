"""Bytes as text."""

import locale

import chardet

from hexdesk.errors import BadInput

# What spreadsheets write, where it is not Unicode.
CODE_PAGES = {
    "cp1252": "Western European",
    "mac-roman": "Western European, Mac",
    "cp850": "Western European, DOS",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
    "cp949": "Korean",
}
_UNICODE = {"ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"}
# A few accents cannot tell these from Western European: Faerûn would become Faerűn.
_LOOKALIKES = {"cp850", "cp1250", "cp1254", "cp1257", "cp874"} - {locale.getencoding()}
_CANDIDATES = (_UNICODE | CODE_PAGES.keys()) - _LOOKALIKES


def encoding_of(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_CANDIDATES, compat_names=False)
    if not found["encoding"]:
        raise BadInput("the file is not text.")
    return found["encoding"]


def read_text(data: bytes, encoding: str = "") -> str:
    try:
        return data.decode(encoding or encoding_of(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line} is not {CODE_PAGES.get(encoding, error.encoding)} text.") from None
